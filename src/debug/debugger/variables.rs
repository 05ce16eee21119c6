//! A run of a C program, in C's own terms.

use super::Debugger;
use crate::debug::dialect::{Context, Dialect};
use crate::debug::error::Error;
use crate::debug::variable::Variable;
use crate::host::Host;
use crate::kernel::Event;

/// Looking at a run as C. For a program in the notation, these give nothing.
impl<H: Host> Debugger<H> {
    /// For each of the [frames](Self::frames) from number `first_frame` outwards, its parameters and
    /// the locals that are in scope.
    pub fn variables(&self, first_frame: u64) -> impl Iterator<Item = Vec<Variable>> {
        let context = self.run.present().context(first_frame);
        self.symbols().dialect().into_iter().flat_map(move |dialect| dialect.variables(context))
    }

    /// The variables that last for the whole run, without those of the library.
    pub fn global_variables(&self) -> Vec<Variable> {
        self.in_dialect(|dialect, context| dialect.globals(context)).unwrap_or_default()
    }

    /// The type and the value of an expression in the selected frame. Unlike
    /// [`evaluate`](Self::evaluate), it takes a struct or a whole array.
    pub fn inspect(&self, expression: &str) -> Result<Variable, Error> {
        self.in_dialect(|dialect, context| dialect.inspect(context, expression))
            .unwrap_or(Err(Error::NotC))
    }

    /// The [last step](Self::last_step) in words, such as `call f(n = 3)` or `board[3] = 7 (was 0)`.
    pub fn describe_step(&self) -> Option<String> {
        let dialect = self.symbols().dialect()?;
        let step = self.last_step()?;
        let text = match step.event {
            Event::Host { name, value } => format!("{name} yields {value}"),
            _ => dialect.describe(self.run.present().context(0))?.text,
        };
        // A step inside the library is shown at the program's line, so it says where it really is.
        Some(match step.state.filter(|&state| dialect.is_library(state)) {
            Some(state) if matches!(step.event, Event::Write { .. } | Event::Host { .. }) => {
                format!("{text} in {}", dialect.function_name(state))
            }
            _ => text,
        })
    }

    /// Puts a question about the selected frame to the program's dialect, if it has one.
    pub(crate) fn in_dialect<T>(&self, ask: impl FnOnce(&dyn Dialect, Context) -> T) -> Option<T> {
        Some(ask(self.symbols().dialect()?, self.run.present().context(self.selected_frame)))
    }
}
