//! The value of each number in a draft.

use rustc_hash::FxHashMap;

use crate::kernel::{Address, RecordIndex, Shape, StateNumber, Tree};
use crate::notation::draft::{Cell, CellIndex, Number};
use crate::notation::items::{FieldId, RecordId};

/// No MASS can be larger. Addresses, with the registers above them, are 32 bits wide.
pub const MOST_CELLS: u64 = 1 << 31;

/// The operands of a `keep` that the program wrote.
#[derive(Clone, Copy)]
pub struct Kept {
    pub from: i64,
    pub count: i64,
}

/// A table for each kind of [`Number`], by the draft's indexes. A table is empty until the layout
/// has come to it.
#[derive(Default)]
pub struct Numbers {
    /// Lengths may depend on each other, so they become known one at a time.
    pub lengths: Vec<Option<u64>>,
    pub field_lengths: FxHashMap<FieldId, u64>,
    pub offsets: FxHashMap<FieldId, u64>,
    pub sizes: FxHashMap<RecordId, u64>,
    pub addresses: Vec<Address>,
    pub kept: Vec<Kept>,
    pub locals: Vec<Address>,
    pub states: Vec<StateNumber>,
}

impl Numbers {
    /// The value of `number`, if it has been chosen.
    pub fn get(&self, number: Number) -> Option<i64> {
        Some(match number {
            Number::Literal(value) => value,
            Number::Length(cell) => (*self.lengths.get(cell.0)?)? as i64,
            Number::FieldLength(field) => *self.field_lengths.get(&field)? as i64,
            Number::Offset(field) => *self.offsets.get(&field)? as i64,
            Number::Size(record) => *self.sizes.get(&record)? as i64,
            Number::Address(cell) => self.addresses.get(cell.0)?.0.into(),
            Number::KeptFrom(keep) => self.kept.get(keep.0)?.from,
            Number::KeptCount(keep) => self.kept.get(keep.0)?.count,
            Number::Local(local) => self.locals.get(local.0)?.0.into(),
            Number::State(state) => self.states.get(state.0)?.0,
        })
    }

    /// The number of elements in `cell`. It must have been found.
    pub fn length(&self, cell: CellIndex) -> u64 {
        self.lengths[cell.0].expect("lengths are found before anything is placed")
    }

    /// The number of cells that `cell` takes, which is at `index`.
    pub fn extent(&self, index: CellIndex, cell: &Cell) -> u64 {
        self.cells_in(self.length(index), cell.record)
    }

    /// The number of cells in `count` elements, which are records if `record` is given.
    pub fn cells_in(&self, count: u64, record: Option<RecordId>) -> u64 {
        count.saturating_mul(record.map_or(1, |record| self.sizes[&record]))
    }

    /// The shape of an array whose length is `length`, or of what is none.
    pub fn shape(&self, length: Option<Number>, record: Option<RecordId>) -> Shape {
        let length = length.and_then(|length| self.get(length)).map(|length| length as u32);
        Shape { length, record: record.map(|RecordId(index)| RecordIndex(index)) }
    }

    /// Makes a kernel's tree of a draft's, all of whose numbers must have been chosen.
    pub fn fill_in(&self, tree: Tree<Number>) -> Tree {
        tree.map_numbers(|number| self.get(number).expect("the layout chooses every number"))
    }
}
