//! Text to a tree of items and expressions. Names mean nothing yet.

mod expression;
mod hints;
mod item;
mod literal;
mod parser;
mod token;
mod tree;

pub use hints::{COUNTING_LOOP, NO_RETURN, NO_SWITCH};
pub use tree::*;

use crate::source::{Diagnostics, File};
use parser::Parser;

/// How deeply expressions may nest, in the source and after expansion.
pub const MAX_NESTING: usize = 10_000;

/// The items of `file`. Their expressions go into `ast`.
pub fn parse(file: &File, ast: &mut Ast, diagnostics: &mut Diagnostics) -> Vec<Item> {
    Parser::new(file, ast, diagnostics).items()
}

/// The one expression that is all of `file`, unless there is an error.
pub fn parse_expression(file: &File, ast: &mut Ast, report: &mut Diagnostics) -> Option<ExprId> {
    let mut parser = Parser::new(file, ast, report);
    let expression = parser.expression().ok()?;
    parser.expect(token::Token::End, "an operator").ok().map(|()| expression)
}
