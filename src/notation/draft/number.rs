//! The numbers of a draft, and what can be seen of a node's value before they are known.

use super::ids::{CellIndex, KeepIndex, LocalIndex, StateIndex};
use crate::kernel::{BinaryOp, Logic, Node, NodeId, Tree, UnaryOp};
use crate::notation::items::{FieldId, RecordId};
use crate::source::Span;

/// How many levels of `||` are searched for a proof that a node yields 0.
const GLANCE_DEPTH: usize = 3;

/// What stands in a draft where the kernel has a number. The layout gives each its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// A number that is known already.
    Literal(i64),
    /// The address of a local.
    Local(LocalIndex),
    /// The number of a state.
    State(StateIndex),
    /// The address of a cell, an array or a string.
    Address(CellIndex),
    /// The number of elements in an array.
    Length(CellIndex),
    /// The same for a field that is an array.
    FieldLength(FieldId),
    /// The number of cells in a record.
    Size(RecordId),
    /// The number of cells before a field, in its record.
    Offset(FieldId),
    /// The first address of a `keep` that the program wrote.
    KeptFrom(KeepIndex),
    /// The number of cells of such a `keep`.
    KeptCount(KeepIndex),
}

/// Something that must be known before the program runs, such as the length of an array.
#[derive(Clone, Copy, Debug)]
pub enum Constant {
    /// It took no expression, as when an array has the length of its first values.
    Known(i64),
    /// The layout will evaluate `node`, or report at `span` that it cannot.
    Expression { node: NodeId, span: Span },
    /// Its expression has an error, which has been reported.
    Invalid,
}

impl Constant {
    /// Its node, if it is an expression.
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Expression { node, .. } => Some(node),
            Self::Known(_) | Self::Invalid => None,
        }
    }

    /// Where it is written, if it is an expression.
    pub fn span(self) -> Span {
        match self {
            Self::Expression { span, .. } => span,
            Self::Known(_) | Self::Invalid => Span::NOWHERE,
        }
    }
}

impl Tree<Number> {
    /// Whether `node` is written as the number `value`.
    pub fn is_literal(&self, node: NodeId, value: i64) -> bool {
        self.number(node) == Some(Number::Literal(value))
    }

    /// Whether a glance shows that `node` always yields 0.
    pub fn yields_zero(&self, node: NodeId) -> bool {
        self.yields_zero_within(node, GLANCE_DEPTH)
    }

    /// Whether a glance shows that `node` always yields 0 or 1.
    pub fn yields_truth(&self, node: NodeId) -> bool {
        match self[node] {
            Node::Logic(..) | Node::Call(_) | Node::Unary(UnaryOp::Not, _) => true,
            Node::Binary(op, ..) if op.compares() => true,
            _ => self.is_literal(node, 1) || self.yields_zero(node),
        }
    }

    fn yields_zero_within(&self, node: NodeId, depth: usize) -> bool {
        match &self[node] {
            Node::Number(number) => *number == Number::Literal(0),
            Node::Write(..) => true,
            Node::Host(call, _) => call.function.yields_zero(),
            Node::Binary(BinaryOp::And, _, mask) => self.yields_zero_within(*mask, 0),
            // In a block it is the last operand that is likely to yield something else.
            Node::Logic(Logic::Or, operands) if depth > 0 => {
                operands.iter().rev().all(|&operand| self.yields_zero_within(operand, depth - 1))
            }
            _ => false,
        }
    }
}
