//! Finds the states that are only the blocks of one procedure, which is known as contification.
//!
//! Where jumps are tail calls, a procedure is an *entry* state and some *parts*, which nothing
//! calls but tail calls from the same procedure. Judged call by call, a part with several callers
//! would not be inlined, nor would a cycle of parts. But they all run in one frame, so one copy of
//! each is enough, and the inliner takes a procedure whole.
//!
//! ```text
//! entry ─▶ outer ─▶ inner ─┐ ◀─┐         optimised code of      has
//!            ▲ │      │ └──────┘         entry                  all five states
//!            │ ▼      ▼                  outer                  outer, inner and step
//!            │ done  step                inner                  inner
//!            └────────┘
//! ```
//!
//! A run that has stopped goes on in whichever state it calls next, so each part can have optimised
//! code too. That code has only the parts that it dominates, since with the others two nested loops
//! would become one. If the part is the head of a loop, it has only the parts within that loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::direct_calls::direct_calls;
use crate::fast::flow::{Flow, StateId};

/// A procedure with more operations than this is left as separate states.
const MAX_OPERATIONS: usize = 2_500;

/// An entry with its parts.
pub struct Procedure {
    /// The entry comes first.
    pub states: Vec<StateId>,
    /// The number of operations in all of them.
    pub size: usize,
    /// For each of its states, the parts that it jumps to.
    jumps: FxHashMap<StateId, Vec<StateId>>,
}

/// The procedures of a program in which some part has more than one caller. Any other is a tree,
/// which is inlined just as well call by call.
#[derive(Default)]
pub struct Procedures {
    all: Vec<Procedure>,
    /// The position in `all` of each of their states.
    positions: FxHashMap<StateId, usize>,
}

impl Procedures {
    /// `call_sites` has the number of calls of each state from other states.
    pub fn find(flow: &Flow, call_sites: &[usize]) -> Self {
        let is_entry = entries(flow, call_sites);
        let mut procedures = Self::default();
        for entry in flow.state_ids().filter(|state| is_entry[state.index()]) {
            let states = reach([entry], |state| jumps_from(flow, &is_entry, state));
            let size = states.iter().map(|&state| flow.plain(state).size()).sum();
            let has_join = states[1..].iter().any(|part| call_sites[part.index()] > 1);
            if has_join && size <= MAX_OPERATIONS {
                let position = procedures.all.len();
                procedures.positions.extend(states.iter().map(|&state| (state, position)));
                let jumps = states
                    .iter()
                    .map(|&state| (state, jumps_from(flow, &is_entry, state)))
                    .collect();
                procedures.all.push(Procedure { states, size, jumps });
            }
        }
        procedures
    }

    /// The procedure that `state` is the entry or a part of.
    pub fn of(&self, state: StateId) -> Option<&Procedure> {
        Some(&self.all[*self.positions.get(&state)?])
    }
}

impl Procedure {
    /// Whether `state` is one of its states other than the entry.
    pub fn has_part(&self, state: StateId) -> bool {
        state != self.states[0] && self.jumps.contains_key(&state)
    }

    /// The states that lie on a cycle of jumps, or between two cycles.
    pub fn states_in_loops(&self) -> FxHashSet<StateId> {
        // Each round drops the states that nothing jumps to and those that jump nowhere.
        let mut remaining: FxHashSet<StateId> = self.states.iter().copied().collect();
        loop {
            let targets: FxHashSet<_> =
                remaining.iter().flat_map(|state| &self.jumps[state]).copied().collect();
            let goes_on =
                |state: &StateId| self.jumps[state].iter().any(|next| remaining.contains(next));
            let kept: FxHashSet<_> = remaining
                .iter()
                .copied()
                .filter(|it| targets.contains(it) && goes_on(it))
                .collect();
            if kept.len() == remaining.len() {
                return remaining;
            }
            remaining = kept;
        }
    }

    /// The parts that the optimised code of `root` is not to have.
    pub fn left_out_of(&self, root: StateId) -> FxHashSet<StateId> {
        if !self.has_part(root) {
            return FxHashSet::default();
        }
        let jumps_avoiding_root =
            |state| self.jumps[&state].iter().copied().filter(|&next| next != root).collect();
        let undominated: FxHashSet<_> =
            reach([self.states[0]], jumps_avoiding_root).into_iter().collect();

        let dominated = || self.states.iter().copied().filter(|state| !undominated.contains(state));
        let predecessors = |target| {
            dominated().filter(|state| self.jumps[state].contains(&target)).collect::<Vec<_>>()
        };
        let in_its_loop = reach(predecessors(root), predecessors);
        if in_its_loop.is_empty() {
            return undominated;
        }
        self.states.iter().copied().filter(|state| !in_its_loop.contains(state)).collect()
    }
}

/// For each state, whether it is an entry: nothing calls it, some call of it is not a tail call,
/// or two procedures jump to it.
fn entries(flow: &Flow, call_sites: &[usize]) -> Vec<bool> {
    let mut is_entry: Vec<bool> = call_sites.iter().map(|&count| count == 0).collect();
    for call in flow.plain_graphs().flat_map(direct_calls) {
        is_entry[call.callee.index()] |= !call.is_tail;
    }
    // Each entry claims the parts that it reaches. A part that is claimed twice becomes an entry,
    // and so do all that it reaches: that is a little strict, but settles in one pass.
    let mut claimed = vec![false; is_entry.len()];
    let mut shared = vec![false; is_entry.len()];
    for entry in flow.state_ids().filter(|state| is_entry[state.index()]) {
        let unshared = |state| {
            let mut parts = jumps_from(flow, &is_entry, state);
            parts.retain(|part| !shared[part.index()]);
            parts
        };
        for state in reach([entry], unshared) {
            shared[state.index()] = claimed[state.index()];
            claimed[state.index()] = true;
        }
    }
    // States that only call each other are claimed by none.
    (0..is_entry.len()).map(|state| is_entry[state] || shared[state] || !claimed[state]).collect()
}

/// The parts that `state` makes a tail call of.
fn jumps_from(flow: &Flow, is_entry: &[bool], state: StateId) -> Vec<StateId> {
    direct_calls(flow.plain(state))
        .map(|call| call.callee)
        .filter(|callee| !is_entry[callee.index()])
        .collect()
}

/// `first`, and then all that `next` leads to from them, each once.
fn reach(
    first: impl IntoIterator<Item = StateId>,
    next: impl Fn(StateId) -> Vec<StateId>,
) -> Vec<StateId> {
    let mut seen = FxHashSet::default();
    let mut reached: Vec<_> = first.into_iter().filter(|&state| seen.insert(state)).collect();
    let mut done = 0;
    while let Some(&state) = reached.get(done) {
        reached.extend(next(state).into_iter().filter(|&state| seen.insert(state)));
        done += 1;
    }
    reached
}
