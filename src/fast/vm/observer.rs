//! What an observed run reports.

use super::instruction::Pc;
use crate::fast::flow::CallSiteId;
use crate::kernel::{Event, HostFunction, StateNumber};

/// An event, with just enough about it to look up the rest.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "some fields are for the debugger"))]
pub struct Observation {
    /// What happened.
    pub event: Event,
    /// The instruction that caused it, which is always in plain code.
    pub pc: Pc,
    /// The depth of the state that it happened in. For a call, that is the depth of the callee.
    pub depth: u64,
    /// The value of `a`. It means something only if the event happened in the general copy.
    pub general_state: StateNumber,
    /// For a return, the call that it goes back to. `None` for every other event.
    pub returns_to: Option<CallSiteId>,
}

/// An observer is told of each event just after it happens.
pub trait Observer {
    /// Only [`NoObserver`] says no, which compiles all observing away and lets optimised code run.
    const IS_OBSERVING: bool = true;

    /// Takes note of an event, and returns whether the run is to go on.
    fn observe(&mut self, observation: Observation) -> bool;

    /// Gives the details of an [`Event::Host`], just before it is observed.
    ///
    /// For a function that takes a format, `arguments` are the values after the format and `text`
    /// is the format filled with them. For any other function, `text` is empty.
    #[inline(always)]
    fn host_call(&mut self, _function: HostFunction, _arguments: &[i64], _text: &[u8]) {}
}

impl<F: FnMut(Observation) -> bool> Observer for F {
    #[inline(always)]
    fn observe(&mut self, observation: Observation) -> bool {
        self(observation)
    }
}

/// The observer of a run that nobody watches.
pub struct NoObserver;

impl Observer for NoObserver {
    const IS_OBSERVING: bool = false;

    fn observe(&mut self, _: Observation) -> bool {
        true
    }
}
