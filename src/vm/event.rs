//! What a watched run sees.

use super::bytecode::Pc;
use crate::kernel::{Address, StateNumber};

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

/// An event, and just enough to find out the rest.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub event: Event,
    /// The plain instruction that caused it.
    pub pc: Pc,
    /// Of the state that it happened in. For a call, that is the callee.
    pub depth: u64,
    /// The value of `a`, if it happened in the general copy.
    pub general_state: StateNumber,
}

/// Is told each event just after it happens.
pub trait Watcher {
    /// Only [`Unwatched`] says no, which compiles all watching away and lets optimised code run.
    const IS_WATCHING: bool = true;

    /// Returns whether to go on.
    fn see(&mut self, seen: Seen) -> bool;
}

impl<F: FnMut(Seen) -> bool> Watcher for F {
    #[inline(always)]
    fn see(&mut self, seen: Seen) -> bool {
        self(seen)
    }
}

pub struct Unwatched;

impl Watcher for Unwatched {
    const IS_WATCHING: bool = false;

    fn see(&mut self, _: Seen) -> bool {
        true
    }
}
