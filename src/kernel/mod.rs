//! The kernel: the one expression that is all the machine knows, and the declarations around it.

mod event;
mod fault;
mod fold;
mod format;
mod host_call;
mod names;
mod operators;
mod outcome;
mod print;
mod tree;

use std::fmt;

pub use event::Event;
pub use fault::{Fault, FaultCause, FaultSite, MAX_HELD_VALUES, Position};
pub use fold::{Folder, Running, compared_with_state};
pub use format::{Conversion, Field, Format, MAX_WIDTH, Piece, Width};
pub use host_call::{HostCall, HostFunction};
pub use names::{LocalName, Names, Owner, StateName};
pub use operators::{BinaryOp, Logic, Precedence, UnaryOp};
pub use outcome::Outcome;
pub use print::print;
pub use tree::{Effects, Node, NodeId, Tree};

use crate::source::Span;

/// The index of a cell of the MASS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u32);

/// The value of `a` in a state, and the argument of `f` that calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateNumber(pub i64);

impl Address {
    /// The address as an index into [`Machine::mass`](crate::Machine::mass).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Display for StateNumber {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A program once all notation is gone.
#[derive(Debug)]
pub struct Kernel {
    pub tree: Tree,
    /// The one expression.
    pub root: NodeId,
    /// Yields the first state.
    pub start: NodeId,
    pub layout: Layout,
    /// Named cells, arrays and strings, with their first values. Where they overlap, the last wins.
    pub data: Vec<Data>,
    pub options: Vec<ProgramOption>,
    pub names: Names,
}

/// The size of the MASS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The cells that a computed address can reach. The private range follows.
    pub public: u32,
    pub total: u32,
}

#[derive(Debug)]
pub struct Data {
    /// A string has none.
    pub name: Option<String>,
    pub address: Address,
    /// `None` for a single cell.
    pub length: Option<u32>,
    pub first_values: Vec<i64>,
    pub span: Span,
}

/// One of the program's own flags. Its value is in the MASS when the run starts.
#[derive(Debug)]
pub struct ProgramOption {
    pub name: String,
    pub help: String,
    pub kind: OptionKind,
    pub address: Address,
    pub span: Span,
}

impl ProgramOption {
    /// Its name on the command line, without the leading `--`.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }
}

#[derive(Clone, Debug)]
pub enum OptionKind {
    /// 1 if given, else 0.
    Switch,
    /// A default outside the range lets the program see that the flag was not given.
    Number { low: i64, high: i64, default: i64 },
    /// The index of the choice, or -1.
    Choice { choices: Vec<String>, default: Option<usize> },
    /// A string in an array of `capacity` cells, the last 0 included.
    Text { capacity: u32, default: Vec<u8> },
}
