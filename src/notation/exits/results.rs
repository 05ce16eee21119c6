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
use super::piece::{Label, Piece};
use super::survey::Routes;
use crate::kernel::{BinaryOp, Node, NodeId};
use crate::notation::draft::{Draft, ExitKind, Group, LocalIndex, Number, StateIndex, StateKind};
use crate::notation::report::Attempt;

/// The result of `state`, if it is a `do` that has one.
pub fn result_of(draft: &Draft, state: StateIndex) -> Option<LocalIndex> {
    match (draft.tables[state].kind, draft.tables[state].group) {
        (StateKind::Do, Group::Do(id)) => draft.tables.signatures[&id].result,
        _ => None,
    }
}

/// A call of a state with a result, which has the form `early | call & 0 | R(result)`. The
/// `early` part is there only if some arguments must wait in temporaries; see `expand/calls.rs`.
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

/// How the states with results hand them over.
pub struct Results {
    /// The steps of each `return` that is a tail call, by its node. Every step yields 0.
    tail_calls: FxHashMap<NodeId, Vec<NodeId>>,
}

impl Results {
    /// Finds the tail calls, and lets the states at both ends of each use the cell `returned`.
    pub fn share(maker: &mut Maker, routes: &Routes) -> Self {
        let calls = calls_for_results(maker.draft);
        let mut tail_calls = FxHashMap::default();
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
        Self { tail_calls }
    }

    /// The steps that set the result of `state` for the `return` at `exit`, which may have a `value`.
    pub fn at_return(
        &mut self,
        maker: &mut Maker,
        state: StateIndex,
        exit: NodeId,
        value: Option<NodeId>,
    ) -> Attempt<Vec<NodeId>> {
        if let Some(steps) = self.tail_calls.remove(&exit) {
            return Ok(steps);
        }
        match value {
            Some(value) if maker.draft.tables.returns_in.contains_key(&state) => {
                Ok(vec![maker.write(Register::Returned, value)?])
            }
            // The node that has held the place of the `return` writes the state's own result.
            Some(_) => Ok(vec![exit]),
            None => Ok(hand_over(maker, state)?.into_iter().collect()),
        }
    }

    /// The way from the last expression of the `do` that is `state` to `end`.
    pub fn at_end(maker: &mut Maker, state: StateIndex, end: Label) -> Attempt<Piece> {
        Ok(hand_over(maker, state)?.map_or(Piece::jump(end), |step| Piece::statement(step, end)))
    }
}

/// `W(returned, R(result))`, if `state` uses that cell.
fn hand_over(maker: &mut Maker, state: StateIndex) -> Attempt<Option<NodeId>> {
    let is_shared = maker.draft.tables.returns_in.contains_key(&state);
    let Some(result) = result_of(maker.draft, state).filter(|_| is_shared) else { return Ok(None) };
    let value = maker.read_local(result)?;
    maker.write(Register::Returned, value).map(Some)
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
