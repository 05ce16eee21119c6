//! The nodes of the kernel expression.
//!
//! They live in an arena and refer to each other by index, so dropping a deep expression takes no
//! deep recursion. A node can be added only after its operands.
//!
//! In a kernel every number is an `i64`. The parameter `N` is for a front end, which meets the
//! address of a variable before it knows that address: it builds a tree with a type of its own for
//! numbers, and ends with [`Tree::map_numbers`].

use std::ops::{BitOr, Index};

use smallvec::SmallVec;

use super::host_call::HostCall;
use super::operators::{BinaryOp, Logic, Precedence, UnaryOp};
use crate::source::Span;

/// The most nodes that a front end may make.
pub const MAX_NODES: usize = 4_000_000;
/// How deeply expressions may nest, in a source and in the kernel.
pub const MAX_NESTING: usize = 10_000;

/// The index of a node in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The same as an index into a table that has an entry for each node.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One operation of the kernel. Its operands are evaluated from left to right.
#[derive(Clone, Debug)]
pub enum Node<N = i64> {
    /// A number as it is written.
    Number(N),
    /// `a`, the number of the running state.
    State,
    /// `R(address)`
    Read(NodeId),
    /// `W(address, value)`
    Write(NodeId, NodeId),
    /// `f(state)`
    Call(NodeId),
    /// `within(index, length)`
    Within(NodeId, NodeId),
    /// `keep(from, count, body)`
    Keep { from: N, count: N, body: NodeId },
    /// `!x`, `popcount(x)` and the like.
    Unary(UnaryOp, NodeId),
    /// `x + y` and the like. Both operands are always evaluated.
    Binary(BinaryOp, NodeId, NodeId),
    /// A chain of `&&` or of `||`, with two operands or more.
    Logic(Logic, Box<[NodeId]>),
    /// A call of the host, with its arguments.
    Host(HostCall, Box<[NodeId]>),
}

impl<N> Node<N> {
    /// Its operands, in the order of evaluation.
    #[inline]
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let count = match self {
            Self::Number(_) | Self::State => 0,
            Self::Read(_) | Self::Call(_) | Self::Unary(..) | Self::Keep { .. } => 1,
            Self::Write(..) | Self::Within(..) | Self::Binary(..) => 2,
            Self::Logic(_, list) | Self::Host(_, list) => list.len(),
        };
        (0..count).map(|position| self.operand_at(position))
    }

    /// The operand at `position`, which must be below their count.
    #[inline]
    fn operand_at(&self, position: usize) -> NodeId {
        match *self {
            Self::Number(_) | Self::State => unreachable!("a leaf has no operands"),
            Self::Read(x) | Self::Call(x) | Self::Unary(_, x) | Self::Keep { body: x, .. } => x,
            Self::Write(x, y) | Self::Within(x, y) | Self::Binary(_, x, y) => [x, y][position],
            Self::Logic(_, ref list) | Self::Host(_, ref list) => list[position],
        }
    }

    /// The same operation on other operands.
    pub fn map_operands(mut self, new: impl FnMut(NodeId) -> NodeId) -> Self {
        self.change_operands(new);
        self
    }

    fn change_operands(&mut self, mut new: impl FnMut(NodeId) -> NodeId) {
        match self {
            Self::Number(_) | Self::State => {}
            Self::Read(x) | Self::Call(x) | Self::Unary(_, x) | Self::Keep { body: x, .. } => {
                *x = new(*x);
            }
            Self::Write(x, y) | Self::Within(x, y) | Self::Binary(_, x, y) => {
                *x = new(*x);
                *y = new(*y);
            }
            Self::Logic(_, list) | Self::Host(_, list) => {
                for operand in list {
                    *operand = new(*operand);
                }
            }
        }
    }

    /// The same operation with other numbers.
    #[inline]
    pub fn map_numbers<M>(self, new: impl Fn(N) -> M) -> Node<M> {
        match self {
            Self::Number(number) => Node::Number(new(number)),
            Self::Keep { from, count, body } => {
                Node::Keep { from: new(from), count: new(count), body }
            }
            Self::State => Node::State,
            Self::Read(address) => Node::Read(address),
            Self::Write(address, value) => Node::Write(address, value),
            Self::Call(state) => Node::Call(state),
            Self::Within(index, length) => Node::Within(index, length),
            Self::Unary(op, x) => Node::Unary(op, x),
            Self::Binary(op, x, y) => Node::Binary(op, x, y),
            Self::Logic(logic, operands) => Node::Logic(logic, operands),
            Self::Host(call, arguments) => Node::Host(call, arguments),
        }
    }

    /// Whether `operand`, which is this node's first or a later one, is written in parentheses.
    pub fn parenthesises(&self, operand: &Self, is_first: bool) -> bool {
        if !matches!(operand, Self::Binary(..) | Self::Logic(..)) {
            return false;
        }
        let outer = self.precedence();
        let inner = operand.precedence();
        match (self, operand) {
            (Self::Unary(op, _), _) if op.is_prefix() => inner < outer,
            // `x & y == z` would be correct without them, but it reads like a famous mistake.
            (Self::Binary(op, ..), Self::Binary(of, ..)) if op.is_bitwise() && of.compares() => {
                true
            }
            (Self::Binary(..), _) => inner < outer || inner == outer && !is_first,
            (Self::Logic(..), _) => inner < outer,
            _ => false,
        }
    }

    fn precedence(&self) -> Precedence {
        match self {
            Self::Binary(op, ..) => op.precedence(),
            Self::Logic(logic, _) => logic.precedence(),
            _ => Precedence::Operand,
        }
    }

    /// What the operation does, apart from its operands.
    fn own_effects(&self) -> Effects {
        match self {
            Self::State | Self::Read(_) => Effects::READS,
            Self::Write(..) | Self::Keep { .. } => Effects::WRITES,
            Self::Call(_) => Effects::CALLS,
            Self::Host(..) => Effects::HOST,
            _ => Effects::NONE,
        }
    }
}

/// A set of things that evaluating a node might do, judged by its text alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects(u8);

impl Effects {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Its value depends on the MASS or on `a`.
    pub const READS: Self = Self(1);
    /// It changes the MASS.
    pub const WRITES: Self = Self(2);
    /// It calls a state.
    pub const CALLS: Self = Self(4);
    /// It calls the host.
    pub const HOST: Self = Self(8);
    /// It does something that can be seen to have happened.
    pub const ACTS: Self = Self(Self::WRITES.0 | Self::CALLS.0 | Self::HOST.0);
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A node, and what is known of it together with its operands.
#[derive(Clone, Debug)]
struct Entry<N> {
    node: Node<N>,
    span: Span,
    effects: Effects,
    nesting: u16,
}

/// The arena of nodes.
///
/// Nodes may share an operand that has no effect but to read, as `x += 1` shares an address. A node
/// that [acts](Effects::ACTS) must be the operand of only one node, which the engines rely on.
#[derive(Debug)]
pub struct Tree<N = i64> {
    entries: Vec<Entry<N>>,
}

impl<N> Default for Tree<N> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<N> Index<NodeId> for Tree<N> {
    type Output = Node<N>;

    fn index(&self, id: NodeId) -> &Node<N> {
        &self.entries[id.index()].node
    }
}

impl<N: Copy> Tree<N> {
    /// Adds a node that stands for the source text at `span`.
    pub fn push(&mut self, node: Node<N>, span: Span) -> NodeId {
        let mut effects = node.own_effects();
        let mut nesting = 0;
        // All but the infix operators put brackets around their operands, or a sign before them.
        let encloses = !matches!(node, Node::Binary(..) | Node::Logic(..));
        for (position, operand) in node.operands().enumerate() {
            let operand = &self.entries[operand.index()];
            let has_parentheses = node.parenthesises(&operand.node, position == 0);
            let levels = u16::from(encloses) + u16::from(has_parentheses);
            effects = effects | operand.effects;
            nesting = operand.nesting.saturating_add(levels).max(nesting);
        }
        self.entries.push(Entry { node, span, effects, nesting });
        NodeId(self.entries.len() as u32 - 1)
    }

    /// The same tree with other numbers. Every node keeps its id.
    pub fn map_numbers<M>(self, new: impl Fn(N) -> M) -> Tree<M> {
        let entries = self.entries.into_iter().map(|Entry { node, span, effects, nesting }| {
            Entry { node: node.map_numbers(&new), span, effects, nesting }
        });
        Tree { entries: entries.collect() }
    }

    /// Copies the tree, and lets `wrap` put new nodes around each. It is given the new tree, the
    /// old id and the new one, and answers with the node that takes the old one's place as an
    /// operand. The result has that node for every old id.
    ///
    /// What is known of an old node stays as it was, so the nodes around it must not change that:
    /// they may add effects only to a node that [acts](Effects::ACTS), and count as no nesting.
    pub fn wrap_nodes(
        self,
        mut wrap: impl FnMut(&mut Self, NodeId, NodeId) -> NodeId,
    ) -> (Self, Vec<NodeId>) {
        let mut tree = Self { entries: Vec::with_capacity(self.size() + self.size() / 8) };
        let mut replacements: Vec<NodeId> = Vec::with_capacity(self.size());
        for (old, mut entry) in self.ids().zip(self.entries) {
            entry.node.change_operands(|operand| replacements[operand.index()]);
            let new = NodeId(tree.entries.len() as u32);
            tree.entries.push(entry);
            replacements.push(wrap(&mut tree, old, new));
        }
        (tree, replacements)
    }

    /// Changes the number that the node `id` is written as. A node that is no number stays as it is.
    pub fn set_number(&mut self, id: NodeId, new: N) {
        if let Node::Number(number) = &mut self.entries[id.index()].node {
            *number = new;
        }
    }

    /// Gives back the room for more nodes. In a large tree that is up to a hundred megabytes.
    pub fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// Every node, each after its operands.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<N> {
        (0..self.entries.len() as u32).map(NodeId)
    }

    /// `root` and all that it is made of, each node before its operands.
    pub fn subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![root];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self[id].operands().rev());
            Some(id)
        })
    }

    /// The source text that the node stands for.
    pub fn span(&self, id: NodeId) -> Span {
        self.entries[id.index()].span
    }

    /// How deeply brackets and prefix operators nest when the node is printed.
    pub fn nesting(&self, id: NodeId) -> usize {
        self.entries[id.index()].nesting.into()
    }

    /// Whether the node, with its operands, has any of `effects`.
    pub fn has(&self, id: NodeId, effects: Effects) -> bool {
        self.entries[id.index()].effects.0 & effects.0 != 0
    }

    /// The node's value, if it is written as a number.
    pub fn number(&self, id: NodeId) -> Option<N> {
        if let Node::Number(number) = self[id] { Some(number) } else { None }
    }

    /// Takes a chain of binary operators apart, since one may be too long to recurse over. It gives
    /// the first operand, and the links in the order of evaluation. A node that `is_link` refuses
    /// counts as the first operand.
    pub fn chain(
        &self,
        mut id: NodeId,
        mut is_link: impl FnMut(NodeId) -> bool,
    ) -> (NodeId, SmallVec<[Link; 4]>) {
        let mut links = SmallVec::new();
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
    /// The chain from its first operand up to `right`.
    pub node: NodeId,
    pub op: BinaryOp,
    pub right: NodeId,
}
