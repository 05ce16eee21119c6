//! The moves that can be asked for, and how they end.

use crate::debug::breakpoints::Hit;
use crate::debug::error::Error;

/// A way to go through a run. Those that count steps or operands pass over breakpoints, and all the
/// others stop at them.
///
/// In C, the moves that count steps count only those that the program's own source spells out. They
/// pass over temporaries and the insides of the library. [`Move::Goto`] reaches any step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Forward by so many steps.
    Step(u64),
    /// Back by so many steps. From an operand, the first of them is the step just before it.
    Back(u64),
    /// To this step, or to the end of the run if that comes first.
    Goto(u64),
    /// Forward by so many [moments](crate::debug::Moment): each operand is one, and so is each
    /// step.
    Operand(u64),
    /// Back by so many moments.
    OperandBack(u64),
    /// One step, and if that is a call, on to its return. A loop is a call too. The first call is
    /// not passed over, since it is the whole run.
    Next,
    /// One step back, and if the step undone is a return, on to the step before its call.
    ReverseNext,
    /// Until the selected frame returns, after all its tail calls.
    Finish,
    /// Back to the step before the call that made the selected frame.
    ReverseFinish,
    /// Forward by so many hits of any breakpoint. With 1, it stops at the next.
    Continue(u64),
    /// Back by so many hits of any breakpoint.
    ReverseContinue(u64),
    /// Until the selected frame makes a step on a later line, or returns. This leaves a loop
    /// without going through its rounds. A state's loops count as part of its frame here.
    Until,
    /// Until the selected frame, with its loops, comes to a line or returns. A deeper call that
    /// comes to the line does not stop the run.
    UntilLine {
        /// The name of the file, or the end of its path. It is empty for the main file.
        file: String,
        /// The number of the line, from 1.
        line: usize,
    },
}

/// How far a move has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "the move may not be done yet"]
pub enum Progress {
    /// It has used up its slice of time. Proceed with it, or interrupt it.
    Running,
    /// The host has suspended the run. Proceed once the host has an answer, or interrupt the move.
    Waiting,
    /// It is done.
    Stopped(StopReason),
}

/// Why a move ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// It did what was asked.
    Arrived,
    /// The breakpoint with this number was hit.
    Breakpoint(u64),
    /// A breakpoint was triggered, and its condition could not be evaluated.
    ConditionFailed {
        /// The number of the breakpoint.
        breakpoint: u64,
        /// What went wrong.
        error: Error,
    },
    /// It came to the start of the run.
    Start,
    /// It came to the end of the program or of the recording. The [status](crate::debug::Status)
    /// says which.
    End,
    /// It could not go on, for lack of memory.
    Failed(Error),
}

impl StopReason {
    pub(super) fn at(Hit { breakpoint, error }: Hit) -> Self {
        match error {
            None => Self::Breakpoint(breakpoint),
            Some(error) => Self::ConditionFailed { breakpoint, error },
        }
    }
}
