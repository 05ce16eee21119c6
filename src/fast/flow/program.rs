//! The flow graphs of a whole program, each of which is made when it is first needed.
//!
//! A program that might be over a limit is lowered at once instead, since that is the only way to
//! find out. Code that no guard protects is part of every state, and so is lowered once for each.
//! When that exceeds a budget, lowering starts again with fewer states, and the rest share the
//! general copy.

use std::mem;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::code_map::{CodeMap, StateId};
use super::estimate::Extremes;
use super::graph::Graph;
use super::lower::{Copies, Tables, lower_state};
use crate::kernel::{
    FixedStates, Folder, GuardIndexes, HostCall, Kernel, Layout, Running, StateNumber,
};

/// The most operations that may be made for nodes that another state has code for too.
const MAX_COPIES: usize = 1_000_000;
/// Folding may visit this many nodes, and [`VISITS_PER_NODE`] more for each node of the program.
const FREE_VISITS: usize = 4_000_000;
const VISITS_PER_NODE: usize = 16;

/// A program as plain flow graphs, from which all of its other code is made. Any thread may add a
/// graph, which then never changes or moves.
pub struct Flow {
    kernel: Arc<Kernel>,
    pub layout: Layout,
    /// A [`StateId`] is an index into these.
    pub states: Vec<State>,
    /// The numbers that have code of their own.
    pub fixed_states: FixedStates,
    /// The code of each of those numbers. Any other number runs [`StateId::GENERAL`].
    pub by_number: FxHashMap<StateNumber, StateId>,
    pub code_map: CodeMap,
    /// A [`HostCallId`](super::op::HostCallId) is an index into these.
    pub host_calls: boxcar::Vec<HostCall>,
    /// These hold for the graphs that have not been made yet, too.
    pub extremes: Extremes,
    /// What folding one state leaves for the next.
    guard_indexes: Mutex<GuardIndexes>,
}

/// The one expression, compiled for one value of `a`.
pub struct State {
    /// The value of `a`. The general copy has no number, and nor has the start, which is the code
    /// that makes a run's first call.
    pub number: Option<StateNumber>,
    plain: OnceLock<Graph>,
}

/// The budget for copies, or for folding, ran out after this many fixed states.
struct OverBudget {
    affordable_states: usize,
}

impl Flow {
    /// The flow of a program, unless it has more than [`MAX_OPERATIONS`](super::MAX_OPERATIONS).
    pub fn new(kernel: Arc<Kernel>) -> Option<Self> {
        let mut fixed_states = FixedStates::mentioned_in(&kernel);
        if let Some(extremes) = Extremes::estimate(&kernel, fixed_states.numbers.len()) {
            return Some(Self { extremes, ..Self::without_graphs(kernel, fixed_states) });
        }
        loop {
            let flow = Self::without_graphs(kernel.clone(), fixed_states.clone());
            match flow.lower_all() {
                Ok(_) if flow.code_map.is_too_large() => return None,
                Ok(extremes) => return Some(Self { extremes, ..flow }),
                Err(OverBudget { affordable_states }) => {
                    fixed_states.numbers.truncate(affordable_states);
                    fixed_states.others = Running::Any;
                }
            }
        }
    }

    pub fn state_ids(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len() as u32).map(StateId)
    }

    pub fn state(&self, id: StateId) -> &State {
        &self.states[id.index()]
    }

    /// The graph that does exactly what the kernel says for a state, event by event.
    pub fn plain(&self, id: StateId) -> &Graph {
        self.state(id).plain.get_or_init(|| {
            let mut indexes = self.guard_indexes.lock().unwrap_or_else(PoisonError::into_inner);
            let mut folder = Folder::new(&self.kernel.tree, Running::Any);
            mem::swap(&mut folder.guard_indexes, &mut indexes);
            let graph = self.lower(id, &mut folder, None);
            *indexes = folder.guard_indexes;
            graph
        })
    }

    /// The plain graph of every state.
    pub fn plain_graphs(&self) -> impl Iterator<Item = &Graph> {
        self.state_ids().map(|id| self.plain(id))
    }

    /// Whether the plain graph of a state has been made.
    #[cfg(test)]
    pub fn is_lowered(&self, id: StateId) -> bool {
        self.state(id).plain.get().is_some()
    }

    fn without_graphs(kernel: Arc<Kernel>, fixed_states: FixedStates) -> Self {
        // The start and the general copy come first, as their ids say.
        let numbers = fixed_states.numbers.iter().copied();
        let ids = (StateId::GENERAL.0 + 1..).map(StateId);
        let states = [None, None].into_iter().chain(numbers.clone().map(Some));
        Self {
            layout: kernel.layout,
            states: states.map(|number| State { number, plain: OnceLock::new() }).collect(),
            by_number: numbers.zip(ids).collect(),
            kernel,
            fixed_states,
            code_map: CodeMap::default(),
            host_calls: boxcar::Vec::new(),
            extremes: Extremes::default(),
            guard_indexes: Mutex::default(),
        }
    }

    /// Makes every graph. Only the first attempt is held to the budget, since the second has just
    /// the states that fitted in it.
    fn lower_all(&self) -> Result<Extremes, OverBudget> {
        let tree = &self.kernel.tree;
        let max_visits = FREE_VISITS + VISITS_PER_NODE * tree.size();
        let is_first_attempt = self.fixed_states.others == Running::Unmentioned;
        let mut folder = Folder::new(tree, Running::Any);
        let mut copies = Copies::new(tree);
        let mut extremes = Extremes::default();
        let mut affordable_states = 0;
        for id in self.state_ids() {
            let state = self.state(id);
            let lower = || self.lower(id, &mut folder, Some(&mut copies));
            extremes.include(state.plain.get_or_init(lower));
            if is_first_attempt && state.number.is_some() {
                if folder.work > max_visits || copies.count > MAX_COPIES {
                    return Err(OverBudget { affordable_states });
                }
                affordable_states += 1;
            }
        }
        Ok(extremes)
    }

    fn lower<'k>(
        &'k self,
        id: StateId,
        folder: &mut Folder<'k>,
        copies: Option<&mut Copies>,
    ) -> Graph {
        let number = self.state(id).number;
        folder.assume(match number {
            Some(number) => Running::State(number),
            None if id == StateId::START => Running::Any,
            None => self.fixed_states.others,
        });
        let Self { kernel, by_number, code_map, host_calls, .. } = self;
        lower_state(Tables { kernel, by_number, code_map, host_calls }, id, number, folder, copies)
    }
}
