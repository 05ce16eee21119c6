//! Which states call which, read from the plain flow graphs.

use std::collections::BTreeSet;
use std::fmt;

use crate::debug::names::Symbols;
use crate::fast::flow::{Block, Callee, Flow, Op, Slot, StateId, Terminator, Value};
use crate::kernel::StateNumber;

/// Something that calls or is called.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vertex {
    /// The expression that yields the first state.
    Start,
    State(StateNumber),
    /// What `main` does for the numbers that it does not mention.
    Others,
    /// A number that is known only at run time.
    Computed,
}

/// A call as it is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub callee: Vertex,
    pub is_tail: bool,
}

/// A state with the different calls that it makes.
pub struct Caller {
    pub vertex: Vertex,
    pub calls: BTreeSet<Call>,
}

/// Every state of the program, in the order of their numbers.
pub fn callers(symbols: &Symbols) -> Vec<Caller> {
    let flow = &symbols.image.flow;
    let mut callers = Vec::new();
    for id in (0..flow.states.len() as u32).map(StateId) {
        let blocks = &flow.plain(id).blocks;
        let calls = blocks.iter().filter_map(|block| call_that_ends(flow, block)).collect();
        let caller = Caller { vertex: vertex_of(flow, id), calls };
        if exists(symbols, &caller) {
            callers.push(caller);
        }
    }
    callers.sort_unstable_by_key(|caller| caller.vertex);
    callers
}

/// The compiler makes code for every number that is compared with `a`, and for all other numbers.
/// Without `main`, only those that have a `do` are states.
fn exists(symbols: &Symbols, caller: &Caller) -> bool {
    let names = &symbols.image.kernel.names;
    match caller.vertex {
        _ if names.has_main => true,
        Vertex::State(number) => names.state(number).is_some(),
        _ => !caller.calls.is_empty(),
    }
}

fn vertex_of(flow: &Flow, id: StateId) -> Vertex {
    match flow.state(id).number {
        Some(number) => Vertex::State(number),
        None if id == StateId::START => Vertex::Start,
        None => Vertex::Others,
    }
}

fn call_that_ends(flow: &Flow, block: &Block) -> Option<Call> {
    let vertex = |callee| match callee {
        Callee::State(id) => vertex_of(flow, id),
        Callee::Computed => constant_callee(flow, block).map_or(Vertex::Computed, Vertex::State),
    };
    match block.terminator {
        Terminator::Call { callee, .. } => Some(Call { callee: vertex(callee), is_tail: false }),
        Terminator::Tail { callee, .. } => Some(Call { callee: vertex(callee), is_tail: true }),
        _ => None,
    }
}

/// A call of a number that has no code of its own is compiled as a computed call, after a move of
/// that number to the callee's slot.
fn constant_callee(flow: &Flow, block: &Block) -> Option<StateNumber> {
    block.ops.iter().find_map(|(op, _)| match *op {
        Op::Move { to, from: Value::Const(number) } if to == Slot::callee(flow.layout) => {
            Some(StateNumber(number))
        }
        _ => None,
    })
}

impl fmt::Display for Vertex {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => out.write_str("start"),
            Self::State(number) => number.fmt(out),
            Self::Others => out.write_str("others"),
            Self::Computed => out.write_str("computed"),
        }
    }
}
