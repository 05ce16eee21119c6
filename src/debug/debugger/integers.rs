//! Finding and watching the arrays of a C program.

use super::Debugger;
use crate::debug::breakpoints::{Breakpoint, Trigger};
use crate::debug::error::Error;
use crate::debug::history::EventPattern;
use crate::debug::integers::Integers;
use crate::host::Host;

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
