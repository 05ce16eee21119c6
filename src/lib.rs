//! MASS.
mod host;
pub use host::{Host, MemoryHost, Question, Stream, Suspend};
