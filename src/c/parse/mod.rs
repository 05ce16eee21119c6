//! From tokens to the typed tree, in one pass.
//!
//! C cannot be parsed without knowing which names are types, so the two halves work in step.
//! `grammar` descends through the tokens, and hands each construct to `typing`, which knows the
//! names in scope, checks the construct and adds it to the tree.
//!
//! Both are as lenient as gcc is with its warnings off, since old programs need that.

mod grammar;
mod linkage;
mod typing;

use std::mem;
use std::ops::Range;

use grammar::Parser;
pub use linkage::Linkage;
use typing::{Result, Typer};

use super::tree::Tree;

/// Adds the translation unit at `unit` of the tree's tokens, which ends in `End`, to the tree.
pub fn parse_unit(tree: &mut Tree, linkage: &mut Linkage, unit: Range<usize>) -> Result<()> {
    let tokens = mem::take(&mut tree.tokens);
    let typer = Typer::new(tree, &tokens, linkage);
    let result = Parser::new(typer, &tokens, unit).translation_unit();
    tree.tokens = tokens;
    result
}

/// Adds the expression at `unit` of the tree's tokens, which ends in `End`, to the tree. It sees
/// the names that are in scope at the token `at`, and behind them those of the other units.
#[cfg(feature = "debug")]
pub fn parse_expression(
    tree: &mut Tree,
    unit: Range<usize>,
    at: u32,
) -> Result<super::tree::ExpressionId> {
    let tokens = mem::take(&mut tree.tokens);
    let mut linkage = Linkage::default();
    let mut typer = Typer::new(tree, &tokens, &mut linkage);
    typer.reopen_scopes(at);
    let result = Parser::new(typer, &tokens, unit).lone_expression();
    tree.tokens = tokens;
    result
}
