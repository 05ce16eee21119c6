//! From flow graphs to bytecode.
//!
//! Nearly every operation becomes one instruction (`select.rs`). Blocks keep their order, so a jump
//! to the next block needs no instruction (`encoder.rs`). Each constant gets a slot
//! (`assembler.rs`).

mod assembler;
mod encoder;
mod select;

use super::instruction::{Continuation, Pc};
#[cfg(feature = "jit")]
use super::optimised_map::OptimisedMap;
use crate::fast::flow::{Flow, Graph, Op, StateId};
use assembler::Assembler;
pub use assembler::{Assembled, Constants};
pub use encoder::Fixup;
use encoder::{Encoder, Version};

/// Words on the stack for the headers of the deepest chain of inlined calls, and of the next call.
const HEADER_RESERVE: usize = u8::MAX as usize + 1;

/// The tables to which plain code adds.
pub struct PlainTables<'a> {
    pub constants: &'a mut Constants,
    pub continuations: &'a mut Vec<Continuation>,
    pub resumptions: &'a mut Vec<Pc>,
    pub entries: &'a mut [Pc],
}

/// The plain code of some states.
pub struct PlainStates {
    pub assembled: Assembled,
    /// The most temporaries that one of them has.
    pub temporaries: u32,
    /// The most words that one of them can push between two calls, not counting `SaveCells`.
    pub stack_reserve: usize,
}

/// Encodes the plain graphs of `states` as code that will start at `start`.
pub fn encode_plain(
    flow: &Flow,
    states: &[StateId],
    start: Pc,
    PlainTables { constants, continuations, resumptions, entries }: PlainTables,
) -> PlainStates {
    let graphs = || states.iter().map(|&state| flow.plain(state));
    let assembler = Assembler::new(graphs().map(most_instructions).sum(), start, constants);
    let mut encoder = Encoder::new(flow, Version::Plain { resumptions }, assembler, continuations);
    for &state in states {
        entries[state.index()] = encoder.add(flow.plain(state));
    }
    PlainStates {
        assembled: encoder.assembler.finish(),
        temporaries: graphs().map(|graph| graph.temporaries).max().unwrap_or(0),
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
