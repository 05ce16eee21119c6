//! The calls whose callees are known at compile time.

use crate::fast::flow::{Callee, Flow, Graph, PointId, StateId, Terminator};

/// A call whose callee is known at compile time.
pub struct DirectCall {
    pub callee: StateId,
    pub point: PointId,
    pub is_tail: bool,
    /// The truth that a tail call forces on its caller's result.
    pub forced: Option<bool>,
}

impl DirectCall {
    /// Whether this call in `caller` starts the next round of a loop.
    pub fn repeats(&self, caller: StateId) -> bool {
        self.is_tail && self.callee == caller
    }
}

pub fn direct_calls(graph: &Graph) -> impl Iterator<Item = DirectCall> {
    graph.blocks.iter().filter_map(|block| {
        let point = block.terminator_origin.point;
        match block.terminator {
            Terminator::Call { callee: Callee::State(callee), .. } => {
                Some(DirectCall { callee, point, is_tail: false, forced: None })
            }
            Terminator::Tail { callee: Callee::State(callee), forced } => {
                Some(DirectCall { callee, point, is_tail: true, forced })
            }
            _ => None,
        }
    })
}

/// Whether `state` makes a tail call of itself.
pub fn is_loop(flow: &Flow, state: StateId) -> bool {
    direct_calls(flow.plain(state)).any(|call| call.repeats(state))
}

/// How many call sites each state has, not counting those by which a loop repeats.
pub fn count_call_sites(flow: &Flow) -> Vec<usize> {
    let mut counts = vec![0; flow.states.len()];
    for caller in flow.state_ids() {
        for call in direct_calls(flow.plain(caller)) {
            if !call.repeats(caller) {
                counts[call.callee.index()] += 1;
            }
        }
    }
    counts
}
