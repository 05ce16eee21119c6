//! What becomes of an expression's value.
//!
//! The expansion hands a usage down from each expression to its operands, and through macros to
//! their arguments. So a warning can point at what the user wrote: in `if (x = 1) { … }` the
//! assignment is known to be a test.

use super::prelude::Construct;
use crate::kernel::{BinaryOp, UnaryOp};
use crate::notation::resolve::{Argument, Resolver};
use crate::notation::syntax::Expr;

/// What becomes of an expression's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// All of its bits matter.
    Number,
    /// It is a number on the left of `+` or `|`. That is where a macro puts a block that yields 0,
    /// to get a value out.
    Prefix,
    /// It is the number that `f` calls.
    Callee,
    /// Only its truth matters.
    Truth,
    /// It is the test of an `if` or a loop.
    Test,
    /// It ends a loop if it is true.
    LoopBody,
    /// Nothing depends on it.
    Discarded,
    /// It decides what else is evaluated, in an expression whose own value is discarded.
    Steering,
}

impl Usage {
    /// Whether more than the value's truth matters.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::Prefix | Self::Callee)
    }

    /// Whether a value that is always 0 makes no sense here.
    pub fn needs_value(self) -> bool {
        matches!(self, Self::Number | Self::Callee | Self::Test)
    }

    /// Whether the value is lost before the statement that it is in has ended.
    pub fn is_lost(self) -> bool {
        matches!(self, Self::Discarded | Self::Steering)
    }

    /// The usage of the left operand of `op`.
    pub fn before(op: BinaryOp, right: &Expr) -> Self {
        match (op, right) {
            (BinaryOp::And, Expr::Number(0)) => Self::Discarded,
            (BinaryOp::Add | BinaryOp::Or, _) => Self::Prefix,
            _ => Self::Number,
        }
    }

    /// The usage of the operand of `op`.
    pub fn of_unary_operand(self, op: UnaryOp) -> Self {
        if op == UnaryOp::Not { self.of_condition() } else { Self::Number }
    }

    /// The usage of an operand of `&&` or `||` that is not the last.
    pub fn of_condition(self) -> Self {
        if self.is_lost() { Self::Steering } else { Self::Truth }
    }

    /// The usage of the last operand of `&&` or `||`.
    pub fn of_last_operand(self) -> Self {
        if self == Self::Discarded { self } else { self.of_condition() }
    }

    /// The usage of the expression that ends a block.
    pub fn of_block_value(self) -> Self {
        if self.is_number() { Self::Truth } else { self }
    }

    /// The usage of an argument of a macro, given that of its parameter.
    pub fn of_argument(self, argument: &Argument, resolver: &Resolver) -> Self {
        match Construct::of(argument.receiver, resolver) {
            Some(construct) if construct.test() == Some(argument.position) => Self::Test,
            Some(construct) if construct.loop_body() == Some(argument.position) => Self::LoopBody,
            _ => self,
        }
    }
}
