//! What a program declares beside its states. Each node here is in the draft's tree.

use super::ids::CellIndex;
use super::number::Constant;
use crate::kernel::NodeId;
use crate::source::Span;

/// The items of a program other than its `do`s and its macros, expanded.
pub struct Declarations<'a> {
    /// In the order in which they are given addresses: the program's own, and then the strings and
    /// the prelude's cells as they are first mentioned.
    pub cells: Vec<Cell<'a>>,
    pub flags: Vec<Flag<'a>>,
    /// The size that `memory` gives.
    pub memory: Option<Constant>,
    /// The size that `private` gives.
    pub private: Option<Constant>,
    /// The expression for the first state.
    pub start: Option<NodeId>,
    /// The last conjunct.
    pub main: Option<NodeId>,
}

/// A cell, an array, the cell of an option, or a string.
pub struct Cell<'a> {
    /// A string has none.
    pub name: Option<&'a str>,
    /// Its name, or the first use of a string.
    pub span: Span,
    /// A single cell has none.
    pub length: Option<Constant>,
    /// The address that `@` gives.
    pub address: Option<Constant>,
    pub first_values: FirstValues<'a>,
}

/// What a cell or an array holds when a run starts.
pub enum FirstValues<'a> {
    /// These values, and 0 after them.
    Values(Box<[NodeId]>),
    /// These bytes and a 0.
    Text(&'a [u8]),
    /// What the command line gives. The cell is an option's.
    Option,
}

/// An option, as the command line sees it.
pub struct Flag<'a> {
    pub cell: CellIndex,
    pub name: &'a str,
    pub help: &'a str,
    pub kind: FlagKind<'a>,
}

/// A `kernel::OptionKind` whose constants have yet to be evaluated.
pub enum FlagKind<'a> {
    Switch,
    Number { low: Constant, high: Constant, default: Constant },
    Choice { choices: &'a [String], default: Option<usize> },
    Text { default: &'a [u8] },
}

impl FlagKind<'_> {
    /// The hint for any option that makes no sense.
    pub const HINT: &'static str = concat!(
        r#"the kinds are `option quiet: "…";`, `option count in 1..9 = 3: "…";`, "#,
        r#"`option side in ["left", "right"] = "left": "…";` and `option title[80] = "": "…";`"#,
    );
}
