//! Laying out the blocks of each graph, and connecting their jumps and calls.

use super::assembler::Assembler;
use super::select::{self, CountingLoop, Template};
use crate::fast::flow::{
    Block, BlockId, Callee, Flow, Graph, Op, Origin, Slot, StateId, Terminator, Value,
};
use crate::fast::vm::instruction::{Continuation, Entry, Opcode, Pc};
#[cfg(feature = "jit")]
use crate::fast::vm::optimised_map::OptimisedMap;
use crate::fast::vm::stack::Header;

/// Which of a state's two graphs is being encoded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Plain,
    Optimised,
}

/// An instruction that waits for the address of its target.
struct Fixup<Target> {
    at: Pc,
    target: Target,
}

/// Encodes graphs one after another. The public fields are those that `Bytecode` will have.
pub struct Encoder<'a> {
    pub assembler: Assembler,
    pub entries: Vec<Entry>,
    pub continuations: Vec<Continuation>,
    pub resumptions: Vec<Pc>,
    #[cfg(feature = "jit")]
    pub optimised_map: OptimisedMap,
    flow: &'a Flow,
    version: Version,
    /// The instruction of each operation of the last block, and then that of its terminator.
    block_instructions: Vec<Pc>,
    /// The jumps of the current graph.
    jumps: Vec<Fixup<BlockId>>,
    /// The calls of known states, in all graphs.
    calls: Vec<Fixup<StateId>>,
}

impl<'a> Encoder<'a> {
    /// An encoder for the graphs of `flow`.
    pub fn new(flow: &'a Flow, assembler: Assembler) -> Self {
        Self {
            assembler,
            entries: vec![Entry::default(); flow.states.len()],
            continuations: vec![Continuation::default(); flow.code_map.sites.len()],
            resumptions: vec![Pc::default(); flow.code_map.points.len()],
            #[cfg(feature = "jit")]
            optimised_map: OptimisedMap::default(),
            flow,
            version: Version::Plain,
            block_instructions: Vec::new(),
            jumps: Vec::new(),
            calls: Vec::new(),
        }
    }

    /// Appends the plain code of `state`.
    pub fn add_plain(&mut self, state: StateId) {
        let start = self.assembler.next_pc();
        self.entries[state.index()] = Entry { plain: start, optimised: start };
        self.version = Version::Plain;
        self.graph(&self.flow.state(state).plain);
    }

    /// Appends the optimised code of `state`, if it has any.
    pub fn add_optimised(&mut self, state: StateId) {
        let Some(graph) = &self.flow.state(state).optimised else { return };
        let start = self.assembler.next_pc();
        self.entries[state.index()].optimised = start;
        #[cfg(feature = "jit")]
        self.optimised_map.add_state(state, start);
        self.version = Version::Optimised;
        self.graph(graph);
    }

    /// Points each call of a known state at that state's optimised code, once all code is there.
    /// An observed run ignores these targets, and looks up the plain code instead.
    pub fn connect_calls(&mut self) {
        for call in self.calls.drain(..) {
            self.assembler.code.set_target(call.at, self.entries[call.target.index()].optimised);
        }
    }

    fn graph(&mut self, graph: &Graph) {
        let mut starts = Vec::with_capacity(graph.blocks.len());
        for id in graph.ids() {
            starts.push(self.assembler.next_pc());
            self.block(&graph[id], BlockId(id.0 + 1));
            #[cfg(feature = "jit")]
            if self.version == Version::Optimised {
                self.optimised_map.add_block(&self.block_instructions);
            }
        }

        for jump in self.jumps.drain(..) {
            self.assembler.code.set_target(jump.at, starts[jump.target.index()]);
        }
        for block in &graph.blocks {
            if let Terminator::Call { site, then, .. } = block.terminator {
                self.continuations[site.0 as usize] = Continuation {
                    then: then.map(|block| starts[block.index()]),
                    depth: self.flow.code_map[site].depth.into(),
                    is_optimised: self.version == Version::Optimised,
                };
            }
        }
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
        if let Callee::State(state) = callee {
            self.calls.push(Fixup { at: pc, target: state });
        }
    }

    /// Notes that deoptimising at `origin` leads to `pc`, if that is in plain code.
    fn add_resumption(&mut self, pc: Pc, origin: Origin) {
        if self.version == Version::Plain {
            self.resumptions[origin.point.0 as usize] = pc;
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
