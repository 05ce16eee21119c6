//! The evaluator's stack frames, the variables in them, and what names mean.

use std::cell::Cell;
use std::rc::Rc;

use super::tree::{Expression, FunctionId, Name};

/// One call of a function, a callback or `main`. Loops share the frame that they are written in.
#[derive(Default)]
pub struct Frame {
    /// Whether a later call of the same code is under way. A state is only a number, so a callback
    /// cannot tell two such calls apart, and the language gives it no way to reach the earlier.
    pub is_hidden: Cell<bool>,
}

/// A cell or a local that holds a number.
pub struct Variable {
    pub value: Cell<i64>,
    /// The call that a local belongs to. A cell has none.
    pub frame: Option<Rc<Frame>>,
}

impl Variable {
    pub fn cell(value: i64) -> Rc<Self> {
        Rc::new(Self { value: Cell::new(value), frame: None })
    }

    pub fn local(value: i64, frame: &Rc<Frame>) -> Rc<Self> {
        Rc::new(Self { value: Cell::new(value), frame: Some(frame.clone()) })
    }
}

/// What the number of a state stands for.
#[derive(Clone)]
pub enum Callee<'a> {
    Function(FunctionId),
    /// A `state(…)`, with the locals of the call that made it.
    Callback(&'a Expression, Scope<'a>),
    /// A loop, or an `f(state(…))`.
    Inline,
    /// No state, so only `main`.
    Undeclared,
}

pub enum Meaning<'a> {
    Local(Rc<Variable>),
    /// A local of this frame that holds a state. The model never assigns to one.
    State(Callee<'a>, Rc<Frame>),
    /// A macro's argument means what it meant where it was written.
    Argument(&'a Expression, Scope<'a>),
}

/// The locals and macro parameters that can be seen from some place, the nearest first.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    nearest: Option<Rc<Entry<'a>>>,
}

struct Entry<'a> {
    name: Name,
    meaning: Meaning<'a>,
    outer: Scope<'a>,
}

impl<'a> Scope<'a> {
    /// This scope with one more name, which hides any other of that spelling.
    pub fn with(&self, name: Name, meaning: Meaning<'a>) -> Self {
        Self { nearest: Some(Rc::new(Entry { name, meaning, outer: self.clone() })) }
    }

    pub fn find(&self, name: Name) -> Option<&Meaning<'a>> {
        let entry = self.nearest.as_deref()?;
        if entry.name == name { Some(&entry.meaning) } else { entry.outer.find(name) }
    }
}
