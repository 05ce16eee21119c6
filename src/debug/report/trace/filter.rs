//! Which events a trace shows.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::entry::EventKind;
use crate::debug::dialect::Author;
use crate::kernel::{Event, StateNumber};

/// An event is shown if it passes every test. An empty collection is no test.
pub struct Filter {
    /// The first step to show.
    pub from: u64,
    pub kinds: Vec<EventKind>,
    pub states: FxHashSet<StateNumber>,
    /// Only writes to these addresses pass.
    pub cells: Vec<Range<u32>>,
    /// In C, so do writes to these variables and to their parts.
    pub variables: Vec<String>,
    /// Whether the steps of C's library and of its translator pass without being asked for.
    pub all_authors: bool,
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

    /// Whether to show such a step if it is the doing of `author`. A step of the library has to be
    /// asked for: by its state, by what it writes, or as a host call.
    #[inline]
    pub fn admits_author(&self, author: Author, event: Event) -> bool {
        match author {
            Author::Program => true,
            _ if self.all_authors => true,
            Author::Library => {
                let is_host_call = matches!(event, Event::Host { .. }) && !self.kinds.is_empty();
                is_host_call || !self.states.is_empty() || self.wants_only_writes()
            }
            Author::Translator => false,
        }
    }

    /// Whether to show such a step, once it is known which variable it wrote.
    pub fn admits_variable(&self, event: Event, name: Option<&str>) -> bool {
        let is_part_of = |variable: &String| {
            let rest = name.and_then(|name| name.strip_prefix(variable));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        self.variables.is_empty()
            || self.variables.iter().any(is_part_of)
            || self.has_cell_of(event)
    }

    /// Whether any operand can pass.
    pub fn admits_operands(&self) -> bool {
        self.admits_kind(EventKind::Operand) && !self.wants_only_writes()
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
        let may_write_variable = !self.variables.is_empty() && matches!(event, Event::Write { .. });
        !self.wants_only_writes() || may_write_variable || self.has_cell_of(event)
    }

    fn wants_only_writes(&self) -> bool {
        !self.cells.is_empty() || !self.variables.is_empty()
    }

    fn has_cell_of(&self, event: Event) -> bool {
        let Event::Write { address, .. } = event else { return false };
        self.cells.iter().any(|range| range.contains(&address.0))
    }
}
