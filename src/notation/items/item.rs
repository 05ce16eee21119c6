//! The kinds of item, each with the index that stands for one.

use rustc_hash::FxHashMap;

use crate::notation::modules::ModuleId;
use crate::notation::syntax::{Allowed, Cell, Def, Do, Record, Shape, Symbol, Test};

/// The index of a `def`, or of a constant of an `enum`, among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MacroId(pub u32);

/// The index of a `do` among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DoId(pub(super) u32);

/// The index of a cell, an array or an option among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellId(pub(super) u32);

/// The index of a `record` among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(pub u32);

/// A field of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId {
    pub record: RecordId,
    /// Its place among the record's fields.
    pub position: u32,
}

/// An item that an expression can name. Records and modules have name spaces of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Macro(MacroId),
    State(DoId),
    Cell(CellId),
}

/// A `def`, or a constant of an `enum`.
pub struct MacroItem {
    pub syntax: Box<Def>,
    pub module: ModuleId,
}

/// A `do`.
pub struct DoItem {
    pub syntax: Box<Do>,
    pub module: ModuleId,
}

/// A cell, an array, or the cell of an option.
pub struct CellItem {
    pub syntax: Cell,
    pub module: ModuleId,
    /// What an option has that other cells do not.
    pub option: Option<Box<Flag>>,
}

impl CellItem {
    /// Whether it was declared with `[…]`.
    pub fn is_array(&self) -> bool {
        self.syntax.shape != Shape::Single
    }
}

/// How the command line sets an option.
pub struct Flag {
    pub allowed: Option<Allowed>,
    pub help: String,
}

/// A `record`.
pub struct RecordItem {
    pub syntax: Box<Record>,
    pub module: ModuleId,
    /// The position of each field, by its name.
    pub(super) positions: FxHashMap<Symbol, u32>,
}

/// A `test`.
pub struct TestItem {
    pub syntax: Box<Test>,
    pub module: ModuleId,
}
