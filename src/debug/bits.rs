//! Parts of the MASS that need not be whole cells.

use std::ops::Range;

use crate::kernel::Address;

const BITS_PER_CELL: u64 = 64;

/// A run of bits in the MASS. Bit 0 is the least significant of cell 0, and bit 64 that of cell 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits {
    pub first: u64,
    pub count: u64,
}

impl Bits {
    pub fn of_cell(Address(cell): Address) -> Self {
        Self::of_cells(cell..cell + 1)
    }

    pub fn of_cells(cells: Range<u32>) -> Self {
        let first = u64::from(cells.start) * BITS_PER_CELL;
        Self { first, count: cells.len() as u64 * BITS_PER_CELL }
    }

    pub fn end(self) -> u64 {
        self.first + self.count
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first.max(other.first) < self.end().min(other.end())
    }

    /// The cells that hold any of them.
    pub fn cells(self) -> Range<u32> {
        let first = (self.first / BITS_PER_CELL) as u32;
        first..if self.count == 0 { first } else { self.end().div_ceil(BITS_PER_CELL) as u32 }
    }

    /// Those of them that are in `cell`, as a mask for its value.
    pub fn mask_in(self, cell: Address) -> i64 {
        let cell = Self::of_cell(cell);
        let first = self.first.max(cell.first);
        match self.end().min(cell.end()).saturating_sub(first) {
            0 => 0,
            count => ((u64::MAX >> (BITS_PER_CELL - count)) << (first - cell.first)) as i64,
        }
    }

    /// The integer in them. They are from 1 to 64, and `read` gives the value of a cell.
    pub fn integer(self, is_signed: bool, read: impl Fn(Address) -> i64) -> i64 {
        let cells = self.cells().rev().map(|cell| read(Address(cell)) as u64);
        let joined = cells.fold(0, |high, low| high << BITS_PER_CELL | u128::from(low));
        let unused = BITS_PER_CELL - self.count;
        let at_top = ((joined >> (self.first % BITS_PER_CELL)) as u64) << unused;
        if is_signed { at_top as i64 >> unused } else { (at_top >> unused) as i64 }
    }
}

/// Integers of one size that lie one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elements {
    /// The bits of the first.
    pub first: Bits,
    pub is_signed: bool,
    /// There is none if they are known only by a pointer to the first.
    pub count: Option<u64>,
    /// The length of a row, if they have two dimensions or more.
    pub width: Option<u64>,
}
