//! What a program declares beside its states. Each node here is in the draft's tree.

use super::ids::CellIndex;
use super::number::{Constant, Number};
use crate::kernel::NodeId;
use crate::notation::items::{FieldId, RecordId};
use crate::notation::modules::ModuleId;
use crate::source::Span;

/// The items of a program other than its `do`s and its macros, expanded.
pub struct Declarations<'a> {
    /// In the order in which they are given addresses: the program's own, and then the strings and
    /// the prelude's cells as they are first mentioned.
    pub cells: Vec<Cell<'a>>,
    /// Every record, by its id.
    pub records: Vec<Record<'a>>,
    /// The values that are written in `enum`s.
    pub enum_values: Vec<Constant>,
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
    /// The module that declares it. A string counts as the main one's.
    pub module: ModuleId,
    /// The number of its elements, if it is an array.
    pub length: Option<Constant>,
    /// The record that it is, or that each of its elements is.
    pub record: Option<RecordId>,
    /// The address that `@` gives.
    pub address: Option<Constant>,
    pub first_values: FirstValues<'a>,
}

/// What a cell or an array holds when a run starts.
pub enum FirstValues<'a> {
    /// These values, and 0 after them.
    Values(Box<[Constant]>),
    /// These bytes and a 0.
    Text(&'a [u8]),
    /// What the command line gives. The cell is an option's.
    Option,
    /// The first values of a record, or of an array of records.
    Fields(Box<FieldValues<'a>>),
}

/// The first values of records, with their nesting taken out.
#[derive(Default)]
pub struct FieldValues<'a> {
    /// For each field that holds no records, where it starts in the whole, and its first values.
    pub fields: Vec<(Constant, FirstValues<'a>)>,
    /// The lists and the strings that arrays start as.
    pub lists: Vec<FirstList>,
}

/// A list of first values, which must fit in its array.
pub struct FirstList {
    pub count: usize,
    /// The length of the array.
    pub room: Number,
    pub span: Span,
}

/// A `record`.
pub struct Record<'a> {
    pub name: &'a str,
    pub span: Span,
    pub fields: Vec<Field<'a>>,
}

/// A field of a record.
pub struct Field<'a> {
    pub id: FieldId,
    pub name: &'a str,
    /// The number of its elements, if it is an array.
    pub length: Option<Constant>,
    /// The record that it is, or that each of its elements is.
    pub record: Option<RecordId>,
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
