//! The debugger's commands: a line of text goes in, and an answer in words comes out.
//!
//! The prompt, scripts and the full screen all go through a [`Session`]. It only translates: all
//! that concerns the run itself is done by [`crate::debug::Debugger`].

mod breakpoints;
mod clock;
mod grid;
mod operands;
mod parse;
mod refusal;
mod session;
mod stack;
#[cfg(test)]
pub mod tests;
mod values;
mod verbs;
mod wording;

pub use self::clock::PausableClock;
pub use self::grid::Grid;
pub use self::operands::mark_name;
pub use self::parse::{Command, MAX_LINE_BYTES};
pub use self::session::{Reply, Session};
pub use self::verbs::help;
pub use self::wording::{host_call, position_label};

/// Makes a test of the Rust in the debugger's manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/debugging.md")]
struct Manual;
