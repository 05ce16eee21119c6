//! Which instruction each operation of the optimised graphs became.
//!
//! Native code is made from the graphs, but it starts and stops at instructions, as the interpreter
//! does. The encoder fills in this map as it goes, so nothing else has to know how it lays code
//! out.

use super::instruction::Pc;
use crate::fast::flow::{BlockId, StateId};

/// The instructions of all optimised graphs. It is filled in order: states, their blocks, and the
/// operations of those.
#[derive(Default)]
pub struct OptimisedMap {
    /// The states that have optimised code, in order of both their ids and their code.
    states: Vec<MappedState>,
}

struct MappedState {
    id: StateId,
    /// Where the state's code starts.
    start: Pc,
    /// For each block, the index in `instructions` of its first operation.
    blocks: Vec<u32>,
    /// The instruction of each operation and each terminator, block after block.
    instructions: Vec<Pc>,
}

impl OptimisedMap {
    /// Adds a state whose code starts at `start`.
    pub fn add_state(&mut self, id: StateId, start: Pc) {
        self.states.push(MappedState { id, start, blocks: Vec::new(), instructions: Vec::new() });
    }

    /// Adds the next block of the last state, given the instruction of each of its operations and
    /// then that of its terminator.
    pub fn add_block(&mut self, instructions: &[Pc]) {
        let state = self.states.last_mut().expect("a state is added before its blocks");
        state.blocks.push(state.instructions.len() as u32);
        state.instructions.extend(instructions);
    }

    /// The instruction for the operation or the terminator at `position` in `block`.
    pub fn pc(&self, state: StateId, block: BlockId, position: usize) -> Pc {
        let found = self.states.binary_search_by_key(&state.0, |mapped| mapped.id.0);
        let state = &self.states[found.expect("the state has optimised code")];
        state.instructions[state.blocks[block.index()] as usize + position]
    }

    /// The state whose optimised code contains `pc`. All plain code comes before the first.
    pub fn state_at(&self, pc: Pc) -> Option<StateId> {
        let started = self.states.partition_point(|state| state.start <= pc);
        self.states[..started].last().map(|state| state.id)
    }
}
