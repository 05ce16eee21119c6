//! The debugger as a library: it steps through a run forwards and backwards, and gives typed
//! answers. It does no input or output and has no clock, so it also runs in a browser.
//!
//! ```
//! use mass::debug::{Debugger, Move, Progress, Settings, StopReason};
//! use mass::{Config, MemoryHost, Program};
//!
//! let source = "cell sum; do 1 { for (i, 1, 10) { sum += i; } }";
//! let program = Program::compile("sum.mass", source)?;
//! let host = MemoryHost::default();
//! let mut debugger = Debugger::new(&program, host, &Config::default(), &Settings::default())?;
//!
//! assert_eq!(debugger.run(Move::Continue(1))?, Progress::Stopped(StopReason::End));
//! assert_eq!(debugger.evaluate("sum")?, 45);
//!
//! // Who last changed the sum while it was small?
//! let watchpoint = debugger.watch("sum", Some("sum < 20"))?.number;
//! let progress = debugger.run(Move::ReverseContinue(1))?;
//! assert_eq!(progress, Progress::Stopped(StopReason::Breakpoint(watchpoint)));
//! assert_eq!(debugger.evaluate("i")?, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A *step* is one [`Event`](crate::Event): a call, a tail call, a return, a write or a host call.
//! Between two steps, the *operands* of `&&` and `||` get their values. A [`Debugger`] stands just
//! after a step or an operand. That is its [`Moment`], and a [`Move`] takes it to another.
//!
//! A front end that must stay responsive [starts](Debugger::start) a move and then
//! [proceeds](Debugger::proceed) with it, a slice of some milliseconds at a time. Its
//! [`Host`](crate::Host) need never wait: it can [suspend](crate::Suspend) the run until it has an
//! answer.

// What the answers are made of. Each group imports only from those before it.
#[cfg_attr(
    not(all(feature = "c", feature = "cli")),
    allow(dead_code, reason = "only C's commands use it all")
)]
pub(crate) mod bits;
mod error;
mod integers;
mod variable;

// A language other than the notation.
#[cfg(feature = "c")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only `mass map` uses it all"))]
mod c;
#[cfg_attr(
    not(all(feature = "c", feature = "cli")),
    allow(dead_code, reason = "only C's commands use it all")
)]
pub(crate) mod dialect;

// The program, and where a run is in it.
pub(crate) mod names;
pub(crate) mod operands;
mod screen;
mod settings;
mod step;

// A run that can be replayed.
mod history;
pub(crate) mod replay;
mod save;

// The run in the terms of the source.
mod breakpoints;
mod call_graph;
mod calls;
mod expression;
mod frames;
mod lines;
pub(crate) mod marks;

// The debugger itself.
mod debugger;
mod motion;

// The reports of the command line.
#[cfg(feature = "cli")]
pub(crate) mod report;

pub use breakpoints::{Breakpoint, Trigger};
pub use call_graph::{Call, Caller, Vertex};
pub use debugger::{Debugger, Edit};
pub use error::{Effect, Error, UnknownName};
pub use frames::{Frame, Local};
pub use integers::Integers;
pub use marks::{DocumentId, PlacedMark};
pub use motion::{Move, Progress, StopReason};
pub use names::{CellName, Cells, Code, Global, Line, SourceFile, StateLabel, Symbols};
pub use operands::OperandMark;
pub use replay::{Replay, ReplayError};
pub use screen::{Color, Cursor, Screen, ScreenCell, ScreenSize, Style};
pub use settings::Settings;
pub use step::{HostCallDetails, MarkedOperand, Moment, Operand, Status, Step};
pub use variable::Variable;
