//! C's grammar, by recursive descent. Each method takes the tokens of the construct that it is
//! named after.

mod builtins;
mod cursor;
mod declarations;
mod declarators;
mod expressions;
mod functions;
mod initialisers;
mod keywords;
mod operands;
mod specifiers;
mod statements;
mod tags;

use std::ops::Range;

use functions::OpenFunction;

use super::Result;
use super::typing::Typer;
use crate::c::token::{Token, TokenKind};
use crate::c::tree::ExpressionId;

pub struct Parser<'a> {
    typer: Typer<'a>,
    /// The program's tokens, up to the `End` of this unit.
    tokens: &'a [Token],
    /// The index of the next token.
    position: u32,
    /// How many constructs the next token is within.
    nesting: usize,
    /// How many of those are the braces of a struct or a union.
    open_records: usize,
    function: Option<OpenFunction<'a>>,
    /// Whether a compound literal here lasts for the whole run.
    literals_are_static: bool,
}

impl<'a> Parser<'a> {
    pub fn new(typer: Typer<'a>, tokens: &'a [Token], unit: Range<usize>) -> Self {
        let (tokens, position) = (&tokens[..unit.end], unit.start as u32);
        Self {
            typer,
            tokens,
            position,
            nesting: 0,
            open_records: 0,
            function: None,
            literals_are_static: true,
        }
    }

    pub fn translation_unit(mut self) -> Result<()> {
        while self.peek().kind != TokenKind::End {
            if !self.eat(";") {
                self.declaration(&mut Vec::new())?;
            }
        }
        self.typer.finish_unit(self.position)
    }

    /// An expression that takes all the tokens.
    pub fn lone_expression(mut self) -> Result<ExpressionId> {
        let expression = self.expression()?;
        if self.peek().kind != TokenKind::End {
            return Err(self.expected("an operator"));
        }
        Ok(expression)
    }
}
