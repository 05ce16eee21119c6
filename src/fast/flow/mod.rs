//! Kernel to flow graphs: one for each state, as written and optimised.

mod access;
mod code_map;
mod graph;
mod loops;
mod lower;
mod states;

pub use code_map::*;
pub use graph::*;
pub use loops::Loop;

use rustc_hash::FxHashMap;

use crate::kernel::{HostCall, Kernel, Layout, StateNumber};

/// A compiled program, ready for an engine.
pub struct Flow {
    pub layout: Layout,
    pub states: Vec<State>,
    /// The states that have code of their own. Any other number runs [`StateId::GENERAL`].
    pub by_number: FxHashMap<StateNumber, StateId>,
    pub code_map: CodeMap,
    pub host_calls: Vec<HostCall>,
}

/// The one expression with `a` fixed.
pub struct State {
    /// `None` for the start and the general copy.
    pub number: Option<StateNumber>,
    /// Does exactly what the kernel says, event by event.
    pub plain: Graph,
    /// Comes to the same MASS, stack and fuel wherever it can stop. In a huge program some states
    /// have none.
    pub optimised: Option<Graph>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct StateId(pub u32);

impl StateId {
    /// Evaluates `start`, calls that state and halts.
    pub const START: Self = Self(0);
    /// The copy in which `a` is a value.
    pub const GENERAL: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Flow {
    pub fn state(&self, id: StateId) -> &State {
        &self.states[id.index()]
    }

    fn is_too_large(&self) -> bool {
        self.code_map.points.len() > MAX_OPERATIONS
    }
}

/// The most operations of plain code. It keeps compiling within 2 GiB: a node that is a call takes
/// several.
pub const MAX_OPERATIONS: usize = 8_000_000;

/// `None` if the program has more than [`MAX_OPERATIONS`].
pub fn lower(kernel: &Kernel) -> Option<Flow> {
    Some(states::lower_all(kernel)).filter(|flow| !flow.is_too_large())
}
