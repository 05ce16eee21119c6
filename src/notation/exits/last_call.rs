//! Makes `return g(x)` a tail call in a state without a result.
//!
//! Such a call hands its truth on, and an expression has only one place where it can: its very end.
//! In `p && f(g) || f(h)` a false `g` would go on to `h`. So each `return` only sets the parameters
//! and goes to the end, where one `f` serves them all:
//!
//! ```text
//! do pick(p) { if (p) { return g(1); } h(2) }
//!
//! (R(p) && !(W(x, 1) || W(callee, g)) || W(y, 2) || W(callee, h)) & 0 || f(R(callee))
//! ```
//!
//! If all call the same state, the `f` names it and there is no cell.

use super::maker::{Maker, Register};
use super::piece::{ENDS, Label, Piece};
use crate::kernel::{Node, NodeId};
use crate::notation::draft::{Draft, Number, StateIndex, StateKind};
use crate::notation::report::Attempt;

/// The calls of one `do` that are made at its end.
pub struct LastCalls {
    count: usize,
    /// The calls, and the chains that they end.
    pub around_calls: Vec<NodeId>,
    /// The first of them.
    first: NodeId,
    /// What they call, unless one has a computed number. If all call the same, it is here once.
    callees: Option<Vec<Number>>,
}

impl LastCalls {
    /// The calls of the `do` that is `state`, if any of the `returned` values ends in one.
    pub fn find(draft: &Draft, state: StateIndex, returned: &[NodeId]) -> Option<Self> {
        let mut paths: Vec<_> = returned.iter().filter_map(|&it| path_to_call(draft, it)).collect();
        let first = *paths.first()?.last()?;
        paths.extend(draft.tables[state].body.and_then(|body| path_to_call(draft, body)));

        let calls: Vec<_> = paths.iter().filter_map(|path| path.last().copied()).collect();
        let callee = |&call: &NodeId| match draft.tree[operand(draft, call)] {
            Node::State => Some(Number::State(state)),
            Node::Number(number) => Some(number),
            _ => None,
        };
        let mut callees: Option<Vec<_>> = calls.iter().map(callee).collect();
        if let Some(callees) = &mut callees {
            callees.dedup();
        }
        Some(Self { count: calls.len(), around_calls: paths.concat(), first, callees })
    }

    fn has_one_callee(&self) -> bool {
        self.callees.as_ref().is_some_and(|callees| callees.len() == 1)
    }

    /// What takes the place of `call`, which is one of these.
    pub fn postpone(&self, maker: &mut Maker, call: NodeId) -> Attempt<Piece> {
        if self.has_one_callee() {
            return Ok(Piece::jump(Label::LAST_CALL));
        }
        let choice = maker.write(Register::Callee, operand(maker.draft, call))?;
        Ok(Piece::statement(choice, Label::LAST_CALL))
    }

    /// The call at the end.
    pub fn make(self, maker: &mut Maker) -> Attempt<Piece> {
        if self.count == 1 {
            maker.at = self.first;
        }
        let callee = if self.has_one_callee() {
            operand(maker.draft, self.first)
        } else {
            maker.read(Register::Callee)?
        };
        let call = maker.node(Node::Call(callee))?;
        if let Some(callees) = self.callees {
            maker.draft.tables.possible_callees.insert(call, callees);
        }
        Piece::plain(maker, call, ENDS)
    }
}

/// The nodes from `node` to the `f` whose truth it ends in. An inner state is left where it is
/// called, since it shares the locals there.
fn path_to_call(draft: &Draft, mut node: NodeId) -> Option<Vec<NodeId>> {
    let mut path = vec![node];
    while let Node::Logic(_, operands) = &draft.tree[node] {
        node = *operands.last()?;
        path.push(node);
    }
    let Node::Call(callee) = draft.tree[node] else { return None };
    match draft.tree.number(callee) {
        Some(Number::State(state)) if draft.tables[state].kind != StateKind::Do => None,
        _ => Some(path),
    }
}

fn operand(draft: &Draft, call: NodeId) -> NodeId {
    draft.tree[call].operands().next().expect("`f` has an operand")
}
