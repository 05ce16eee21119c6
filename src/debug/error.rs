//! Why the debugger refuses a request.

use std::fmt;

use crate::kernel::{Address, StateNumber};

/// Why a request was refused. A refused request has changed nothing.
///
/// Its `Display` may quote the request or the program, control characters included.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request needs a call, but the first has not been made or the last has returned.
    #[error("no state is running")]
    NoStateRunning,
    /// The stack has no frame with that number.
    #[error("there is no frame {frame}: the stack is {depth} deep")]
    NoSuchFrame {
        /// The number that was asked for.
        frame: u64,
        /// The number of frames.
        depth: u64,
    },

    /// The program has no state with this number.
    #[error("there is no state {0}")]
    NoSuchState(StateNumber),
    /// No state has that name.
    #[error("no state is named {0}")]
    UnknownState(UnknownName),
    /// No host call has that name.
    #[error("no host call is named {0}")]
    UnknownHostCall(UnknownName),
    /// The program has no such file.
    #[error("the program has no file '{name}'; it has {}", known.join(", "))]
    UnknownFile {
        /// The name that was asked for.
        name: String,
        /// The names of the program's first few files.
        known: Vec<String>,
    },
    /// The file has no such line.
    #[error("there is no line {line}: {file} has {lines}")]
    NoSuchLine {
        /// The name of the file.
        file: String,
        /// The line that was asked for.
        line: usize,
        /// The number of lines in the file.
        lines: usize,
    },
    /// There is nowhere to stop on this line, or on any later line of its file.
    #[error("nothing makes a step from line {0} on")]
    NoStepFromLine(usize),

    /// The text is not an expression of this program, for the reason given.
    #[error("{0}")]
    BadExpression(String),
    /// The request is one for C, and the program is written in the notation.
    #[error("the program is not written in C")]
    NotC,
    /// The expression names this local, which does not exist in the selected frame at this step.
    #[error("the local `{0}` is not in scope at this step")]
    NotInScope(String),
    /// A local to be watched is not in scope, and several have this name.
    #[error("several states have a local `{0}`; watch it once it is in scope")]
    AmbiguousLocal(String),
    /// The expression reads this local, whose value a recursive call has overwritten.
    #[error("a recursive call has overwritten `{0}`, since this frame does not need it any more")]
    Overwritten(String),
    /// Evaluating the expression would change the run.
    #[error("an expression here can have no effect, but this {0}")]
    Effect(Effect),
    /// Evaluating the expression went wrong as a program would, with this message.
    #[error("{0}")]
    Fault(String),
    /// The expression seems to loop for ever, and was given up after so many operations.
    #[error("the expression is not done after {0} operations")]
    Endless(u64),
    /// The expression uses an address that is not in the MASS.
    #[error("address {address} is out of range: the MASS has {cells} cells")]
    NoSuchCell {
        /// The address that was used.
        address: i64,
        /// The size of the MASS.
        cells: u32,
    },
    /// This expression, which was to be watched, names an empty array.
    #[error("`{0}` has no cells")]
    NoCells(String),

    /// [`Debugger::set`](super::Debugger::set) was given an expression that assigns nothing.
    #[error("expected an assignment, such as `x = 1`")]
    NotAnAssignment,
    /// A deeper call is using this cell, so setting it would not change the selected frame's value.
    #[error("cell {0} is in use by a deeper call; set it when this frame runs again")]
    CellInUse(Address),

    /// A recording holds only the host's answers, so it cannot say that a cell was set at this
    /// step.
    #[error("the run cannot be saved: a cell was set at step {0}, and no recording can hold that")]
    Edited(u64),
    /// The run is too large for the format of recordings.
    #[error("the run cannot be saved: it is too large for a recording")]
    TooLargeToSave,
    /// The request replays the run on a second machine, and the system refused the memory for that.
    #[error("out of memory: the system refused a second machine to replay the run on")]
    OutOfMemory,
}

/// A name that means nothing. It shows as `'drow'; did you mean 'draw'?`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownName {
    /// The name that was given.
    pub name: String,
    /// A known name that is much like it.
    pub suggestion: Option<String>,
}

impl UnknownName {
    /// Two names that are less alike than this, from 0 to 1, are not worth a suggestion.
    const MIN_SIMILARITY: f64 = 0.8;

    pub(crate) fn among<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let similarity = |known: &str| strsim::jaro(name, known);
        let suggestion = known
            .filter(|known| similarity(known) > Self::MIN_SIMILARITY)
            .max_by(|one, other| similarity(one).total_cmp(&similarity(other)));
        Self { name: name.into(), suggestion: suggestion.map(String::from) }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "'{}'", self.name)?;
        match &self.suggestion {
            Some(suggestion) => write!(out, "; did you mean '{suggestion}'?"),
            None => Ok(()),
        }
    }
}

/// What an expression would do to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Effect {
    /// It would write one of the program's cells.
    #[error("writes a cell")]
    Write,
    /// It would call one of the program's states.
    #[error("calls a state")]
    Call,
    /// It would assign to an object of a C program.
    #[error("assigns")]
    Assignment,
    /// It would call a function of a C program.
    #[error("calls a function")]
    FunctionCall,
    /// It would use `keep`, which writes the cells back.
    #[error("uses `keep`")]
    Keep,
    /// It would make the host call with this name.
    #[error("calls `{0}`")]
    HostCall(&'static str),
}
