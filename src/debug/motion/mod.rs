//! The moves. Each is done some milliseconds at a time, so that it can be watched and interrupted.

mod active_move;
mod backward;
mod forward;
mod moves;
mod operands;
mod run;
mod until;

pub use active_move::ActiveMove;
pub use moves::{Move, Progress, StopReason};
pub use run::Run;
