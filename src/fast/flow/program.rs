//! The flow graphs of a whole program.

use rustc_hash::FxHashMap;

use super::code_map::{CodeMap, StateId};
use super::graph::Graph;
use crate::kernel::{FixedStates, HostCall, Layout, StateNumber};

/// The most operations that the plain code of a program may have. It keeps compiling within 2 GiB,
/// which the limit on nodes does not, since a call takes several operations.
pub const MAX_OPERATIONS: usize = 8_000_000;

/// A program as plain flow graphs, from which all of its other code is made.
pub struct Flow {
    pub layout: Layout,
    /// A [`StateId`] is an index into these.
    pub states: Vec<State>,
    /// The numbers that have code of their own.
    pub fixed_states: FixedStates,
    /// The code of each of those numbers. Any other number runs [`StateId::GENERAL`].
    pub by_number: FxHashMap<StateNumber, StateId>,
    pub code_map: CodeMap,
    /// A [`HostCallId`](super::op::HostCallId) is an index into these.
    pub host_calls: Vec<HostCall>,
}

/// The one expression, compiled for one value of `a`.
pub struct State {
    /// The value of `a`. The start and the general copy have no number.
    pub number: Option<StateNumber>,
    /// This does exactly what the kernel says, event by event.
    pub plain: Graph,
}

impl Flow {
    pub fn state_ids(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len() as u32).map(StateId)
    }

    pub fn state(&self, id: StateId) -> &State {
        &self.states[id.index()]
    }

    /// Whether it has more than [`MAX_OPERATIONS`]. Lowering then gives up.
    pub(super) fn is_too_large(&self) -> bool {
        self.code_map.points.len() > MAX_OPERATIONS
    }
}
