//! What the debugger asks of a front end other than the notation.
//!
//! The notation's cells and states are the kernel's, so its runs can be shown as they are. A run of
//! C is the same kind of run, but its variables are packed into cells, and most of its steps are the
//! translator's or the library's. A [`Dialect`] tells such a run in the terms of its source. The
//! rest of the debugger knows C only through this trait.

use std::ops::Range;

use super::bits::{Bits, Elements};
use super::error::Error;
use super::variable::Variable;
use crate::fast::vm::{Core, Observation};
use crate::kernel::{Address, NodeId, StateNumber};
use crate::source::Span;

/// A machine that is paused, and the frame from which it is looked at.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub core: &'a Core,
    /// The step that it has just made, if it has not run on from there.
    pub step: Option<Observation>,
    /// The running frame is number 0.
    pub frame: u64,
}

/// Whose doing a step is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// The program's source spells it out. A call of the library and its return are such steps.
    Program,
    /// The library's source does.
    Library,
    /// No source does. It passes an argument, sets up a frame, saves a temporary or the like.
    Translator,
}

/// A step in the terms of the source.
pub struct Description {
    /// `call f(n = 3)`, `board[3] = 7 (was 0)` or `return 6 from f`.
    pub text: String,
    /// The program's variable or the part of one that a write changed, such as `board[3]`.
    pub name: Option<String>,
    /// The bits that a write meant. It leaves the rest of its cell as it was.
    pub bits: Bits,
}

/// What an assignment would do.
pub struct Assignment {
    pub address: Address,
    /// The new value of that whole cell.
    pub value: i64,
    /// `x = 3 (was 2)`
    pub text: String,
}

/// One row of a map of the program's memory.
pub struct MapRow {
    /// `0x1000`, or for a local `frame + 8` or `cell 70`.
    pub address: String,
    pub bytes: u64,
    /// `int board[9]`, or `(stack)`.
    pub declaration: String,
    /// The first value of a global, or the function of a local.
    pub detail: String,
    pub span: Span,
}

/// Where the variables of a program are.
pub struct MemoryMap {
    pub globals: Vec<MapRow>,
    pub locals: Vec<MapRow>,
}

/// The language of a program, if that is not the notation.
pub trait Dialect {
    /// The function that a state is a part of.
    fn function_name(&self, state: StateNumber) -> &str;

    /// Whether a state is anything but a part of the program's own functions.
    fn is_library(&self, state: StateNumber) -> bool;

    /// Whether `node` is an `&&` or `||` that the program's own source has.
    fn is_short_circuit(&self, node: NodeId) -> bool;

    /// What `node` was made for, on one line. After `max_bytes` it is cut, and ends in `...`.
    fn text_of(&self, node: NodeId, max_bytes: usize) -> String;

    /// The program once its macros are expanded.
    fn preprocessed(&self) -> &str;

    /// Where `node` is in that text.
    fn in_preprocessed(&self, node: NodeId) -> Option<Range<usize>>;

    fn map(&self) -> MemoryMap;

    fn author(&self, step: &Observation) -> Author;

    /// The step that has just been made, unless it is a host call.
    fn describe(&self, context: Context) -> Option<Description>;

    /// The variables in scope in each frame, from the context's outwards.
    fn variables<'a>(
        &'a self,
        context: Context<'a>,
    ) -> Box<dyn Iterator<Item = Vec<Variable>> + 'a>;

    fn globals(&self, context: Context) -> Vec<Variable>;

    /// Looks for mistakes in an expression whose scope is not known yet.
    fn check(&self, expression: &str) -> Result<(), Error>;

    /// The value of an expression that yields an integer or a pointer.
    fn evaluate(&self, context: Context, expression: &str) -> Result<i64, Error>;

    fn inspect(&self, context: Context, expression: &str) -> Result<Variable, Error>;

    /// The string that an expression points to.
    fn string(&self, context: Context, expression: &str) -> Result<Vec<u8>, Error>;

    /// Where the object is that an expression names.
    fn locate(&self, context: Context, expression: &str) -> Result<Bits, Error>;

    /// The integers of the array that an expression names or points into.
    fn elements(&self, context: Context, expression: &str) -> Result<Elements, Error>;

    fn assignment(&self, context: Context, assignment: &str) -> Result<Assignment, Error>;
}
