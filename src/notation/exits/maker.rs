//! Adds the nodes and the cells that take the place of exits.

use rustc_hash::FxHashMap;

use crate::kernel::{BinaryOp, Logic, Node, NodeId, UnaryOp};
use crate::notation::draft::{Draft, Group, Local, LocalIndex, Number};
use crate::notation::limits::push_within_limits;
use crate::notation::report::Attempt;
use crate::source::Span;

/// A cell that all calls share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Register {
    /// The label that code is on its way to, or 0.
    Jump,
    /// The kind of exit that is on its way out of an inner state of this group, or 0. A loop that
    /// is called by its number from elsewhere may leave it set, which must not disturb other groups.
    Leaving(Group),
    /// The state that a `do` is about to call as the last thing that it does.
    Callee,
    /// The result of the state that has just returned.
    Returned,
}

/// Adds to a draft.
pub struct Maker<'a, 'd> {
    pub draft: &'d mut Draft<'a>,
    /// The node whose position and scope the new nodes get.
    pub at: NodeId,
    /// How many labels have been made for the state in hand.
    pub labels: i64,
    registers: FxHashMap<Register, LocalIndex>,
}

impl<'a, 'd> Maker<'a, 'd> {
    pub fn new(draft: &'d mut Draft<'a>, at: NodeId) -> Self {
        Self { draft, at, labels: 0, registers: FxHashMap::default() }
    }

    /// Adds a node that stands for the same text as `like`.
    pub fn node_like(&mut self, like: NodeId, node: Node<Number>) -> Attempt<NodeId> {
        let Draft { tree, scopes, .. } = &mut *self.draft;
        let id = push_within_limits(tree, node, tree.span(like))?;
        scopes.assign(id, scopes.of(like));
        Ok(id)
    }

    pub fn node(&mut self, node: Node<Number>) -> Attempt<NodeId> {
        self.node_like(self.at, node)
    }

    pub fn literal(&mut self, value: i64) -> Attempt<NodeId> {
        self.node(Node::Number(Number::Literal(value)))
    }

    /// A node with the opposite truth.
    pub fn not(&mut self, node: NodeId) -> Attempt<NodeId> {
        match self.draft.tree[node] {
            Node::Unary(UnaryOp::Not, operand) => Ok(operand),
            _ => self.node_like(node, Node::Unary(UnaryOp::Not, node)),
        }
    }

    /// `node & 0`
    pub fn discard(&mut self, node: NodeId) -> Attempt<NodeId> {
        let zero = self.node_like(node, Node::Number(Number::Literal(0)))?;
        self.node_like(node, Node::Binary(BinaryOp::And, node, zero))
    }

    /// `operands` with `logic` between them. There must be at least one.
    pub fn chain(&mut self, logic: Logic, operands: Vec<NodeId>) -> Attempt<NodeId> {
        match operands[..] {
            [only] => Ok(only),
            _ => self.node(Node::Logic(logic, operands.into())),
        }
    }

    /// The cell of `register`. It belongs to no state, so no `keep` covers it.
    pub fn cell(&mut self, register: Register) -> LocalIndex {
        let locals = &mut self.draft.tables.locals;
        *self.registers.entry(register).or_insert_with(|| {
            let span = Span::NOWHERE;
            let group = Group::Start;
            locals.push(Local { name: None, group, state: None, is_parameter: false, span });
            LocalIndex(locals.len() - 1)
        })
    }

    /// `R(local)`
    pub fn read_local(&mut self, local: LocalIndex) -> Attempt<NodeId> {
        let address = self.node(Node::Number(Number::Local(local)))?;
        self.node(Node::Read(address))
    }

    /// `R(register)`
    pub fn read(&mut self, register: Register) -> Attempt<NodeId> {
        let local = self.cell(register);
        self.read_local(local)
    }

    /// `W(register, value)`
    pub fn write(&mut self, register: Register, value: NodeId) -> Attempt<NodeId> {
        let local = self.cell(register);
        let address = self.node(Node::Number(Number::Local(local)))?;
        self.node(Node::Write(address, value))
    }

    /// `W(register, 3)`
    pub fn set(&mut self, register: Register, value: i64) -> Attempt<NodeId> {
        let value = self.literal(value)?;
        self.write(register, value)
    }

    /// `R(register) == 3`, or another comparison.
    pub fn compare(&mut self, register: Register, op: BinaryOp, value: i64) -> Attempt<NodeId> {
        let read = self.read(register)?;
        let value = self.literal(value)?;
        self.node(Node::Binary(op, read, value))
    }
}
