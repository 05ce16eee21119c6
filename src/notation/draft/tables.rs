//! The code of a draft, with its states and its locals.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::exits::Exit;
use super::ids::{LocalIndex, StateIndex};
use super::number::{Constant, Number};
use crate::kernel::{NodeId, Scopes, Tree};
use crate::notation::items::{DoId, RecordId};
use crate::source::Span;

/// All the code of a program: the bodies of its states, and its constant expressions.
#[derive(Default)]
pub struct Draft<'a> {
    pub tree: Tree<Number>,
    /// Its locals are indexes into `tables.locals`.
    pub scopes: Scopes,
    pub tables: Tables<'a>,
}

/// What the numbers in a draft's tree refer to, and what was learnt while it was made.
#[derive(Default)]
pub struct Tables<'a> {
    pub states: Vec<State<'a>>,
    pub locals: Vec<Local<'a>>,
    /// The program's own `do`s are here, and those of the prelude that it uses.
    pub signatures: FxHashMap<DoId, Signature>,
    /// The operands of each `keep` that the program wrote.
    pub kept_ranges: Vec<KeptRange>,
    /// Every assignment to a local that the program wrote.
    pub assignments: Vec<Assignment>,
    /// For each `f` that a call by name makes, the whole call: from the write of the first
    /// parameter to the read of the result.
    pub whole_calls: FxHashMap<NodeId, NodeId>,
    /// The record whose address each local holds, if its declaration says so.
    pub layouts: FxHashMap<LocalIndex, RecordId>,
    /// The patterns of each `match`, arm by arm.
    pub matches: Vec<Vec<Vec<Pattern>>>,
    /// The numbers of arguments that the program's `call`s pass.
    pub call_arities: FxHashSet<usize>,
    /// Every `return` and `continue`, and every `break` whose value would be lost.
    pub exits: Vec<Exit>,
    /// The bodies that were handed to the macros of loops and have exits in them. A `continue` makes
    /// the innermost false.
    pub loop_bodies: FxHashSet<NodeId>,
    /// For each `f` that stands for several tail calls, the numbers that it may call.
    pub possible_callees: FxHashMap<NodeId, Vec<Number>>,
    /// The `do`s that hand over their results in another cell than their own, and that cell.
    pub returns_in: FxHashMap<StateIndex, LocalIndex>,
}

/// What shares a set of locals: `main`, `start` or a `do`, with the states written inside it.
/// Their locals lie in the MASS in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    Main,
    /// The expressions of declarations, such as first values, count as a part of `start`.
    Start,
    Do(DoId),
}

/// A `do`, or a `state(…)`.
pub struct State<'a> {
    pub kind: StateKind,
    pub group: Group,
    /// The state that it is written in.
    pub parent: Option<StateIndex>,
    /// Its number, if one is written.
    pub number: Option<Constant>,
    /// The `do`'s name, or that of the macro that made the state.
    pub name: Option<&'a str>,
    /// It has none until its body has been expanded.
    pub body: Option<NodeId>,
    pub span: Span,
}

/// How a state comes to be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateKind {
    /// An item. Each call of it has locals of its own.
    Do,
    /// `f(state(…))`, as in a loop.
    CalledInPlace,
    /// Any other `state(…)`. Its number may be stored, or handed to another state.
    Callback,
}

/// What a caller needs to know of a `do`.
#[derive(Clone)]
pub struct Signature {
    pub state: StateIndex,
    pub parameters: Vec<LocalIndex>,
    pub result: Option<LocalIndex>,
}

/// A parameter, a result, a `let`, or a temporary that the expansion needs.
pub struct Local<'a> {
    /// Temporaries have none, nor have the locals of the prelude's macros.
    pub name: Option<&'a str>,
    pub group: Group,
    /// The state in whose body it is declared. In `main` and `start` there may be none.
    pub state: Option<StateIndex>,
    /// Whether it is a parameter or a result.
    pub is_parameter: bool,
    /// From its declaration to the end of its block.
    pub span: Span,
}

/// The first two operands of `keep(from, count, body)`.
pub struct KeptRange {
    pub from: Constant,
    pub count: Constant,
}

/// A pattern of a `match`. It fits the values from `low` to `high`, both included.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub low: Constant,
    pub high: Constant,
    pub span: Span,
}

/// `local = …` or `local += …`.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub local: LocalIndex,
    /// The state in whose body it is written.
    pub state: Option<StateIndex>,
    pub span: Span,
}

impl Tables<'_> {
    /// Every state, each after the one that it is written in.
    pub fn state_indexes(&self) -> impl Iterator<Item = StateIndex> + use<> {
        (0..self.states.len()).map(StateIndex)
    }
}

impl<'a> Index<StateIndex> for Tables<'a> {
    type Output = State<'a>;

    fn index(&self, state: StateIndex) -> &State<'a> {
        &self.states[state.0]
    }
}

impl IndexMut<StateIndex> for Tables<'_> {
    fn index_mut(&mut self, state: StateIndex) -> &mut Self::Output {
        &mut self.states[state.0]
    }
}

impl<'a> Index<LocalIndex> for Tables<'a> {
    type Output = Local<'a>;

    fn index(&self, local: LocalIndex) -> &Local<'a> {
        &self.locals[local.0]
    }
}
