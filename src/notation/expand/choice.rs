//! What a `match` becomes: the chain of tests that `if … else if …` would give, but flat.
//!
//! ```text
//! match (next()) { 1, 2 => x(), 5..9 => y(), _ => z() }
//!
//! W(t, f(next)) || ((R(t) == 1 || R(t) == 2) && !(f(x) & 0) ||
//!                   R(t) >= 5 && R(t) <= 9 && !(f(y) & 0) ||
//!                   f(z) & 0) & 0
//! ```
//!
//! The `!` makes an arm that has run true, which skips the arms after it.

use super::builder::Builder;
use crate::kernel::{BinaryOp, Logic, Node, NodeId, UnaryOp};
use crate::notation::report::Attempt;
use crate::source::Span;

/// A choice by one value, whose arms are being added.
pub struct Choice {
    /// What comes before the tests.
    steps: Vec<NodeId>,
    /// The value. All the tests share this node.
    pub value: NodeId,
    arms: Vec<NodeId>,
    span: Span,
}

impl Choice {
    /// Begins a choice by `value`, which is evaluated once, after `steps`.
    pub fn begin(
        builder: &mut Builder,
        mut steps: Vec<NodeId>,
        mut value: NodeId,
        span: Span,
    ) -> Attempt<Self> {
        let tree = &builder.draft.tree;
        // No arm runs between two tests, so a variable can be tested where it is.
        if !matches!(tree[value], Node::Read(address) if tree.number(address).is_some()) {
            value = builder.hold_unless_number(value, &mut steps, span)?;
        }
        Ok(Self { steps, value, arms: Vec::new(), span })
    }

    /// The test that the value is `wanted`.
    pub fn is(&self, builder: &mut Builder, wanted: NodeId, span: Span) -> Attempt<NodeId> {
        builder.node(Node::Binary(BinaryOp::Eq, self.value, wanted), span)
    }

    /// The test that the value is from `low` to `high`.
    pub fn is_between(
        &self,
        builder: &mut Builder,
        low: NodeId,
        high: NodeId,
        span: Span,
    ) -> Attempt<NodeId> {
        let above = builder.node(Node::Binary(BinaryOp::Ge, self.value, low), span)?;
        let below = builder.node(Node::Binary(BinaryOp::Le, self.value, high), span)?;
        builder.node(Node::Logic(Logic::And, [above, below].into()), span)
    }

    /// Adds an arm, written at `span`, that runs `body` if any of `tests` is true.
    pub fn add_arm(
        &mut self,
        builder: &mut Builder,
        tests: Vec<NodeId>,
        body: NodeId,
        span: Span,
    ) -> Attempt {
        let test = builder.sequence(tests, span)?;
        let body = builder.discard(body)?;
        let done = builder.node(Node::Unary(UnaryOp::Not, body), span)?;
        self.arms.push(builder.node(Node::Logic(Logic::And, [test, done].into()), span)?);
        Ok(())
    }

    /// Adds a last arm, which needs no test.
    pub fn add_default(&mut self, builder: &mut Builder, body: NodeId) -> Attempt {
        self.arms.push(builder.discard(body)?);
        Ok(())
    }

    /// The whole choice. It yields 0.
    pub fn finish(mut self, builder: &mut Builder) -> Attempt<NodeId> {
        let arms = builder.sequence(self.arms, self.span)?;
        self.steps.push(builder.discard(arms)?);
        builder.sequence(self.steps, self.span)
    }
}
