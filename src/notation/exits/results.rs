//! Makes `return g(x)` a tail call in a state with a result.
//!
//! To copy the result of `g` to its own, the state would have to wait for `g`. So both hand their
//! results over in one cell, `returned`, as processors do in a register, and the callers of either
//! read it there:
//!
//! ```text
//! do half(n) -> r { r = n / 2; }
//! do step(m) -> s { return half(m + 1); }
//!
//! half:     W(r, R(n) / 2) || W(returned, R(r))
//! step:     (W(n, R(m) + 1) || W(r, 0) || f(half)) & 0
//! step(7):  (W(m, 7) || W(s, 0) || f(step)) & 0 | R(returned)
//! ```
//!
//! Each keeps its own result as a local until it ends, so the states share nothing while they run.

use rustc_hash::{FxHashMap, FxHashSet};

use super::maker::{Maker, Register};
use super::survey::Routes;
use crate::kernel::{BinaryOp, Node, NodeId};
use crate::notation::draft::{Draft, ExitKind, Group, LocalIndex, Number, StateIndex, StateKind};

/// The result of `state`, if it is a `do` that has one.
pub fn result_of(draft: &Draft, state: StateIndex) -> Option<LocalIndex> {
    match (draft.tables[state].kind, draft.tables[state].group) {
        (StateKind::Do, Group::Do(id)) => draft.tables.signatures[&id].result,
        _ => None,
    }
}

/// A call of a state with a result, which has the form `early | call & 0 | R(result)`.
#[derive(Clone, Copy)]
struct CallForResult {
    callee: StateIndex,
    /// The `f`.
    call: NodeId,
    /// All but the read of the result.
    work: NodeId,
    /// The address in that read.
    address: NodeId,
}

/// The steps of each `return` that is a tail call, by its node. Every step yields 0.
pub type TailCalls = FxHashMap<NodeId, Vec<NodeId>>;

/// Finds those tail calls, and lets the states at both ends of each use the cell `returned`.
pub fn share_results(maker: &mut Maker, routes: &Routes) -> TailCalls {
    let calls = calls_for_results(maker.draft);
    let mut tail_calls = TailCalls::default();
    let mut sharing = FxHashSet::default();
    for exit in routes.exits.values() {
        let ExitKind::Return(Some(value)) = exit.kind else { continue };
        let Some(state) = exit.state.filter(|&it| result_of(maker.draft, it).is_some()) else {
            continue;
        };
        let (early, whole) = match maker.draft.tree[value] {
            Node::Binary(BinaryOp::Or, early, whole)
                if !calls.contains_key(&value) && maker.draft.tree.yields_zero(early) =>
            {
                (Some(early), whole)
            }
            _ => (None, value),
        };
        let Some(call) = calls.get(&whole) else { continue };
        tail_calls.insert(exit.node, early.into_iter().chain([call.work]).collect());
        maker.draft.tables.whole_calls.insert(call.call, call.work);
        sharing.extend([state, call.callee]);
    }

    for call in calls.values().filter(|call| sharing.contains(&call.callee)) {
        let returned = maker.cell(Register::Returned);
        maker.draft.tree.set_number(call.address, Number::Local(returned));
    }
    for state in sharing {
        let returned = maker.cell(Register::Returned);
        maker.draft.tables.returns_in.insert(state, returned);
    }
    tail_calls
}

/// Every such call, by the node for the whole of it.
fn calls_for_results(draft: &Draft) -> FxHashMap<NodeId, CallForResult> {
    let tree = &draft.tree;
    let mut calls = FxHashMap::default();
    for (&call, &whole) in &draft.tables.whole_calls {
        if let Node::Call(number) = tree[call]
            && let Some(Number::State(callee)) = tree.number(number)
            && let Node::Binary(BinaryOp::Or, work, result) = tree[whole]
            && let Node::Read(address) = tree[result]
        {
            calls.insert(whole, CallForResult { callee, call, work, address });
        }
    }
    calls
}
