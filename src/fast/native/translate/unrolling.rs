//! Unrolls the small loops that count, so that several rounds share one test and one look at the
//! fuel.
//!
//! ```text
//! graph                         function
//!
//! loop: row[i] = 0              loop: if fuel < 4 or i + 3 >= n goto slow
//!       i = i + 1                     row[i] = 0; row[i + 1] = 0; row[i + 2] = 0; row[i + 3] = 0
//!       enter                         i = i + 4; fuel = fuel - 4
//!       if i < n goto loop            if i < n goto loop, else goto done
//! done:                         slow: one round, as in the graph
//! ```
//!
//! Every round keeps its index checks, and a side exit has the counter and the fuel of its round.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{self, InstBuilder};

use super::edges::Edges;
use super::emitter::Counter;
use super::operations::Operations;
use crate::fast::flow::{BlockId, Condition, Graph, Op, Slot, Terminator, Test, Value};
use crate::fast::native::group::Group;
use crate::kernel::BinaryOp;

/// How many rounds share one test.
const ROUNDS: i64 = 4;
/// A longer round gains too little for the time that compiling its copies takes.
const MAX_OPERATIONS: usize = 12;

/// A loop that is one block, and goes round while a counter has not reached its end.
pub struct CountedLoop {
    block: BlockId,
    exit: BlockId,
    /// The test of the counter against its end. No round changes that end.
    repeats: Condition,
    counter: Slot,
    /// What each round adds to the counter. It leads towards the end.
    step: i32,
}

impl CountedLoop {
    /// The loop that is the block `id`, if it is worth unrolling.
    pub fn at(graph: &Graph, id: BlockId) -> Option<Self> {
        let block = &graph[id];
        let (repeats, exit) = match block.terminator {
            Terminator::Branch(condition, [exit, next]) if next == id => (condition, exit),
            Terminator::Branch(condition, [next, exit]) if next == id => {
                (condition.negated(), exit)
            }
            _ => return None,
        };
        let ops = || block.ops.iter().map(|&(op, _)| op);
        if block.ops.len() > MAX_OPERATIONS
            || !ops().filter(|&op| !is_quick(op)).eq([Op::Enter { depth: 0 }])
            || !matches!(repeats.test, Test::Lt | Test::Le)
        {
            return None;
        }

        let changes =
            |op: Op, value: Value| value.slot().is_some_and(|slot| op.written().contains(&slot));
        let mut changing = ops().filter(|&op| changes(op, repeats.x) || changes(op, repeats.y));
        let (Some(only_change), None) = (changing.next(), changing.next()) else { return None };
        let (counter, step) = as_step(only_change)?;
        let (moving, end) = if step > 0 { (repeats.x, repeats.y) } else { (repeats.y, repeats.x) };
        let nears_its_end = moving == Value::Slot(counter) && end != moving;
        nears_its_end.then_some(Self { block: id, exit, repeats, counter, step })
    }

    /// Translates the unrolled rounds, at the start of the loop's block. Afterwards the emitter is
    /// where the block goes on if fewer rounds are left, or there is too little fuel for them.
    pub fn unroll(&self, group: &Group, edges: &mut Edges, code: &mut Operations) {
        let slow = code.emitter.builder.create_block();
        for is_too_late in self.reasons_to_go_slowly(code) {
            let onward = code.emitter.builder.create_block();
            code.emitter.ins().brif(is_too_late, slow, [], onward, []);
            code.emitter.start_sealed(onward);
        }
        for round in 1..=ROUNDS {
            code.emitter.folds_constants = round < ROUNDS;
            self.round(group, code);
        }
        let repeats = code.condition(self.repeats);
        edges.branch(code.emitter, code.slots, repeats, [self.exit, self.block]);

        code.emitter.start_sealed(slow);
        code.slots.start_block(code.emitter, self.block);
    }

    /// If none of these holds, all but the last of the rounds are sure to pass their tests.
    fn reasons_to_go_slowly(&self, code: &mut Operations) -> [ir::Value; 3] {
        let counts_up = self.step > 0;
        let end = code.read(if counts_up { self.repeats.y } else { self.repeats.x });
        let first = code.read(Value::Slot(self.counter));
        let fuel = code.emitter.get(Counter::Fuel);
        let last = code.emitter.ins().iadd_imm_s(first, (ROUNDS - 1) * i64::from(self.step));
        let is_past = if counts_up { IntCC::SignedGreaterThan } else { IntCC::SignedLessThan };
        let has_reached = is_past.swap_args().complement();
        let ends_the_loop = if self.repeats.test == Test::Lt { has_reached } else { is_past };

        let ends = code.emitter.ins().icmp(ends_the_loop, last, end);
        let wraps = code.emitter.ins().icmp(is_past, first, last);
        let lacks_fuel = code.emitter.ins().icmp_imm_s(IntCC::SignedLessThan, fuel, ROUNDS);
        [ends, wraps, lacks_fuel]
    }

    fn round(&self, group: &Group, code: &mut Operations) {
        for (position, &(op, _)) in group.graph[self.block].ops.iter().enumerate() {
            code.emitter.pc = group.pc(self.block, position);
            if let Op::Enter { .. } = op {
                code.emitter.add(Counter::Fuel, -1);
            } else {
                code.translate(op);
            }
        }
    }
}

/// Whether `op` takes so little time that the test of the loop counts beside it.
fn is_quick(op: Op) -> bool {
    match op {
        Op::Binary { op, .. } => !op.divides(),
        Op::Move { .. } | Op::Unary { .. } => true,
        Op::Check { .. } | Op::Load { .. } | Op::Store { .. } => true,
        _ => false,
    }
}

/// The slot to which `op` adds a small constant other than 0, and that constant.
fn as_step(op: Op) -> Option<(Slot, i32)> {
    let Op::Binary { to, op, x, y: Value::Const(number) } = op else { return None };
    let step = match op {
        BinaryOp::Add => i32::try_from(number).ok()?,
        BinaryOp::Sub => i32::try_from(number).ok()?.checked_neg()?,
        _ => return None,
    };
    (x == Value::Slot(to) && step != 0).then_some((to, step))
}
