//! The state of the parser.

use std::ops::Range;

use crate::c::parse::typing::{Jumps, Name, Typer};
use crate::c::token::Token;
use crate::c::types::TypeId;

/// Reads one translation unit, or one expression.
pub struct Parser<'a> {
    pub(super) typer: Typer<'a>,
    /// The program's tokens, up to the `End` of this unit.
    pub(super) tokens: &'a [Token],
    /// The index of the next token.
    pub(super) position: u32,
    /// How many constructs the next token is within.
    pub(super) nesting: usize,
    pub(super) function: Option<OpenFunction<'a>>,
    /// Whether a compound literal here lasts for the whole run.
    pub(super) literals_are_static: bool,
}

/// The function whose body is being read.
pub struct OpenFunction<'a> {
    pub name: Name<'a>,
    pub result: TypeId,
    pub jumps: Jumps,
}

impl<'a> Parser<'a> {
    pub fn new(typer: Typer<'a>, tokens: &'a [Token], unit: Range<usize>) -> Self {
        let (tokens, position) = (&tokens[..unit.end], unit.start as u32);
        Self { typer, tokens, position, nesting: 0, function: None, literals_are_static: true }
    }
}
