//! The world outside the machine. Given a host's answers, a run is deterministic.

#[cfg(feature = "debug")]
pub(crate) mod exit_status;
mod format;
mod interface;
pub(crate) mod keys;
mod memory;
#[cfg(feature = "debug")]
pub(crate) mod recording;
mod runtime;
#[cfg(feature = "debug")]
mod shutdown;

pub use interface::{Host, Question, Stream, Suspend};
pub use memory::MemoryHost;
pub(crate) use runtime::{Interruption, Runtime};
#[cfg(feature = "debug")]
pub(crate) use shutdown::Shutdown;
