//! The nodes of the kernel expression, in an arena, so that no depth needs a deep drop.

use std::ops::{BitOr, Index};

use super::{BinaryOp, HostCall, Logic, Precedence, UnaryOp};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub enum Node {
    Number(i64),
    /// `a`
    State,
    /// `R(address)`
    Read(NodeId),
    /// `W(address, value)`
    Write(NodeId, NodeId),
    /// `f(state)`
    Call(NodeId),
    /// `within(index, length)`
    Within(NodeId, NodeId),
    Keep {
        from: i64,
        count: i64,
        body: NodeId,
    },
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    /// Two operands or more.
    Logic(Logic, Box<[NodeId]>),
    Host(HostCall, Box<[NodeId]>),
}

impl Node {
    /// In the order of evaluation.
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let (few, many): ([Option<NodeId>; 2], &[NodeId]) = match *self {
            Self::Number(_) | Self::State => ([None, None], &[]),
            Self::Read(x) | Self::Call(x) | Self::Unary(_, x) | Self::Keep { body: x, .. } => {
                ([Some(x), None], &[])
            }
            Self::Write(x, y) | Self::Within(x, y) | Self::Binary(_, x, y) => {
                ([Some(x), Some(y)], &[])
            }
            Self::Logic(_, ref all) | Self::Host(_, ref all) => ([None, None], all),
        };
        few.into_iter().flatten().chain(many.iter().copied())
    }

    fn own_effects(&self) -> Effects {
        match self {
            Self::State | Self::Read(_) => Effects::READS,
            Self::Write(..) | Self::Keep { .. } => Effects::WRITES,
            Self::Call(_) => Effects::CALLS,
            Self::Host(..) => Effects::HOST,
            _ => Effects::NONE,
        }
    }

    fn precedence(&self) -> Precedence {
        match self {
            Self::Binary(op, ..) => op.precedence(),
            Self::Logic(logic, _) => logic.precedence(),
            _ => Precedence::Operand,
        }
    }

    /// Whether `operand`, which is this node's first or a later one, is written in parentheses.
    pub fn parenthesises(&self, operand: &Node, is_first: bool) -> bool {
        let (outer, inner) = (self.precedence(), operand.precedence());
        match (self, operand) {
            (Self::Unary(op, _), _) if op.is_prefix() => inner < outer,
            // Correct without, but it would read like a famous mistake.
            (Self::Binary(op, ..), Self::Binary(of, ..)) if op.is_bitwise() && of.compares() => {
                true
            }
            (Self::Binary(..), _) => inner < outer || inner == outer && !is_first,
            (Self::Logic(..), _) => inner < outer,
            _ => false,
        }
    }
}

/// What evaluating a node might do, judged by its text alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects(u8);

impl Effects {
    pub const NONE: Self = Self(0);
    /// Depends on the MASS or on `a`.
    pub const READS: Self = Self(1);
    pub const WRITES: Self = Self(2);
    pub const CALLS: Self = Self(4);
    pub const HOST: Self = Self(8);
    /// Can be seen to have happened.
    pub const ACTS: Self = Self(Self::WRITES.0 | Self::CALLS.0 | Self::HOST.0);
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Debug)]
struct Entry {
    node: Node,
    span: Span,
    effects: Effects,
    /// How deeply brackets and prefix operators nest in its text.
    nesting: u16,
}

#[derive(Debug, Default)]
pub struct Tree {
    entries: Vec<Entry>,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.entries[id.index()].node
    }
}

impl Tree {
    pub fn push(&mut self, node: Node, span: Span) -> NodeId {
        let (mut effects, mut nesting) = (node.own_effects(), 0);
        let encloses = node.precedence() == Precedence::Operand;
        for (position, operand) in node.operands().enumerate() {
            let entry = &self.entries[operand.index()];
            let levels =
                u16::from(encloses) + u16::from(node.parenthesises(&entry.node, position == 0));
            effects = effects | entry.effects;
            nesting = entry.nesting.saturating_add(levels).max(nesting);
        }
        self.entries.push(Entry { node, span, effects, nesting });
        NodeId(self.entries.len() as u32 - 1)
    }

    /// Gives a placeholder its number.
    pub fn set_number(&mut self, id: NodeId, number: i64) {
        self.entries[id.index()].node = Node::Number(number);
    }

    /// Puts a `keep` around a node that contains a call, wherever that node is used.
    pub fn wrap_in_keep(&mut self, id: NodeId, from: i64, count: i64) {
        let body = NodeId(self.entries.len() as u32);
        self.entries.push(self.entries[id.index()].clone());
        self.entries[id.index()].node = Node::Keep { from, count, body };
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.entries.len() as u32).map(NodeId)
    }

    pub fn span(&self, id: NodeId) -> Span {
        self.entries[id.index()].span
    }

    pub fn nesting(&self, id: NodeId) -> usize {
        self.entries[id.index()].nesting.into()
    }

    /// Whether it has any of `effects`.
    pub fn has(&self, id: NodeId, effects: Effects) -> bool {
        self.entries[id.index()].effects.0 & effects.0 != 0
    }

    /// Its value, if it is written as a number.
    pub fn number(&self, id: NodeId) -> Option<i64> {
        if let Node::Number(number) = self[id] { Some(number) } else { None }
    }

    /// Takes a chain of binary operators apart, since one may be too long to recurse over: its
    /// first operand, and its nodes in the order of evaluation. A node that `is_link` refuses
    /// counts as the first operand.
    pub fn chain(
        &self,
        mut id: NodeId,
        mut is_link: impl FnMut(NodeId) -> bool,
    ) -> (NodeId, Vec<Link>) {
        let mut links = Vec::new();
        while let Node::Binary(op, left, right) = self[id]
            && is_link(id)
        {
            links.push(Link { node: id, op, right });
            id = left;
        }
        links.reverse();
        (id, links)
    }
}

/// One operator of a chain, with its right operand.
#[derive(Clone, Copy)]
pub struct Link {
    pub node: NodeId,
    pub op: BinaryOp,
    pub right: NodeId,
}
