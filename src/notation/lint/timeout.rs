//! `key(due - time())`. A negative timeout means no limit, so this waits for ever once it is late.

use super::context::{Warning, warn};
use crate::kernel::{BinaryOp, HostFunction, Node, NodeId, Tree, UnaryOp};
use crate::notation::draft::Number;

/// Looks at the node of a call of `key`.
pub fn check_timeout(tree: &Tree<Number>, call: NodeId) -> Option<Warning> {
    let timeout = tree[call].operands().next()?;
    if !falls_with_time(tree, timeout) {
        return None;
    }
    warn(
        "once it is late this timeout is negative, and `key` then waits for ever",
        "keep it from falling below 0: `key(max(0, due - time()))`",
    )
}

/// A part of a sum.
struct Term {
    node: NodeId,
    is_subtracted: bool,
}

/// Whether `time()` is subtracted in `sum`, perhaps after it has been scaled.
fn falls_with_time(tree: &Tree<Number>, sum: NodeId) -> bool {
    let mut terms = vec![Term { node: sum, is_subtracted: false }];
    while let Some(Term { node, is_subtracted }) = terms.pop() {
        let same = |node| Term { node, is_subtracted };
        let opposite = |node| Term { node, is_subtracted: !is_subtracted };
        match tree[node] {
            Node::Host(ref call, _) if call.function == HostFunction::Time && is_subtracted => {
                return true;
            }
            Node::Binary(BinaryOp::Add, left, right) => terms.extend([same(left), same(right)]),
            Node::Binary(BinaryOp::Sub, left, right) => terms.extend([same(left), opposite(right)]),
            Node::Binary(BinaryOp::Mul | BinaryOp::Div, left, factor)
                if tree.number(factor).is_some() =>
            {
                terms.push(same(left));
            }
            Node::Unary(UnaryOp::Negate, operand) => terms.push(opposite(operand)),
            _ => {}
        }
    }
    false
}
