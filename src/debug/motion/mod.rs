//! The moves. Each is done some milliseconds at a time, so that it can be watched and interrupted.

mod backward;
mod forward;
mod moves;
mod operands;
mod plan;
mod run;
mod until;

pub use moves::{Move, Progress, StopReason};
pub use plan::Motion;
pub use run::Run;
