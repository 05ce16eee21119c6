//! How a run ends or pauses.

use super::fault::Fault;

/// Why a run came back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The next call of `f` found no fuel. Run again to go on.
    OutOfFuel,
    /// The host suspended the machine. Run again to go on.
    Suspended,
    /// The program ended with this status: 0, or what it gave to `exit`.
    Exited(i64),
    /// The program refused its input with `fail`, and this message.
    Refused(String),
    /// The program went wrong.
    Faulted(Fault),
}

impl Outcome {
    /// Whether the program has ended, so that it cannot go on.
    pub(crate) fn is_final(&self) -> bool {
        !matches!(self, Self::OutOfFuel | Self::Suspended)
    }
}
