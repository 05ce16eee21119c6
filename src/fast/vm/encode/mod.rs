//! From flow graphs to bytecode.
//!
//! Nearly every operation becomes one instruction (`select.rs`). Blocks keep their order, so a jump
//! to the next block needs no instruction (`encoder.rs`). Each constant gets a slot
//! (`assembler.rs`).

mod assembler;
mod encoder;
mod select;

use std::sync::Arc;

use super::bytecode::Bytecode;
use super::instruction::{Continuation, Pc};
#[cfg(feature = "jit")]
use super::optimised_map::OptimisedMap;
use crate::fast::flow::{Flow, Graph, Op, Slot, StateId};
use crate::kernel::StateNumber;
use assembler::Assembler;
pub use assembler::{Assembled, Constants};
pub use encoder::Fixup;
use encoder::{Encoder, Version};

/// A computed call finds a state up to this number in a table, and any other by hashing.
const LARGEST_SMALL_STATE: i64 = 1 << 17;

/// Words on the stack for the headers of the deepest chain of inlined calls, and of the next call.
const HEADER_RESERVE: usize = u8::MAX as usize + 1;

/// Optimised code may have this many more temporaries than the plain graph that has the most. The
/// slots are laid out before any of it is made, and inlining adds at most 800 operations to a state.
pub const INLINED_TEMPORARIES: u32 = 2048;

/// Encodes the plain graph of every state.
pub fn encode_plain(flow: &Flow) -> Bytecode {
    let graphs = || flow.states.iter().map(|state| &state.plain);
    let temporaries = graphs().map(|graph| graph.temporaries).max().unwrap_or(0);
    let first_constant = Slot::temporary(flow.layout, temporaries + INLINED_TEMPORARIES);
    let mut constants = Constants::new(first_constant);
    let mut continuations = Vec::new();
    let mut resumptions = vec![Pc::default(); flow.code_map.points.len()];

    let assembler = Assembler::new(graphs().map(most_instructions).sum(), Pc(0), &mut constants);
    let version = Version::Plain { resumptions: &mut resumptions };
    let mut encoder = Encoder::new(flow, version, assembler, &mut continuations);
    let entries = graphs().map(|graph| encoder.add(graph)).collect();
    let Assembled { code, origins } = encoder.assembler.finish();
    Bytecode {
        code,
        origins,
        entries,
        continuations: Arc::new(continuations),
        resumptions,
        small_states: small_states(flow),
        constants: constants.values,
        first_constant,
        stack_reserve: graphs().map(stack_reserve).max().unwrap_or(0),
    }
}

/// The optimised code of one state, which is not yet joined to any other.
pub struct OptimisedState {
    pub assembled: Assembled,
    /// Its calls of known states, which have no targets.
    pub calls: Vec<Fixup<StateId>>,
    /// The most words that it can push between two calls, not counting `SaveCells`.
    pub stack_reserve: usize,
    #[cfg(feature = "jit")]
    pub map: OptimisedMap,
}

/// Encodes an optimised graph as code that will start at `start`. Its constants and the
/// continuations of its calls are added to the two tables.
pub fn encode_optimised(
    flow: &Flow,
    graph: &Graph,
    start: Pc,
    constants: &mut Constants,
    continuations: &mut Vec<Continuation>,
) -> OptimisedState {
    let mut calls = Vec::new();
    #[cfg(feature = "jit")]
    let mut map = OptimisedMap::default();
    let version = Version::Optimised {
        calls: &mut calls,
        #[cfg(feature = "jit")]
        map: &mut map,
    };
    let assembler = Assembler::new(most_instructions(graph), start, constants);
    let mut encoder = Encoder::new(flow, version, assembler, continuations);
    encoder.add(graph);
    OptimisedState {
        assembled: encoder.assembler.finish(),
        calls,
        stack_reserve: stack_reserve(graph),
        #[cfg(feature = "jit")]
        map,
    }
}

/// A block may need a jump after its terminator.
fn most_instructions(graph: &Graph) -> usize {
    graph.size() + graph.blocks.len()
}

/// A loop pops all that it pushes, so no graph holds more single values than it has `Save`s.
fn stack_reserve(graph: &Graph) -> usize {
    graph.ops().filter(|op| matches!(op, Op::Save(_))).count() + HEADER_RESERVE
}

/// The state for each number from 0 to the largest small one that has code of its own.
fn small_states(flow: &Flow) -> Vec<StateId> {
    let numbers = flow.by_number.keys().map(|number| number.0);
    let largest = numbers.filter(|&number| number <= LARGEST_SMALL_STATE).max().unwrap_or(0);
    (0..=largest)
        .map(|number| flow.by_number.get(&StateNumber(number)).copied().unwrap_or(StateId::GENERAL))
        .collect()
}
