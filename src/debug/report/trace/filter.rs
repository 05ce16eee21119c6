//! Which events a trace shows.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::entry::EventKind;
use crate::kernel::{Event, StateNumber};

/// An event is shown if it passes every test. An empty collection is no test.
pub struct Filter {
    /// The first step to show.
    pub from: u64,
    pub kinds: Vec<EventKind>,
    pub states: FxHashSet<StateNumber>,
    /// Only writes to these addresses pass.
    pub cells: Vec<Range<u32>>,
}

impl Filter {
    /// Whether to show a step that happened in `state`.
    #[inline]
    pub fn admits_step(&self, step: u64, event: Event, state: Option<StateNumber>) -> bool {
        step >= self.from
            && self.admits_kind(EventKind::of(event))
            && self.admits_cell_of(event)
            && self.admits_state(state)
    }

    /// Whether any operand can pass.
    pub fn admits_operands(&self) -> bool {
        self.admits_kind(EventKind::Operand) && self.cells.is_empty()
    }

    /// Whether to show the operands that `state` evaluates after `step`.
    pub fn admits_operands_after(&self, step: u64, state: Option<StateNumber>) -> bool {
        step >= self.from && self.admits_operands() && self.admits_state(state)
    }

    fn admits_kind(&self, kind: EventKind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    fn admits_state(&self, state: Option<StateNumber>) -> bool {
        self.states.is_empty() || state.is_some_and(|state| self.states.contains(&state))
    }

    fn admits_cell_of(&self, event: Event) -> bool {
        match event {
            _ if self.cells.is_empty() => true,
            Event::Write { address, .. } => {
                self.cells.iter().any(|range| range.contains(&address.0))
            }
            _ => false,
        }
    }
}
