//! What the source called things.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::numbers::{Address, StateNumber};
use super::records::{RecordIndex, RecordLayout};
use super::scopes::{Scope, Scopes};
use super::tree::NodeId;
use crate::source::Span;

/// What the source called things. It travels beside the kernel, for messages and the debugger, and
/// no engine's behaviour depends on it. A front end may leave any part of it empty.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger reads it all"))]
pub struct Names {
    pub language: Language,
    /// They are in the order of their numbers.
    pub states: Vec<StateName>,
    /// They are in the order of their addresses.
    pub locals: Vec<LocalName>,
    /// Where each owner's locals are in `locals`. Its parameters come first.
    pub locals_by_owner: FxHashMap<Owner, Range<usize>>,
    /// The macros that `scopes` refers to.
    pub macros: Vec<MacroName>,
    pub scopes: Scopes,
    pub records: Vec<RecordLayout>,
    /// Whether the source has a `main`, so that a number without a state can be called.
    pub has_main: bool,
    /// There are none unless the program was compiled for its tests.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only `mass test` reads them"))]
    pub tests: Vec<TestName>,
}

/// The language in whose terms a fault is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Mass,
    /// Its memory is bytes, and its stack is one of functions.
    #[cfg(feature = "c")]
    C,
}

/// A state that is a test.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only `mass test` reads it"))]
pub struct TestName {
    pub name: String,
    pub state: StateNumber,
    /// From the word `test` to the end of the name.
    pub span: Span,
}

/// What locals belong to: a `do` with the states written inside it, `main`, or `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Do(StateNumber),
    Main,
    Start,
}

/// A `do`, or a `state(…)`.
#[derive(Debug)]
pub struct StateName {
    pub number: StateNumber,
    /// It is `draw` for a named `do`, and `for in draw` for a loop inside that.
    pub name: Option<String>,
    pub owner: Owner,
    pub span: Span,
}

/// A cell of the private range that holds a local.
#[derive(Debug)]
#[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger reads it all"))]
pub struct LocalName {
    /// An argument on its way to a parameter has none, and nor has a local of the prelude's macros.
    pub name: Option<String>,
    pub address: Address,
    pub owner: Owner,
    /// Whether it is a parameter or a result. Those exist in all the code of their owner.
    pub is_parameter: bool,
    /// The record whose address it is declared to hold.
    pub layout: Option<RecordIndex>,
    /// From its declaration to the end of its block.
    pub scope: Span,
}

/// The definition of a macro.
#[derive(Debug)]
pub struct MacroName {
    pub name: String,
    pub body: Span,
}

/// One use of a macro.
#[derive(Clone, Copy, Debug)]
pub struct MacroUse<'a> {
    /// The macro's name.
    pub name: &'a str,
    /// Where it is used.
    pub span: Span,
}

impl Names {
    /// The state that has `number`, if the source declares one.
    pub fn state(&self, number: StateNumber) -> Option<&StateName> {
        let found = self.states.binary_search_by_key(&number, |state| state.number);
        found.ok().map(|index| &self.states[index])
    }

    /// The uses of macros that brought the text at `span` to `node`, the innermost first. A macro
    /// that only has that text as an argument is not among them.
    pub fn macro_backtrace(&self, node: NodeId, span: Span) -> impl Iterator<Item = MacroUse<'_>> {
        let mut text = span;
        let mut uses = Vec::new();
        for scope in self.scopes.uses_around(node) {
            let Scope::MacroUse { definition, span, .. } = scope else { continue };
            let MacroName { name, body } = &self.macros[definition as usize];
            if (body.start..body.end).contains(&text.start) {
                uses.push(MacroUse { name, span });
                text = span;
            }
        }
        uses.into_iter()
    }
}
