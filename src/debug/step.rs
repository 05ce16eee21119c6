//! Where a run is, and what it has just done.

use super::names::Code;
use super::operands::OperandMark;
use crate::kernel::{Event, Outcome, StateNumber};

/// A moment of a run. Moments compare in the order in which the run passes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Moment {
    /// The number of steps that have been made. It is 0 at the start.
    pub step: u64,
    /// How many operands of `&&` and `||` have been evaluated since that step.
    pub operands: usize,
}

/// Whether a run can go on from where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It can go on.
    Paused,
    /// Its next step is a host call that the host has suspended. Going on asks the host again.
    Waiting,
    /// The recording that is being debugged ends here, although the program has not ended.
    EndOfRecording,
    /// The program has ended. A fault counts as a step, so that one can go back from it.
    Ended(Outcome),
}

/// One event of a run, and where it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happened.
    pub event: Event,
    /// The state that it happened in; for a call, the callee. `start` runs in none.
    pub state: Option<StateNumber>,
    /// The depth of that state's frame. The first call has depth 1.
    pub depth: u64,
    /// The expression that made the step. For a return, it is the call that has returned.
    pub code: Code,
    /// What a host call was given.
    pub host_call: Option<HostCallDetails>,
}

/// What a host call was given. Its name and its value are in [`Event::Host`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HostCallDetails {
    /// The values of its arguments. A format is not among them.
    pub arguments: Vec<i64>,
    /// For `print` and the other calls that take a format, the first 64 KiB of the filled format.
    pub text: Option<Vec<u8>>,
}

/// An operand of `&&` or `||` that has been evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// The operand itself.
    pub code: Code,
    /// Its value, which counts as true unless it is 0.
    pub value: i64,
    /// How many later operands of its chain it cut off.
    pub skips: usize,
}

/// An operand of `&&` or `||`, and what has become of it in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkedOperand {
    /// The operand itself.
    pub code: Code,
    /// What has become of it.
    pub mark: OperandMark,
}
