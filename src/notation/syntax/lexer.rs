//! The tokens of a text, in order. Any text has them, since what is no token is a stray one.
//!
//! A string may span lines, so one missing `"` would turn the rest of a file inside out:
//!
//! ```text
//! print("one);
//! print("two");
//! ```
//!
//! Here the string `"one);⏎print("` has the name `two` after it, which no program can have. So the
//! lexer takes the first quote to be unclosed, and goes on at the end of its line.

use std::ops::Range;

use logos::Logos;

use super::token::Token;

/// How many tokens after a string may show that its closing quote was meant to open another.
const WITNESSES: usize = 8;

/// An iterator over the tokens of a text, each with its range. It skips spaces and comments.
#[derive(Clone)]
pub struct Lexer<'a>(logos::Lexer<'a, Token>);

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(Token::lexer(text))
    }

    /// The latest token, which is a string or a stray one. Of an unclosed string, that is only the
    /// first line.
    #[cold]
    fn string_or_stray(&mut self, token: Token) -> (Token, Range<usize>) {
        let Self(lexer) = self;
        let range = lexer.span();
        let is_unclosed = match token {
            Token::Text => lexer.slice().contains('\n') && cannot_follow_string(lexer.clone()),
            _ => lexer.slice().starts_with('"'),
        };
        if !is_unclosed {
            return (token, range);
        }
        let rest = &lexer.source()[range.start..];
        let end = range.start + rest.find('\n').unwrap_or(rest.len());
        self.go_to(end);
        (Token::Stray, range.start..end)
    }

    /// Goes on from the byte at `offset`.
    pub fn go_to(&mut self, offset: usize) {
        let Self(lexer) = self;
        *lexer = Token::lexer(lexer.source());
        lexer.bump(offset);
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Token, Range<usize>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.0.next()? {
            Ok(Token::Text) => self.string_or_stray(Token::Text),
            Ok(token) => (token, self.0.span()),
            Err(()) => self.string_or_stray(Token::Stray),
        })
    }
}

/// Whether the rest of the line after a string is sure to be a syntax error: it has a stray token,
/// or two operands with nothing between them.
fn cannot_follow_string(mut lexer: logos::Lexer<Token>) -> bool {
    let mut follows_operand = true;
    for _ in 0..WITNESSES {
        let previous_end = lexer.span().end;
        let Some(lexed) = lexer.next() else { break };
        if lexer.source()[previous_end..lexer.span().start].contains('\n') {
            break;
        }
        let is_operand = match lexed.unwrap_or(Token::Stray) {
            Token::Stray => return true,
            Token::Semicolon | Token::OpenBrace | Token::CloseBrace => break,
            Token::Name => !matches!(lexer.slice(), "as" | "in" | "return"),
            Token::Number | Token::Character | Token::Text => true,
            _ => false,
        };
        if is_operand && follows_operand {
            return true;
        }
        follows_operand = is_operand;
    }
    false
}
