//! A piece of rewritten code, and where control goes after it.
//!
//! A label names a point that control may go to, as in assembly language. A piece is an expression
//! with a label for each truth. `x < 9 || put(33)` may be a piece that goes to the end of the state
//! if it is true, and to the next statement if it is false.

use super::maker::Maker;
use crate::kernel::{Logic, Node, NodeId, UnaryOp};
use crate::notation::draft::Number;
use crate::notation::report::Attempt;

/// A point in the body of a state. A label that is made later is nearer, and compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(pub i64);

impl Label {
    /// The state is over, and false.
    pub const FALSE: Self = Self(0);
    /// The state is over, and true.
    pub const TRUE: Self = Self(1);
    /// The call with which the state ends.
    pub const LAST_CALL: Self = Self(2);

    /// A label that no piece goes to yet.
    pub fn new(maker: &mut Maker) -> Self {
        maker.labels += 1;
        Self(Self::LAST_CALL.0 + maker.labels)
    }
}

/// Where to go if a node is false, and if it is true.
pub type Targets = [Label; 2];

/// The targets of a whole body.
pub const ENDS: Targets = [Label::FALSE, Label::TRUE];

/// An expression of which only the truth matters.
pub enum Code {
    /// It does nothing.
    Constant(bool),
    Node(NodeId),
    /// A chain that may yet grow at its front. It stands for the same text as `like`.
    Chain {
        logic: Logic,
        last_first: Vec<NodeId>,
        like: NodeId,
    },
}

impl Code {
    pub fn into_node(self, maker: &mut Maker) -> Attempt<NodeId> {
        match self {
            Self::Constant(truth) => maker.literal(truth.into()),
            Self::Node(node) => Ok(node),
            Self::Chain { logic, mut last_first, like } => {
                last_first.reverse();
                maker.node_like(like, Node::Logic(logic, last_first.into()))
            }
        }
    }

    /// The code with the opposite truth. Of `!(!x && y)` and `x || !y` it is the one with fewer `!`.
    fn negated(self, maker: &mut Maker) -> Attempt<Self> {
        let is_negated =
            |node: &&NodeId| matches!(maker.draft.tree[**node], Node::Unary(UnaryOp::Not, _));
        match self {
            Self::Constant(truth) => Ok(Self::Constant(!truth)),
            Self::Chain { logic, last_first, like }
                if 2 * last_first.iter().filter(is_negated).count() >= last_first.len() =>
            {
                let logic = if logic == Logic::And { Logic::Or } else { Logic::And };
                let last_first =
                    last_first.into_iter().map(|node| maker.not(node)).collect::<Attempt<_>>()?;
                Ok(Self::Chain { logic, last_first, like })
            }
            other => {
                let node = other.into_node(maker)?;
                maker.not(node).map(Self::Node)
            }
        }
    }

    /// `first && self`, or `first || self`.
    pub fn after(self, first: NodeId, logic: Logic, maker: &mut Maker) -> Attempt<Self> {
        let mut last_first = match self {
            Self::Constant(truth) if truth != logic.deciding_truth() => {
                return Ok(Self::Node(first));
            }
            Self::Chain { logic: own, last_first, .. } if own == logic => last_first,
            other => vec![other.into_node(maker)?],
        };
        last_first.push(first);
        Ok(Self::Chain { logic, last_first, like: maker.at })
    }
}

/// Code, and where control goes after it.
pub struct Piece {
    pub code: Code,
    /// The label for each truth, false first. A truth that the code never has has none.
    pub labels: [Option<Label>; 2],
    /// More labels for which the code is true. It leaves the one that it means in the cell `jump`,
    /// which otherwise holds 0. If there are any, false can only mean [`Label::FALSE`].
    pub flagged: Vec<Label>,
}

impl Piece {
    /// The piece that only goes to `label`.
    pub fn jump(label: Label) -> Self {
        Self { code: Code::Constant(false), labels: [Some(label), None], flagged: Vec::new() }
    }

    /// The piece for a node that yields 0.
    pub fn statement(node: NodeId, next: Label) -> Self {
        Self { code: Code::Node(node), ..Self::jump(next) }
    }

    /// The piece for a node that has no exit in it.
    pub fn plain(maker: &mut Maker, node: NodeId, targets: Targets) -> Attempt<Self> {
        let [if_false, if_true] = targets;
        let tree = &maker.draft.tree;
        let labels = match tree[node] {
            Node::Number(Number::Literal(0)) => return Ok(Self::jump(if_false)),
            Node::Number(Number::Literal(_)) => return Ok(Self::jump(if_true)),
            Node::Unary(UnaryOp::Not, operand) if tree.yields_zero(operand) => {
                [None, Some(if_true)]
            }
            _ if tree.yields_zero(node) => [Some(if_false), None],
            _ if if_false == if_true => return Ok(Self::statement(maker.discard(node)?, if_false)),
            _ => targets.map(Some),
        };
        Ok(Self { code: Code::Node(node), labels, flagged: Vec::new() })
    }

    /// Where it goes, if it does nothing else.
    pub fn as_jump(&self) -> Option<Label> {
        self.only_label().filter(|_| matches!(self.code, Code::Constant(_)))
    }

    /// Where it goes, if that is always the same.
    pub fn only_label(&self) -> Option<Label> {
        match self.labels {
            _ if !self.flagged.is_empty() => None,
            [Some(one), Some(other)] if one != other => None,
            [if_false, if_true] => if_false.or(if_true),
        }
    }

    pub fn reaches(&self, label: Label) -> bool {
        self.labels.contains(&Some(label)) || self.flagged.contains(&label)
    }

    /// The same piece, with `truth` exactly when it goes to `label`. It must have no flags.
    pub fn with_truth(mut self, maker: &mut Maker, label: Label, truth: bool) -> Attempt<Self> {
        if self.labels == [Some(label); 2] {
            let node = self.code.into_node(maker)?;
            self = Self::statement(maker.discard(node)?, label);
        }
        if self.labels[usize::from(truth)] == Some(label) {
            return Ok(self);
        }
        self.labels.reverse();
        self.code = self.code.negated(maker)?;
        Ok(self)
    }
}
