//! The arrays of a C program, whose elements are parts of cells.

use super::Debugger;
use crate::debug::bits::{Bits, Elements};
use crate::debug::breakpoints::{Breakpoint, Trigger};
use crate::debug::error::Error;
use crate::debug::history::EventPattern;
use crate::host::Host;
use crate::kernel::Address;

/// An array of integers in a C program. One of several dimensions counts as one long row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integers(Elements);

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

    fn bits(self, index: u64) -> Option<Bits> {
        let Bits { first, count } = self.0.first;
        (index < self.count()).then(|| Bits { first: first + index * count, count })
    }
}

/// Arrays in C.
impl<H: Host> Debugger<H> {
    /// The array that a C expression names in the selected frame.
    pub fn integers(&self, array: &str) -> Result<Integers, Error> {
        let elements = self.in_dialect(|dialect, context| dialect.elements(context, array));
        elements.unwrap_or(Err(Error::NotC)).map(Integers)
    }

    /// Stops at each write that changes one of the [integers](Self::integers) of `array`.
    pub fn watch_integer(&mut self, array: &str, index: u64) -> Result<&Breakpoint, Error> {
        let bits = self.integers(array)?.bits(index);
        let bits = bits.filter(|bits| bits.cells().end as usize <= self.mass().len());
        let cells = bits.ok_or_else(|| Error::NoCells(format!("{array}[{index}]")))?.cells();
        let pattern = EventPattern::Change(cells.clone());
        let watchpoint = self.new_breakpoint(Trigger::Change(cells), Vec::new(), None)?;
        let watchpoint = Breakpoint { bits, ..watchpoint };
        Ok(self.run.breakpoints.add(watchpoint, pattern, &mut self.run.timeline))
    }
}
