//! An array of a C program, whose elements are parts of cells.

use super::bits::{Bits, Elements};
use crate::kernel::Address;

/// An array of integers in a C program. One of several dimensions counts as one long row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integers(pub(super) Elements);

impl Integers {
    /// How many there are. It is 0 if they are known only by a pointer to the first.
    pub fn count(self) -> u64 {
        self.0.count.unwrap_or(0)
    }

    /// The length of a row, if the array has two dimensions or more.
    pub fn width(self) -> Option<u64> {
        self.0.width
    }

    /// The cell in which the integer at `index` starts, if there is such an integer.
    pub fn address(self, index: u64) -> Option<Address> {
        Some(Address(self.bits(index)?.cells().start))
    }

    /// The integer at `index` in `mass`, if there is one.
    pub fn value(self, index: u64, mass: &[i64]) -> Option<i64> {
        let bits = self.bits(index).filter(|bits| bits.cells().end as usize <= mass.len())?;
        Some(bits.integer(self.0.is_signed, |address| mass[address.index()]))
    }

    pub(super) fn bits(self, index: u64) -> Option<Bits> {
        let Bits { first, count } = self.0.first;
        (index < self.count()).then(|| Bits { first: first + index * count, count })
    }
}
