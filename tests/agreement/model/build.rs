//! Short ways to write the pieces of tree that the generator needs often.

use super::tree::Expression::{self, Assign, Binary, Block, Name, Number};
use super::tree::{self, Statement};

pub fn binary(left: Expression, operator: &'static str, right: Expression) -> Expression {
    Binary(left.into(), operator, right.into())
}

pub fn assign(name: tree::Name, operator: &'static str, value: Expression) -> Expression {
    Assign(Name(name).into(), operator, value.into())
}

/// A block of `steps` that yields the truth of `last`.
pub fn sequence(
    steps: impl IntoIterator<Item = Expression>,
    last: Option<Expression>,
) -> Expression {
    Block(steps.into_iter().map(Statement::Discard).collect(), last.map(Box::new))
}

/// Mixes `value` into the cell `sum`, so that it counts whatever is overwritten later.
pub fn gather(value: Expression) -> Expression {
    assign("sum", "", binary(value, "+", binary(Name("sum"), "*", Number(31))))
}

/// `body` at the cost of one from the cell `budget`, or just true once that is spent.
pub fn bounded(body: Expression) -> Expression {
    let is_spent = binary(Name("budget"), "<=", Number(0));
    binary(is_spent, "||", sequence([assign("budget", "-", Number(1))], Some(body)))
}
