//! How the stages report errors.
//!
//! After most errors a stage goes on, so that one compilation shows many. An error after which it
//! cannot go on, such as a limit, travels up to the driver as [`Abandoned`].

use crate::source::{Diagnostic, Diagnostics, Span};

/// A macro repeats its errors. They are shown once, but they cost time at every use.
const MAX_ERRORS: usize = 200;

/// Why the stages stopped early.
pub enum Abandoned {
    /// This error has yet to be reported.
    Fatal(Box<Diagnostic>),
    /// The errors that have been reported are reason enough.
    Reported,
}

impl From<Diagnostic> for Abandoned {
    fn from(error: Diagnostic) -> Self {
        Self::Fatal(Box::new(error))
    }
}

/// The result of any work that may abandon the compilation.
pub type Attempt<T = ()> = Result<T, Abandoned>;

/// Collects errors and warnings until more would be of no use.
#[derive(Clone)]
pub struct Reporter {
    diagnostics: Diagnostics,
    /// Unlike `diagnostics`, this counts repetitions.
    errors: usize,
    /// Those of the errors that say of a name or a call that it means nothing.
    unknown_names: Vec<Diagnostic>,
    /// If this is false, nobody will see a warning, so the lints need not look.
    pub wants_warnings: bool,
}

impl Reporter {
    /// A reporter that adds to `diagnostics`.
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self { diagnostics, errors: 0, unknown_names: Vec::new(), wants_warnings: true }
    }

    /// What has been reported so far.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// Reports an error after which the work can go on, unless it is one too many.
    pub fn error(&mut self, error: Diagnostic) -> Attempt {
        self.diagnostics.push(error);
        self.errors += 1;
        if self.diagnostics.is_full() || self.errors >= MAX_ERRORS {
            return Err(Abandoned::Reported);
        }
        Ok(())
    }

    /// Notes that an error, which is about to be reported, is about an unknown name.
    pub fn note_unknown_name(&mut self, error: &Diagnostic) {
        self.unknown_names.push(error.clone());
    }

    /// The errors that were about unknown names.
    pub fn into_unknown_names(self) -> Vec<Diagnostic> {
        self.unknown_names
    }

    /// How many errors have been reported, repetitions included.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Reports a warning.
    pub fn warn(&mut self, warning: Diagnostic) {
        self.diagnostics.push(warning);
    }

    /// Stops here if there has been an error. What follows would only find its consequences.
    pub fn stop_after_errors(&self) -> Attempt {
        if self.diagnostics.has_errors() { Err(Abandoned::Reported) } else { Ok(()) }
    }

    /// All that was reported, and the product of the work if there was no error.
    pub fn finish<T>(mut self, work: Attempt<T>) -> (Diagnostics, Option<T>) {
        let product = match work {
            Ok(product) if !self.diagnostics.has_errors() => Some(product),
            Ok(_) | Err(Abandoned::Reported) => None,
            Err(Abandoned::Fatal(error)) => {
                self.diagnostics.push(*error);
                None
            }
        };
        (self.diagnostics, product)
    }
}

/// The error for a second definition of `what`.
pub fn defined_twice(what: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(again, format!("{what} is defined twice"))
        .related(first, "the other one is here")
}
