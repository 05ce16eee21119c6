//! Laying out the blocks of each graph, and connecting their jumps and calls.

use super::assembler::Assembler;
use super::select::{self, CountingLoop, Template};
use crate::fast::flow::{
    Block, BlockId, Callee, Flow, Graph, Op, Origin, Slot, StateId, Terminator, Value,
};
use crate::fast::vm::instruction::{Continuation, Opcode, Pc};
#[cfg(feature = "jit")]
use crate::fast::vm::optimised_map::OptimisedMap;
use crate::fast::vm::stack::Header;

/// Which of a state's two graphs is being encoded, with what is noted of that one alone.
pub enum Version<'a> {
    Plain {
        /// For each point that is a call or a host call, its instruction. It grows as needed.
        resumptions: &'a mut Vec<Pc>,
    },
    Optimised {
        /// The calls of known states.
        calls: &'a mut Vec<Fixup<StateId>>,
        #[cfg(feature = "jit")]
        map: &'a mut OptimisedMap,
    },
}

/// An instruction that waits for the address of its target.
pub struct Fixup<Target> {
    pub at: Pc,
    pub target: Target,
}

/// Encodes graphs one after another.
pub struct Encoder<'a> {
    pub assembler: Assembler<'a>,
    flow: &'a Flow,
    version: Version<'a>,
    /// Indexed by call site. It grows to hold those of each graph.
    continuations: &'a mut Vec<Continuation>,
    /// The instruction of each operation of the last block, and then that of its terminator.
    block_instructions: Vec<Pc>,
    /// The jumps of the current graph.
    jumps: Vec<Fixup<BlockId>>,
}

impl<'a> Encoder<'a> {
    /// An encoder for graphs of `flow`.
    pub fn new(
        flow: &'a Flow,
        version: Version<'a>,
        assembler: Assembler<'a>,
        continuations: &'a mut Vec<Continuation>,
    ) -> Self {
        let block_instructions = Vec::new();
        Self { assembler, flow, version, continuations, block_instructions, jumps: Vec::new() }
    }

    /// Appends the code of `graph`, and returns where it starts.
    pub fn add(&mut self, graph: &Graph) -> Pc {
        let mut starts = Vec::with_capacity(graph.blocks.len());
        for id in graph.ids() {
            starts.push(self.assembler.next_pc());
            self.block(&graph[id], BlockId(id.0 + 1));
            #[cfg(feature = "jit")]
            if let Version::Optimised { map, .. } = &mut self.version {
                map.add_block(&self.block_instructions);
            }
        }

        for jump in self.jumps.drain(..) {
            self.assembler.set_target(jump.at, starts[jump.target.index()]);
        }
        for block in &graph.blocks {
            if let Terminator::Call { site, then, .. } = block.terminator {
                let index = site.0 as usize;
                if index >= self.continuations.len() {
                    self.continuations.resize(index + 1, Continuation::default());
                }
                self.continuations[index] = Continuation {
                    then: then.map(|block| starts[block.index()]),
                    depth: self.flow.code_map[site].depth.into(),
                    is_optimised: matches!(self.version, Version::Optimised { .. }),
                };
            }
        }
        starts[BlockId::ENTRY.index()]
    }

    /// Encodes `block`, which the block `next` will follow.
    fn block(&mut self, block: &Block, next: BlockId) {
        self.block_instructions.clear();
        if let Some(counting) = CountingLoop::ending(block) {
            self.operations(&block.ops[..block.ops.len() - CountingLoop::OPERATIONS]);
            let pc = self.jump(counting.instruction, counting.repeat, counting.origin);
            self.block_instructions.extend([pc; CountingLoop::OPERATIONS + 1]);
            self.continue_at(counting.exit, next, block.terminator_origin);
        } else {
            self.operations(&block.ops);
            self.block_instructions.push(self.assembler.next_pc());
            self.terminator(block.terminator, next, block.terminator_origin);
        }
    }

    fn operations(&mut self, ops: &[(Op, Origin)]) {
        for &(op, origin) in ops {
            let pc = self.assembler.emit(select::operation(op), origin);
            self.block_instructions.push(pc);
            if let Op::Host { .. } = op {
                self.add_resumption(pc, origin);
            }
        }
    }

    fn terminator(&mut self, terminator: Terminator, next: BlockId, origin: Origin) {
        match terminator {
            Terminator::Jump(target) => self.continue_at(target, next, origin),
            Terminator::Branch(condition, [on_false, on_true]) => {
                // The conditional jump takes the edge that cannot fall through. If neither can, it
                // takes the one to the earlier block, since that is the one that closes a loop.
                if on_false != next && (on_true == next || on_false < on_true) {
                    self.jump(select::jump_if(condition.negated()), on_false, origin);
                    self.continue_at(on_true, next, origin);
                } else {
                    self.jump(select::jump_if(condition), on_true, origin);
                    self.continue_at(on_false, next, origin);
                }
            }
            Terminator::Call { callee, site, .. } => {
                let opcode = match callee {
                    Callee::State(_) => Opcode::Call,
                    Callee::Computed => Opcode::CallComputed,
                };
                let call = self.flow.code_map[site];
                let header = Value::Const(Header::new(site, call.forced).0);
                self.call(Template::new(opcode).a(header).depth(call.depth), callee, origin);
            }
            Terminator::Tail { callee, forced } => {
                let opcode = match callee {
                    Callee::State(_) => Opcode::Tail,
                    Callee::Computed => Opcode::TailComputed,
                };
                let forcing = Value::Const(Header::forcing(forced));
                self.call(Template::new(opcode).a(forcing), callee, origin);
            }
            Terminator::Return(truth) => {
                let truth = Value::Const(truth.into());
                self.assembler.emit(Template::new(Opcode::Return).a(truth), origin);
            }
            Terminator::Halt => {
                self.assembler.emit(Template::new(Opcode::Halt), origin);
            }
        }
    }

    /// Emits `call` with the operand that names `callee`.
    fn call(&mut self, call: Template, callee: Callee, origin: Origin) {
        let call = match callee {
            Callee::State(state) => call.b(Value::Const(state.0.into())),
            Callee::Computed => call.c(Value::Slot(Slot::callee(self.flow.layout))),
        };
        let pc = self.assembler.emit(call, origin);
        self.add_resumption(pc, origin);
        if let Callee::State(state) = callee
            && let Version::Optimised { calls, .. } = &mut self.version
        {
            calls.push(Fixup { at: pc, target: state });
        }
    }

    /// Notes that deoptimising at `origin` leads to `pc`, if that is in plain code.
    fn add_resumption(&mut self, pc: Pc, origin: Origin) {
        if let Version::Plain { resumptions } = &mut self.version {
            let index = origin.point.0 as usize;
            if index >= resumptions.len() {
                resumptions.resize(index + 1, Pc::default());
            }
            resumptions[index] = pc;
        }
    }

    /// Goes on at `target`, which needs no instruction if it is the `next` block.
    fn continue_at(&mut self, target: BlockId, next: BlockId, origin: Origin) {
        if target != next {
            self.jump(Template::new(Opcode::Jump), target, origin);
        }
    }

    /// Emits an instruction whose target is a block, and returns where it is.
    fn jump(&mut self, instruction: Template, target: BlockId, origin: Origin) -> Pc {
        let pc = self.assembler.emit(instruction, origin);
        self.jumps.push(Fixup { at: pc, target });
        pc
    }
}
