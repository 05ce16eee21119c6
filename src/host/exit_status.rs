//! The status with which a run ends. The command line exits with it, and a recording holds it.

use crate::kernel::Outcome;

/// The program refused its input, or input or output failed.
pub const REFUSED: u8 = 1;
/// The program faulted.
const FAULTED: u8 = 3;

/// The exit status of a program that has ended.
pub fn status_of(outcome: &Outcome) -> Option<u8> {
    match outcome {
        // As in C, the low byte counts.
        Outcome::Exited(status) => Some(*status as u8),
        Outcome::Refused(_) => Some(REFUSED),
        Outcome::Faulted(_) => Some(FAULTED),
        Outcome::OutOfFuel | Outcome::Suspended => None,
    }
}
