//! The steps of a run: what an engine can be seen to do.

use super::numbers::{Address, StateNumber};

/// One step of the kernel, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// `f` pushed a frame and entered this state.
    Call(StateNumber),
    /// `f` entered this state in place of the running one.
    Tail(StateNumber),
    /// The caller gets this truth. A chain of tail calls returns once.
    Return(bool),
    /// `W` set a cell, or `keep` restored one.
    Write {
        /// The cell.
        address: Address,
        /// Its value before.
        old: i64,
        /// Its value now.
        new: i64,
    },
    /// A host call was made.
    Host {
        /// Its name in the language, such as `print`.
        name: &'static str,
        /// What it yielded.
        value: i64,
    },
}
