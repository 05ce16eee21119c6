//! Which states call which, read from the plain flow graphs.

use std::collections::BTreeSet;
use std::fmt;

use super::names::{Code, Symbols};
use crate::fast::flow::{Block, Callee, Flow, Op, Slot, StateId, Terminator, Value};
use crate::kernel::{Owner, Position, StateNumber};

/// Something that calls or is called. It shows as a state's number, or as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Vertex {
    /// The expression that yields the first state.
    Start,
    /// The state with this number.
    State(StateNumber),
    /// What `main` does for the numbers that it does not mention.
    Others,
    /// A number that is known only at run time.
    Computed,
}

/// A call as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Call {
    /// What is called.
    pub callee: Vertex,
    /// Whether the callee takes the place of its caller.
    pub is_tail: bool,
}

/// A state with the different calls that it makes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caller {
    /// The state.
    pub vertex: Vertex,
    /// Its calls, in the order of their callees.
    pub calls: BTreeSet<Call>,
}

/// The states, and how they are related.
impl Symbols {
    /// Every state of the program, in the order of their numbers.
    pub fn callers(&self) -> Vec<Caller> {
        let flow = &self.image.flow;
        let mut callers = Vec::new();
        for id in (0..flow.states.len() as u32).map(StateId) {
            let blocks = &flow.plain(id).blocks;
            let calls = blocks.iter().filter_map(|block| call_that_ends(flow, block)).collect();
            let caller = Caller { vertex: vertex_of(flow, id), calls };
            if exists(self, &caller) {
                callers.push(caller);
            }
        }
        callers.sort_unstable_by_key(|caller| caller.vertex);
        callers
    }

    /// Where a state is written: its `do`, its loop, or the first test of `a` for it.
    pub fn definition(&self, state: StateNumber) -> Code {
        Code(Position { node: self.image.kernel.root, span: self.definition_of(state) })
    }

    /// For a loop or another state that is written inside a `do`, the state of that `do`.
    pub fn owner(&self, state: StateNumber) -> Option<StateNumber> {
        match self.image.kernel.names.state(state)?.owner {
            Owner::Do(owner) if owner != state => Some(owner),
            _ => None,
        }
    }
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
