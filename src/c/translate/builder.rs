//! Makes the kernel's nodes, folds constants, and notes what each node was made for.

use std::sync::Arc;

use crate::c::debug_info::Origin;
use crate::c::token::{Token, TokenRange};
use crate::c::types::Integer;
use crate::kernel::{
    Address, BinaryOp, Effects, Format, HostCall, HostFunction, Logic, MAX_NESTING, MAX_NODES,
    Node, NodeId, StateNumber, Tree, UnaryOp,
};
use crate::source::{Diagnostic, Span};

/// This leaves room for a usual index: `(row * 200 + column) << 32 >> 32` has eleven nodes.
const MAX_SHORT_FORMULA_NODES: usize = 16;

/// The kernel's tree while it is built.
pub struct Builder<'a> {
    tokens: &'a [Token],
    tree: Tree,
    origins: Vec<Origin>,
    /// The source that new nodes stand for.
    pub at: Option<TokenRange>,
    pub is_in_prologue: bool,
    /// The first limit that was passed. No node is added after that.
    error: Option<Diagnostic>,
}

/// An operand that is either a node or a number, so that formulas read as they are written.
pub trait Operand: Copy {
    fn node(self, builder: &mut Builder) -> NodeId;
}

impl Operand for NodeId {
    fn node(self, _: &mut Builder) -> NodeId {
        self
    }
}

impl Operand for i64 {
    fn node(self, builder: &mut Builder) -> NodeId {
        builder.number(self)
    }
}

impl Operand for Address {
    fn node(self, builder: &mut Builder) -> NodeId {
        builder.number(self.0.into())
    }
}

impl<'a> Builder<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self {
            tokens,
            tree: Tree::default(),
            origins: Vec::new(),
            at: None,
            is_in_prologue: false,
            error: None,
        }
    }

    /// The nodes with their origins, unless they are too many or too deep.
    pub fn finish(self) -> Result<(Tree, Vec<Origin>), Diagnostic> {
        match self.error {
            Some(error) => Err(error),
            None => Ok((self.tree, self.origins)),
        }
    }

    /// Adds `node` as it is. Past a limit it yields any node, since `finish` will report the error.
    pub fn push(&mut self, node: Node) -> NodeId {
        if self.error.is_some() {
            return self.tree.ids().next().expect("a limit is passed by a node");
        }
        let span = self.at.map_or(Span::NOWHERE, |at| at.written_at(self.tokens));
        let id = self.tree.push(node, span);
        self.origins.push(Origin {
            tokens: self.at,
            is_short_circuit: false,
            is_prologue: self.is_in_prologue,
        });
        if self.tree.size() > MAX_NODES {
            let message = format!("the translation is larger than the limit of {MAX_NODES} nodes");
            self.error = Some(Diagnostic::error(span, message));
        } else if self.tree.nesting(id) > MAX_NESTING {
            let message =
                format!("nesting after translation is deeper than the limit of {MAX_NESTING}");
            self.error = Some(Diagnostic::error(span, message));
        }
        id
    }

    pub fn number(&mut self, value: i64) -> NodeId {
        self.push(Node::Number(value))
    }

    pub fn read(&mut self, cell: impl Operand) -> NodeId {
        let cell = cell.node(self);
        self.push(Node::Read(cell))
    }

    pub fn write(&mut self, cell: impl Operand, value: impl Operand) -> NodeId {
        let cell = cell.node(self);
        let value = value.node(self);
        self.push(Node::Write(cell, value))
    }

    pub fn call(&mut self, state: StateNumber) -> NodeId {
        let number = self.number(state.0);
        self.push(Node::Call(number))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: NodeId) -> NodeId {
        match self.tree.number(operand) {
            Some(value) => self.number(op.apply(value)),
            None => self.push(Node::Unary(op, operand)),
        }
    }

    pub fn binary(&mut self, left: impl Operand, op: BinaryOp, right: impl Operand) -> NodeId {
        use BinaryOp::*;
        let left = left.node(self);
        let right = right.node(self);
        match (self.tree.number(left), op, self.tree.number(right)) {
            (Some(x), _, Some(y)) if let Some(value) = op.apply(x, y) => self.number(value),
            (_, Add | Sub | Or | Xor | Shl | Shr | Ushr, Some(0))
            | (_, Mul | Div, Some(1))
            | (_, And, Some(-1)) => left,
            (Some(0), Add | Or, _) => right,
            // A negative number would be printed as sixteen hexadecimal digits.
            (_, Add, Some(y @ -0xffff_ffff..0)) => self.binary(left, Sub, -y),
            _ => self.push(Node::Binary(op, left, right)),
        }
    }

    /// A chain that puts things in order or chooses between them. It needs at least one operand.
    pub fn chain(&mut self, logic: Logic, operands: impl Into<Vec<NodeId>>) -> NodeId {
        let operands = operands.into();
        match operands[..] {
            [only] => only,
            _ => self.push(Node::Logic(logic, operands.into())),
        }
    }

    /// An `&&` or `||` of the source.
    pub fn short_circuit(&mut self, logic: Logic, operands: Vec<NodeId>) -> NodeId {
        let chain = self.chain(logic, operands);
        self.origins[chain.index()].is_short_circuit = true;
        chain
    }

    /// The effect of all `effects` in order.
    pub fn sequence(&mut self, effects: impl Into<Vec<NodeId>>) -> NodeId {
        let mut effects = effects.into();
        effects.retain(|&effect| self.tree.number(effect).is_none());
        if effects.is_empty() { self.number(0) } else { self.chain(Logic::Or, effects) }
    }

    /// The value of `value`, evaluated after `effects`.
    pub fn after(&mut self, effects: impl Into<Vec<NodeId>>, value: NodeId) -> NodeId {
        let effect = self.sequence(effects);
        self.binary(effect, BinaryOp::Add, value)
    }

    /// The effect of evaluating `value`.
    pub fn discard(&mut self, value: NodeId) -> NodeId {
        self.binary(value, BinaryOp::And, 0)
    }

    /// The effect of the first branch whose test is true, or else `otherwise`.
    pub fn choose(&mut self, branches: &[(NodeId, NodeId)], otherwise: Option<NodeId>) -> NodeId {
        if let ([(test, effect)], None) = (branches, otherwise) {
            return self.chain(Logic::And, [*test, *effect]);
        }
        let mut operands = Vec::new();
        for &(test, effect) in branches {
            let done = self.push(Node::Unary(UnaryOp::Not, effect));
            operands.push(self.chain(Logic::And, [test, done]));
        }
        operands.extend(otherwise);
        let chain = self.chain(Logic::Or, operands);
        self.discard(chain)
    }

    /// The effect of a fault with `message`, which is a format for `arguments`, if `test` is true.
    pub fn fault_if(&mut self, test: NodeId, message: &str, arguments: &[NodeId]) -> NodeId {
        let fault = self.fault(message, arguments);
        self.chain(Logic::And, [test, fault])
    }

    pub fn fault(&mut self, message: &str, arguments: &[NodeId]) -> NodeId {
        let format = Format::parse(message.as_bytes()).expect("the translator's formats are valid");
        let call = HostCall { function: HostFunction::Trap, format: Some(Arc::new(format)) };
        self.push(Node::Host(call, arguments.into()))
    }

    /// The low `bits` of `value`, extended to 64 bits.
    pub fn extend(&mut self, value: NodeId, bits: u32, is_signed: bool) -> NodeId {
        let unused = i64::from(64 - bits);
        if is_signed {
            let raised = self.binary(value, BinaryOp::Shl, unused);
            self.binary(raised, BinaryOp::Shr, unused)
        } else {
            self.binary(value, BinaryOp::And, low_mask(bits))
        }
    }

    /// The value of type `integer` whose bytes are the low bytes of `value`.
    pub fn wrap(&mut self, value: NodeId, integer: Integer) -> NodeId {
        self.extend(value, 8 * integer.size() as u32, integer.is_signed())
    }

    /// The node's value, if it is a number.
    pub fn constant(&self, node: NodeId) -> Option<i64> {
        self.tree.number(node)
    }

    /// Whether the node is a number or a variable, so that evaluating it again costs nothing.
    pub fn is_simple(&self, node: NodeId) -> bool {
        self.constant(node).is_some() || self.cell_read_by(node).is_some()
    }

    /// The number of the cell, if the node is just a read of a fixed one.
    pub fn cell_read_by(&self, node: NodeId) -> Option<i64> {
        match self.tree[node] {
            Node::Read(cell) => self.constant(cell),
            _ => None,
        }
    }

    /// Whether the node is a little arithmetic on numbers and variables.
    pub fn is_short_formula(&self, node: NodeId) -> bool {
        let is_arithmetic = |part| {
            self.is_simple(part) || matches!(self.tree[part], Node::Binary(..) | Node::Unary(..))
        };
        self.tree.subtree(node).nth(MAX_SHORT_FORMULA_NODES).is_none()
            && self.tree.subtree(node).all(is_arithmetic)
    }

    /// The `W`s in `effect`.
    pub fn writes_in(&self, effect: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.subtree(effect).filter(|&node| matches!(self.tree[node], Node::Write(..)))
    }

    /// Whether the node writes, calls or uses the host.
    pub fn has_side_effects(&self, node: NodeId) -> bool {
        self.tree.has(node, Effects::ACTS)
    }
}

/// The number whose low `bits`, from 1 to 64, are ones.
pub fn low_mask(bits: u32) -> i64 {
    (u64::MAX >> (64 - bits)) as i64
}
