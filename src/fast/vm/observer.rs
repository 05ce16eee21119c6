//! What a watched run sees.

use super::bytecode::Pc;
use crate::kernel::{Event, StateNumber};

/// An event, and just enough to find out the rest.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    pub event: Event,
    /// The plain instruction that caused it.
    pub pc: Pc,
    /// Of the state that it happened in. For a call, that is the callee.
    pub depth: u64,
    /// The value of `a`, if it happened in the general copy.
    pub general_state: StateNumber,
}

/// Is told each event just after it happens.
pub trait Observer {
    /// Only [`NoObserver`] says no, which compiles all watching away and lets optimised code run.
    const IS_OBSERVING: bool = true;

    /// Returns whether to go on.
    fn observe(&mut self, seen: Observation) -> bool;
}

impl<F: FnMut(Observation) -> bool> Observer for F {
    #[inline(always)]
    fn observe(&mut self, seen: Observation) -> bool {
        self(seen)
    }
}

pub struct NoObserver;

impl Observer for NoObserver {
    const IS_OBSERVING: bool = false;

    fn observe(&mut self, _: Observation) -> bool {
        true
    }
}
