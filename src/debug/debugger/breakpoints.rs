//! Adding and removing breakpoints.

use std::ops::Range;

use super::Debugger;
use crate::debug::breakpoints::{Breakpoint, Trigger};
use crate::debug::error::{Error, UnknownName};
use crate::debug::history::EventPattern;
use crate::debug::lines::{LineStops, stops_at_line};
use crate::debug::names::Code;
use crate::host::Host;
use crate::kernel::{Address, HostFunction};

/// Breakpoints. A `condition` is an expression that is evaluated in the running frame, just after
/// the step. The run stops only if it is true, or if it cannot be evaluated.
///
/// Breakpoints can be changed between two slices of a move. A move back may then miss a hit or stop
/// short, but it never ends after the step at which it began.
impl<H: Host> Debugger<H> {
    /// Stops at each call or tail call of a state, given by its name or its number. Several loops
    /// can have one name, such as `for in draw`.
    pub fn break_at_state(
        &mut self,
        state: &str,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Error> {
        let symbols = self.symbols();
        let states = symbols.states_named(state)?;
        let definitions = states.iter().map(|&state| symbols.definition(state)).collect();
        let pattern = EventPattern::States(states.clone());
        self.add_breakpoint(Trigger::States(states), pattern, definitions, condition)
    }

    /// Stops at the first step of each visit to a line. `file` is a file's name or the end of its
    /// path, and is empty for the main file.
    pub fn break_at_line(
        &mut self,
        file: &str,
        line: usize,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Error> {
        let LineStops { code, instructions } = stops_at_line(&self.symbols().image, file, line)?;
        let pattern = EventPattern::Instructions(instructions);
        self.add_breakpoint(Trigger::Line(code), pattern, vec![code], condition)
    }

    /// Stops just after each host call with this name, such as `print` or `key`.
    pub fn break_at_host_call(
        &mut self,
        name: &str,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Error> {
        let known = || HostFunction::all().map(HostFunction::name);
        let found = known().find(|&known| known == name);
        let name =
            found.ok_or_else(|| Error::UnknownHostCall(UnknownName::among(name, known())))?;
        let pattern = EventPattern::HostCall(name);
        self.add_breakpoint(Trigger::HostCall(name), pattern, Vec::new(), condition)
    }

    /// Stops at each write that changes one of the [cells](Self::cells) that an expression names
    /// now. A local can be named before it is in scope, if no other local has its name.
    ///
    /// In C the expression names an object, and only a change of its own bits stops the run.
    pub fn watch(
        &mut self,
        expression: &str,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Error> {
        let bits =
            self.in_dialect(|dialect, context| dialect.locate(context, expression)).transpose()?;
        let cells = match bits {
            Some(bits) => bits.cells(),
            None => self.cells_to_watch(expression)?,
        };
        if cells.is_empty() {
            return Err(Error::NoCells(expression.into()));
        }
        let pattern = EventPattern::Change(cells.clone());
        let watchpoint = self.new_breakpoint(Trigger::Change(cells), Vec::new(), condition)?;
        let watchpoint = Breakpoint { bits, ..watchpoint };
        Ok(self.run.breakpoints.add(watchpoint, pattern, &mut self.run.timeline))
    }

    /// Stops at each write that changes the cell at `address`, which may be that of a local.
    pub fn watch_address(&mut self, address: Address) -> Result<&Breakpoint, Error> {
        let size = self.mass().len() as u32;
        if address.0 >= size {
            return Err(Error::NoSuchCell { address: address.0.into(), cells: size });
        }
        let cells = address.0..address.0 + 1;
        let pattern = EventPattern::Change(cells.clone());
        self.add_breakpoint(Trigger::Change(cells), pattern, Vec::new(), None)
    }

    /// Removes the breakpoint with this number, and gives it back if there was one.
    pub fn remove_breakpoint(&mut self, number: u64) -> Option<Breakpoint> {
        self.run.breakpoints.remove(number)
    }

    /// The breakpoint with this number.
    pub fn breakpoint(&self, number: u64) -> Option<&Breakpoint> {
        self.run.breakpoints.get(number)
    }

    /// All breakpoints, in the order of their numbers.
    pub fn breakpoints(&self) -> impl Iterator<Item = &Breakpoint> {
        self.run.breakpoints.iter()
    }

    fn cells_to_watch(&mut self, expression: &str) -> Result<Range<u32>, Error> {
        match self.cells(expression) {
            // A local is a fixed cell, so it can be watched before its state runs.
            Err(Error::NotInScope(name)) if name == expression.trim() => {
                match *self.run.compiler.locals_named(&name) {
                    [Address(cell)] => Ok(cell..cell + 1),
                    _ => Err(Error::AmbiguousLocal(name)),
                }
            }
            cells => Ok(cells?.addresses),
        }
    }

    fn add_breakpoint(
        &mut self,
        trigger: Trigger,
        pattern: EventPattern,
        code: Vec<Code>,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Error> {
        let breakpoint = self.new_breakpoint(trigger, code, condition)?;
        Ok(self.run.breakpoints.add(breakpoint, pattern, &mut self.run.timeline))
    }

    pub(super) fn new_breakpoint(
        &mut self,
        trigger: Trigger,
        code: Vec<Code>,
        condition: Option<&str>,
    ) -> Result<Breakpoint, Error> {
        if let Some(condition) = condition {
            self.check(condition)?;
        }
        let number = self.run.breakpoints.next_number();
        Ok(Breakpoint { number, trigger, condition: condition.map(Into::into), code, bits: None })
    }
}
