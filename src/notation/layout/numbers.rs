//! The value of each number in a draft.

use crate::kernel::{Address, StateNumber, Tree};
use crate::notation::draft::{CellIndex, Number};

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
            Number::Address(cell) => self.addresses.get(cell.0)?.0.into(),
            Number::KeptFrom(keep) => self.kept.get(keep.0)?.from,
            Number::KeptCount(keep) => self.kept.get(keep.0)?.count,
            Number::Local(local) => self.locals.get(local.0)?.0.into(),
            Number::State(state) => self.states.get(state.0)?.0,
        })
    }

    /// The number of cells that `cell` takes. It must have been found.
    pub fn length(&self, cell: CellIndex) -> u64 {
        self.lengths[cell.0].expect("lengths are found before anything is placed")
    }

    /// Makes a kernel's tree of a draft's, all of whose numbers must have been chosen.
    pub fn fill_in(&self, tree: Tree<Number>) -> Tree {
        tree.map_numbers(|number| self.get(number).expect("the layout chooses every number"))
    }
}
