//! Flow graphs to bytecode.

use rustc_hash::FxHashMap;

use super::bytecode::{Bytecode, Continuation, Entry, Instruction, Opcode, Pc};
use super::interpreter::superinstruction;
use super::stack::Header;
use super::unchecked::Code;
use crate::fast::flow::{
    BlockId, Callee, Condition, Flow, Graph, Op, Origin, Slot, StateId, Targets, Terminator, Test,
    Value,
};
use crate::kernel::{BinaryOp, StateNumber, UnaryOp};

/// A computed call finds a state up to this number in a table, and any other by hashing.
const LARGEST_SMALL_STATE: i64 = 1 << 17;
/// Room for the headers of inlined calls, and of the next call.
const SPARE_WORDS: usize = u8::MAX as usize + 1;

pub fn encode(flow: &Flow) -> Bytecode {
    let graphs =
        || flow.states.iter().flat_map(|state| [&state.plain].into_iter().chain(&state.optimised));
    let temporaries = graphs().map(|graph| graph.temporaries).max().unwrap_or(0);
    let saves =
        graphs().map(|graph| graph.ops().filter(|op| matches!(op, Op::Save(_))).count()).max();
    // A branch may need a jump after it.
    let size = graphs().map(|graph| graph.size() + graph.blocks.len()).sum();
    let mut encoder = Encoder {
        flow,
        is_optimised: false,
        code: Vec::with_capacity(size),
        origins: Vec::with_capacity(size),
        constants: vec![0],
        constant_slots: FxHashMap::default(),
        first_constant: Slot::temporary(flow.layout, temporaries),
        continuations: vec![Continuation::default(); flow.code_map.sites.len()],
        resumptions: vec![Pc(0); flow.code_map.points.len()],
        jumps: Vec::new(),
        calls: Vec::new(),
    };
    // The start has only plain code. It comes last, so that each kind of run has one range of code.
    let (start, called) = flow.states.split_at(StateId::GENERAL.index());
    let mut plain: Vec<_> =
        called.iter().chain(start).map(|state| encoder.graph(&state.plain)[0]).collect();
    plain.rotate_right(start.len());
    encoder.is_optimised = true;
    let optimised_blocks = flow
        .states
        .iter()
        .map(|state| state.optimised.as_ref().map(|optimised| encoder.graph(optimised)));
    let optimised_blocks: Vec<_> = optimised_blocks.map(Option::unwrap_or_default).collect();
    let entry = |(plain, optimised): (Pc, &Vec<Pc>)| Entry {
        plain,
        optimised: optimised.first().copied().unwrap_or(plain),
    };
    let entries: Vec<_> = plain.into_iter().zip(&optimised_blocks).map(entry).collect();
    let optimised_states = (0..)
        .map(StateId)
        .zip(&optimised_blocks)
        .filter_map(|(id, blocks)| Some((*blocks.first()?, id)))
        .collect();
    encoder.emit(
        Opcode::Halt,
        [],
        flow.state(StateId::START).plain[BlockId::ENTRY].terminator_origin,
    );

    let Encoder {
        mut code,
        origins,
        constants,
        first_constant,
        continuations,
        resumptions,
        calls,
        ..
    } = encoder;
    for (pc, state) in calls {
        code[pc.index()].set_target(pc, entries[state.index()].optimised);
    }
    let code = Code::new(code, first_constant.0 as usize + constants.len());
    let (small_states, stack_slack) = (small_states(flow), saves.unwrap_or(0) + SPARE_WORDS);
    Bytecode {
        code,
        origins,
        entries,
        optimised_blocks,
        optimised_states,
        continuations,
        resumptions,
        small_states,
        constants,
        first_constant,
        stack_slack,
    }
}

impl Instruction {
    fn needing(&mut self, depth: u8) -> &mut Self {
        self.depth = depth;
        self
    }
}

fn small_states(flow: &Flow) -> Vec<StateId> {
    let numbers = flow.by_number.keys().map(|number| number.0);
    let largest = numbers.filter(|&number| number <= LARGEST_SMALL_STATE).max().unwrap_or(0);
    (0..=largest)
        .map(|number| flow.by_number.get(&StateNumber(number)).copied().unwrap_or(StateId::GENERAL))
        .collect()
}

struct Encoder<'a> {
    flow: &'a Flow,
    is_optimised: bool,
    code: Vec<Instruction>,
    origins: Vec<Origin>,
    constants: Vec<i64>,
    constant_slots: FxHashMap<i64, Slot>,
    first_constant: Slot,
    continuations: Vec<Continuation>,
    resumptions: Vec<Pc>,
    /// Instructions that wait for the address of a block of the current graph, or of a state.
    jumps: Vec<(Pc, BlockId)>,
    calls: Vec<(Pc, StateId)>,
}

/// For an operand that the opcode ignores.
const UNUSED: Value = Value::Const(0);

impl Encoder<'_> {
    fn pc(&self) -> Pc {
        Pc(self.code.len() as u32)
    }

    /// Returns where each block starts.
    fn graph(&mut self, graph: &Graph) -> Vec<Pc> {
        let mut starts = Vec::with_capacity(graph.blocks.len());
        for (id, block) in graph.ids().zip(&graph.blocks) {
            starts.push(self.pc());
            let next = BlockId(id.0 + 1);
            if let Some((counter, step, end, origin, targets)) =
                counting_loop(&block.ops, block.terminator)
            {
                block.ops[..block.ops.len() - 2]
                    .iter()
                    .for_each(|&(op, origin)| self.op(op, origin));
                self.jump(Opcode::Loop, [counter, step, end], targets[1], origin);
                self.fall_to(targets[0], next, block.terminator_origin);
            } else {
                block.ops.iter().for_each(|&(op, origin)| self.op(op, origin));
                self.terminator(block.terminator, next, block.terminator_origin);
            }
        }
        for (pc, block) in self.jumps.drain(..) {
            self.code[pc.index()].set_target(pc, starts[block.index()]);
        }
        for block in &graph.blocks {
            if let Terminator::Call { site, then, .. } = block.terminator {
                let (then, depth) = (
                    then.map(|block| starts[block.index()]),
                    self.flow.code_map[site].depth.into(),
                );
                self.continuations[site.0 as usize] =
                    Continuation { then, depth, is_optimised: self.is_optimised };
            }
        }
        starts
    }

    fn op(&mut self, op: Op, origin: Origin) {
        let at = Value::Slot;
        match op {
            Op::Move { to, from } => self.emit(Opcode::Move, [at(to), from], origin),
            Op::Unary { to, op, x } => self.emit(unary(op), [at(to), x], origin),
            Op::Binary { to, op, x, y } => {
                let operands = if matches!(op, BinaryOp::Gt | BinaryOp::Ge) {
                    [at(to), y, x]
                } else {
                    [at(to), x, y]
                };
                self.emit(binary(op, y), operands, origin)
            }
            Op::Check { index, length } => {
                self.emit(Opcode::Check, [UNUSED, length, index], origin)
            }
            Op::Load { to, from } => {
                self.cells(Opcode::Load, [at(to), from.index], Slot(from.base), from.length, origin)
            }
            Op::Store { to, from } => {
                self.cells(Opcode::Store, [from, to.index], Slot(to.base), to.length, origin)
            }
            Op::Save(value) => self.emit(Opcode::Save, [UNUSED, value], origin),
            Op::Restore(to) => self.emit(Opcode::Restore, [at(to)], origin),
            Op::SaveCells { from, count } => {
                self.cells(Opcode::SaveCells, [UNUSED; 2], from, count, origin)
            }
            Op::RestoreCells { from, count } => {
                self.cells(Opcode::RestoreCells, [UNUSED; 2], from, count, origin)
            }
            Op::Host { to, call } => {
                self.resume_here(origin);
                self.emit(Opcode::Host, [at(to), Value::Const(call.0.into())], origin)
            }
            Op::Enter { depth } => self.emit(Opcode::Enter, [], origin).needing(depth),
            Op::Force(truth) => {
                self.emit(Opcode::Force, [Value::Const(Header::forcing(Some(truth)))], origin)
            }
        };
    }

    /// An instruction on the `length` cells from `first`.
    fn cells(
        &mut self,
        opcode: Opcode,
        [a, c]: [Value; 2],
        first: Slot,
        length: u32,
        origin: Origin,
    ) -> &mut Instruction {
        let instruction = self.emit(opcode, [a, Value::Slot(first), c], origin);
        instruction.length = length;
        instruction
    }

    fn terminator(&mut self, terminator: Terminator, next: BlockId, origin: Origin) {
        match terminator {
            Terminator::Jump(target) => self.fall_to(target, next, origin),
            Terminator::Branch(condition, [on_false, on_true]) => {
                // The conditional jump takes the edge that cannot fall through; of two such, the
                // earlier, which closes a loop.
                let (Condition { test, x, y }, taken, other) =
                    match on_false != next && (on_true == next || on_false < on_true) {
                        true => (condition.negated(), on_false, on_true),
                        false => (condition, on_true, on_false),
                    };
                self.jump(branch(test), [UNUSED, x, y], taken, origin);
                self.fall_to(other, next, origin);
            }
            Terminator::Call { callee, site, .. } => {
                let about = self.flow.code_map[site];
                let header = Header::new(site, about.forced);
                self.call([Opcode::Call, Opcode::CallComputed], header.0, callee, origin)
                    .needing(about.depth);
            }
            Terminator::Tail { callee, forced } => {
                self.call(
                    [Opcode::Tail, Opcode::TailComputed],
                    Header::forcing(forced),
                    callee,
                    origin,
                );
            }
            Terminator::Return(truth) => {
                _ = self.emit(Opcode::Return, [Value::Const(truth.into())], origin)
            }
            Terminator::Halt => _ = self.emit(Opcode::Halt, [], origin),
        }
    }

    fn call(
        &mut self,
        [known, computed]: [Opcode; 2],
        a: i64,
        callee: Callee,
        origin: Origin,
    ) -> &mut Instruction {
        self.resume_here(origin);
        match callee {
            Callee::State(state) => {
                self.calls.push((self.pc(), state));
                self.emit(known, [Value::Const(a), Value::Const(state.0.into())], origin)
            }
            Callee::Computed => self.emit(
                computed,
                [Value::Const(a), UNUSED, Value::Slot(Slot::callee(self.flow.layout))],
                origin,
            ),
        }
    }

    fn resume_here(&mut self, origin: Origin) {
        if !self.is_optimised {
            self.resumptions[origin.point.0 as usize] = self.pc();
        }
    }

    fn fall_to(&mut self, target: BlockId, next: BlockId, origin: Origin) {
        if target != next {
            self.jump(Opcode::Jump, [], target, origin);
        }
    }

    fn jump<const N: usize>(
        &mut self,
        opcode: Opcode,
        operands: [Value; N],
        target: BlockId,
        origin: Origin,
    ) {
        self.jumps.push((self.pc(), target));
        self.emit(opcode, operands, origin);
    }

    fn emit<const N: usize>(
        &mut self,
        opcode: Opcode,
        operands: [Value; N],
        origin: Origin,
    ) -> &mut Instruction {
        let [a, b, c] =
            std::array::from_fn(|n| self.slot(operands.get(n).copied().unwrap_or(UNUSED)));
        let (handler, handled) = superinstruction(&[opcode]);
        self.origins.push(origin);
        self.code.push_mut(Instruction {
            handler,
            handled,
            opcode,
            depth: 0,
            a,
            b,
            c,
            length: 0,
            jump: 0,
        })
    }

    fn slot(&mut self, value: Value) -> Slot {
        match value {
            Value::Slot(slot) => slot,
            Value::Const(0) => self.first_constant,
            Value::Const(number) => *self.constant_slots.entry(number).or_insert_with(|| {
                self.constants.push(number);
                Slot(self.first_constant.0 + self.constants.len() as u32 - 1)
            }),
        }
    }
}

/// The parts of a block that ends in `counter += step`, an inlined tail call and `counter < end`.
fn counting_loop(
    ops: &[(Op, Origin)],
    terminator: Terminator,
) -> Option<(Value, Value, Value, Origin, Targets)> {
    let &[
        ..,
        (Op::Binary { to, op: BinaryOp::Add, x, y: step }, _),
        (Op::Enter { depth: 0 }, origin),
    ] = ops
    else {
        return None;
    };
    let Terminator::Branch(Condition { test, x: counter, y: end }, targets) = terminator else {
        return None;
    };
    let end = match (test, end) {
        (Test::Lt, _) => end,
        (Test::Le, Value::Const(last)) => Value::Const(last.checked_add(1)?),
        _ => return None,
    };
    (x == Value::Slot(to) && counter == x).then_some((counter, step, end, origin, targets))
}

fn unary(op: UnaryOp) -> Opcode {
    match op {
        UnaryOp::Not => Opcode::Not,
        UnaryOp::Complement => Opcode::Complement,
        UnaryOp::Negate => Opcode::Negate,
        UnaryOp::Popcount => Opcode::Popcount,
        UnaryOp::Ctz => Opcode::Ctz,
        UnaryOp::Clz => Opcode::Clz,
    }
}

fn binary(op: BinaryOp, right: Value) -> Opcode {
    let by_power = matches!(right, Value::Const(divisor @ 1..) if divisor.count_ones() == 1);
    match op {
        BinaryOp::Div if by_power => Opcode::DivPower,
        BinaryOp::Rem if by_power => Opcode::RemPower,
        BinaryOp::Mul => Opcode::Mul,
        BinaryOp::Div => Opcode::Div,
        BinaryOp::Rem => Opcode::Rem,
        BinaryOp::Add => Opcode::Add,
        BinaryOp::Sub => Opcode::Sub,
        BinaryOp::Shl => Opcode::Shl,
        BinaryOp::Shr => Opcode::Shr,
        BinaryOp::Ushr => Opcode::Ushr,
        BinaryOp::Lt | BinaryOp::Gt => Opcode::Lt,
        BinaryOp::Le | BinaryOp::Ge => Opcode::Le,
        BinaryOp::Eq => Opcode::Eq,
        BinaryOp::Ne => Opcode::Ne,
        BinaryOp::And => Opcode::And,
        BinaryOp::Xor => Opcode::Xor,
        BinaryOp::Or => Opcode::Or,
    }
}

fn branch(test: Test) -> Opcode {
    match test {
        Test::Lt => Opcode::JumpLt,
        Test::Le => Opcode::JumpLe,
        Test::Eq => Opcode::JumpEq,
        Test::Ne => Opcode::JumpNe,
        Test::AnyBit => Opcode::JumpAnyBit,
        Test::NoBit => Opcode::JumpNoBit,
    }
}
