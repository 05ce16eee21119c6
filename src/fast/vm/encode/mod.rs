//! From flow graphs to bytecode.
//!
//! Nearly every operation becomes one instruction (`select.rs`). Blocks keep their order, so a jump
//! to the next block needs no instruction (`encoder.rs`). Each constant gets a slot
//! (`assembler.rs`).

mod assembler;
mod encoder;
mod select;

use super::bytecode::Bytecode;
use super::instruction::Opcode;
use super::interpreter::{LinkedCode, choose_handler};
use crate::fast::flow::{BlockId, Flow, Graph, Op, Slot, StateId};
use crate::kernel::StateNumber;
use assembler::Assembler;
use encoder::Encoder;
use select::Template;

/// A computed call finds a state up to this number in a table, and any other by hashing.
const LARGEST_SMALL_STATE: i64 = 1 << 17;

/// Words on the stack for the headers of the deepest chain of inlined calls, and of the next call.
const HEADER_RESERVE: usize = u8::MAX as usize + 1;

/// Encodes both graphs of every state.
pub fn encode(flow: &Flow) -> Bytecode {
    let temporaries = graphs(flow).map(|graph| graph.temporaries).max().unwrap_or(0);
    let first_constant = Slot::temporary(flow.layout, temporaries);
    // A block may need a jump after its terminator, and a `Halt` closes the code.
    let capacity = graphs(flow).map(|graph| graph.size() + graph.blocks.len()).sum::<usize>() + 1;

    let mut encoder = Encoder::new(flow, Assembler::new(capacity, first_constant));
    let states = (0..flow.states.len() as u32).map(StateId);
    for state in states.clone() {
        encoder.add_plain(state);
    }
    for state in states {
        encoder.add_optimised(state);
    }
    encoder.connect_calls();

    let mut assembler = encoder.assembler;
    let in_start = flow.state(StateId::START).plain[BlockId::ENTRY].terminator_origin;
    assembler.emit(Template::new(Opcode::Halt), in_start);
    let slot_count = first_constant.0 as usize + assembler.constants.len();
    Bytecode {
        code: LinkedCode::new(assembler.code, slot_count, choose_handler),
        origins: assembler.origins,
        entries: encoder.entries,
        continuations: encoder.continuations,
        resumptions: encoder.resumptions,
        small_states: small_states(flow),
        constants: assembler.constants,
        first_constant,
        stack_reserve: stack_reserve(flow),
        #[cfg(feature = "jit")]
        optimised_map: encoder.optimised_map,
    }
}

/// Every graph, plain or optimised.
fn graphs(flow: &Flow) -> impl Iterator<Item = &Graph> {
    flow.states.iter().flat_map(|state| std::iter::once(&state.plain).chain(&state.optimised))
}

/// A loop pops all that it pushes, so no graph holds more single values than it has `Save`s.
fn stack_reserve(flow: &Flow) -> usize {
    let saves = |graph: &Graph| graph.ops().filter(|op| matches!(op, Op::Save(_))).count();
    graphs(flow).map(saves).max().unwrap_or(0) + HEADER_RESERVE
}

/// The state for each number from 0 to the largest small one that has code of its own.
fn small_states(flow: &Flow) -> Vec<StateId> {
    let numbers = flow.by_number.keys().map(|number| number.0);
    let largest = numbers.filter(|&number| number <= LARGEST_SMALL_STATE).max().unwrap_or(0);
    (0..=largest)
        .map(|number| flow.by_number.get(&StateNumber(number)).copied().unwrap_or(StateId::GENERAL))
        .collect()
}
