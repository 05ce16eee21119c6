//! Looking at tokens, and taking them.

use super::keywords::keyword;
use super::parser::Parser;
use crate::c::parse::typing::{Name, Result};
use crate::c::token::{Token, TokenKind, TokenRange};
use crate::kernel::MAX_NESTING;
use crate::source::{Diagnostic, with_stack};

impl<'a> Parser<'a> {
    pub(super) fn peek(&self) -> &'a Token {
        self.peek_ahead(0)
    }

    /// The token that is `distance` after the next one, or else the end.
    pub(super) fn peek_ahead(&self, distance: usize) -> &'a Token {
        &self.tokens[(self.position as usize + distance).min(self.tokens.len() - 1)]
    }

    /// The text of the next token.
    pub(super) fn text(&self) -> &'a str {
        &self.peek().text
    }

    /// The text of the token after the next.
    pub(super) fn second_text(&self) -> &'a str {
        &self.peek_ahead(1).text
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.peek().kind == TokenKind::End
    }

    /// Takes the next token, unless it is the end.
    pub(super) fn advance(&mut self) {
        self.position += u32::from(!self.is_at_end());
    }

    /// Takes the next token if it is `text`, and says whether it was.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.text() == text;
        self.position += u32::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Takes the comma after an item of a list that ends with `close`.
    pub(super) fn comma_unless_before(&mut self, close: &str) -> Result<()> {
        if self.text() == close || self.eat(",") {
            return Ok(());
        }
        Err(self.expected(&format!("`,` or `{close}`")))
    }

    /// The error for a next token that is not the `wanted` thing.
    pub(super) fn expected(&self, wanted: &str) -> Diagnostic {
        let message = match (self.peek().kind, self.text()) {
            (TokenKind::End, _) => format!("expected {wanted}, but the text ends here"),
            (TokenKind::Other, text) if text.starts_with(['"', '\'']) => {
                "this quote is not closed on its line".into()
            }
            (_, text) => format!("expected {wanted}, but found `{text}`"),
        };
        self.typer.error(self.here(), message)
    }

    pub(super) fn eat_name(&mut self) -> Option<Name<'a>> {
        let name = Name { text: &self.peek().text, at: self.here() };
        if !is_name(self.peek()) {
            return None;
        }
        self.advance();
        Some(name)
    }

    pub(super) fn name(&mut self) -> Result<Name<'a>> {
        self.eat_name().ok_or_else(|| self.expected("a name"))
    }

    /// The range of the next token.
    pub(super) fn here(&self) -> TokenRange {
        TokenRange::single(self.position)
    }

    /// The range of the last token taken.
    pub(super) fn previous(&self) -> TokenRange {
        TokenRange::single(self.position - 1)
    }

    /// The tokens from `start` to the last one taken.
    pub(super) fn since(&self, start: TokenRange) -> TokenRange {
        TokenRange { first: start.first, last: self.position.saturating_sub(1).max(start.first) }
    }

    /// What `inside` takes, between parentheses.
    pub(super) fn in_parentheses<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect("(")?;
        let result = self.nested(inside)?;
        self.expect(")")?;
        Ok(result)
    }

    /// Skips a pair of parentheses, with all that is between them.
    pub(super) fn skip_parentheses(&mut self) -> Result<()> {
        self.expect("(")?;
        let mut open = 1;
        while open > 0 {
            match self.text() {
                _ if self.is_at_end() => return Err(self.expected("`)`")),
                "(" => open += 1,
                ")" => open -= 1,
                _ => {}
            }
            self.advance();
        }
        Ok(())
    }

    /// Takes a construct within another. Every recursion of the grammar passes through here.
    pub(super) fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("nesting here is deeper than the limit of {MAX_NESTING}");
            return Err(self.typer.error(self.here(), message));
        }
        self.nesting += 1;
        let result = with_stack(|| inside(self));
        self.nesting -= 1;
        result
    }
}

/// Whether a token is an identifier and no keyword.
pub fn is_name(token: &Token) -> bool {
    token.kind == TokenKind::Identifier && keyword(&token.text).is_none()
}
