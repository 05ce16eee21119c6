//! Memory that is addressed by the byte, for a front end that packs it into the MASS.
//!
//! No engine knows of this. It is here so that a fault can be told in the program's own terms.
//!
//! ```text
//! byte address   0 ..... 4095   4096 ..... 4103   4104 ..... 4111
//! cell           -512 ..... -1  0                 1
//! ```
//!
//! The first bytes lie before the MASS, so following a null pointer is a fault at no extra cost.

use std::fmt;

use super::numbers::Address;

/// The address of a byte. The byte with the lowest address is the least significant of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteAddress(pub i64);

impl ByteAddress {
    /// The first byte of cell 0.
    pub const FIRST: Self = Self(4096);

    /// The first byte of `cell`, which need not be in the MASS.
    pub fn of_cell(cell: i64) -> Self {
        Self(cell.wrapping_mul(8).wrapping_add(Self::FIRST.0))
    }

    /// The cell that holds the byte, if that is one of the first `cells`.
    pub fn cell_among(self, cells: u32) -> Option<Address> {
        let cell = u32::try_from(self.0.checked_sub(Self::FIRST.0)? >> 3).ok()?;
        (cell < cells).then_some(Address(cell))
    }

    /// The message for a use of the cell that starts here, which the MASS does not have.
    pub fn why_it_is_bad(self) -> String {
        if (0..Self::FIRST.0).contains(&self.0) {
            "null pointer dereference".into()
        } else {
            format!("wild pointer: there is no memory at {self}")
        }
    }
}

impl fmt::Display for ByteAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:#x}", self.0)
    }
}
