//! A program as instructions, with the tables that go with them.

use super::instruction::{Continuation, Entry, Pc};
use super::interpreter::LinkedCode;
#[cfg(feature = "jit")]
use super::optimised_map::OptimisedMap;
#[cfg(feature = "jit")]
use crate::fast::flow::BlockId;
use crate::fast::flow::{Origin, Slot, StateId};

/// The code of a program, and the tables that running it needs.
pub struct Bytecode {
    /// The plain code of every state, then the optimised code of every state, then a `Halt`.
    pub code: LinkedCode,
    /// For each instruction, the point of plain code that it stands for.
    pub origins: Vec<Origin>,
    /// For each state, where its code starts.
    pub entries: Vec<Entry>,
    /// For each call site, where a return goes.
    pub continuations: Vec<Continuation>,
    /// For each point that is a call or a host call, its instruction in plain code.
    pub resumptions: Vec<Pc>,
    /// For each small number, the state that a computed call of it runs.
    pub small_states: Vec<StateId>,
    /// The values of the slots from `first_constant` on.
    pub constants: Vec<i64>,
    /// The slot after the last temporary.
    pub first_constant: Slot,
    /// The most words that a state can push between two calls, not counting `SaveCells`. A call
    /// checks that so many are free, so no other push needs to make room.
    pub stack_reserve: usize,
    #[cfg(feature = "jit")]
    pub(super) optimised_map: OptimisedMap,
}

#[cfg(feature = "jit")]
impl Bytecode {
    /// The instruction for the operation at `position` in a block of a state's optimised graph.
    /// The block's terminator has the position after its last operation.
    pub fn optimised_pc(&self, state: StateId, block: BlockId, position: usize) -> Pc {
        self.optimised_map.pc(state, block, position)
    }

    /// The state whose optimised code contains `pc`, or `None` if `pc` is in plain code.
    pub fn optimised_state_at(&self, pc: Pc) -> Option<StateId> {
        self.optimised_map.state_at(pc)
    }
}

#[cfg(feature = "cli")]
impl Bytecode {
    /// Whether an unobserved run goes from `pc` to the next instruction without a dispatch.
    pub fn starts_superinstruction(&self, pc: Pc) -> bool {
        super::interpreter::choose_handler(self.code.opcodes_at(pc)).is_superinstruction()
    }
}
