//! Text to a tree of items and expressions. Names mean nothing yet.

mod expression;
mod item;
mod literal;
mod parser;
mod token;
mod tree;

pub use tree::*;

use crate::source::{Diagnostics, File};
use parser::Parser;

/// How deeply expressions may nest, in the source and after expansion.
pub const MAX_NESTING: usize = 10_000;

/// The items of `file`. Their expressions go into `ast`.
pub fn parse(file: &File, ast: &mut Ast, diagnostics: &mut Diagnostics) -> Vec<Item> {
    Parser::new(file, ast, diagnostics).items()
}
