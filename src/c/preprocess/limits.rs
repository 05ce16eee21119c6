//! The limits that bound the time and the memory of preprocessing, whatever the macros do.

use crate::source::{Diagnostic, Span};

/// The most tokens in a program's files, in what they expand to, and in any list on the way.
const MAX_TOKENS: usize = 2_000_000;
/// A step is a token that is read or copied, or a byte of one that is made. Macros may expand to
/// nothing, so the limit on tokens does not bound the time.
const MAX_STEPS: usize = 10_000_000;
/// How deeply files may include files. This is gcc's limit too.
pub const MAX_INCLUDE_DEPTH: usize = 200;
/// How deeply uses of macros may nest in arguments, and operators in a condition.
const MAX_NESTING: usize = 1_000;
/// This is one more than are shown, so the report can tell that there are more.
pub const MAX_WARNINGS: usize = 21;

/// Counts the steps of all of a program's translation units.
#[derive(Default)]
pub struct Budget {
    steps: usize,
}

impl Budget {
    pub fn spend(&mut self, steps: usize, at: Span) -> Result<(), Diagnostic> {
        self.steps += steps;
        if self.steps <= MAX_STEPS {
            return Ok(());
        }
        let message = format!("preprocessing takes more than the limit of {MAX_STEPS} steps");
        Err(Diagnostic::error(at, message))
    }
}

pub fn check_token_count(count: usize, at: Span) -> Result<(), Diagnostic> {
    if count <= MAX_TOKENS {
        return Ok(());
    }
    let message = format!("the program is larger than the limit of {MAX_TOKENS} tokens");
    Err(Diagnostic::error(at, message))
}

pub fn check_nesting(depth: usize, at: Span) -> Result<(), Diagnostic> {
    if depth <= MAX_NESTING {
        return Ok(());
    }
    Err(Diagnostic::error(at, format!("nesting is deeper than the limit of {MAX_NESTING}")))
}
