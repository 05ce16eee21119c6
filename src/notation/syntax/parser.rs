//! The parser's hold on the tokens: looking and taking.

use logos::{Lexer, Logos};

use super::token::Token;
use super::{Ast, Expr, ExprId, MAX_NESTING, Name, literal};
use crate::source::{Diagnostic, Diagnostics, File, Span, with_stack};

/// The error has been reported; whoever can, skips ahead and goes on.
pub struct Reported;

pub type Parsed<T> = Result<T, Reported>;

pub struct Parser<'a> {
    file: &'a File,
    lexer: Lexer<'a, Token>,
    pub ast: &'a mut Ast,
    diagnostics: &'a mut Diagnostics,
    pub token: Token,
    pub span: Span,
    pub previous: Token,
    pub previous_span: Span,
    /// How many `{` before the current token are still open.
    pub braces: usize,
    /// How many `(` and `[` are.
    pub brackets: usize,
    nesting: usize,
    /// Set once nothing more is worth reporting. Only the end of the file is left then.
    gave_up: bool,
}

impl<'a> Parser<'a> {
    pub fn new(file: &'a File, ast: &'a mut Ast, diagnostics: &'a mut Diagnostics) -> Self {
        let start = Span { start: file.base, end: file.base };
        let mut parser = Self {
            file,
            lexer: Token::lexer(&file.text),
            ast,
            diagnostics,
            token: Token::End,
            span: start,
            previous: Token::End,
            previous_span: start,
            braces: 0,
            brackets: 0,
            nesting: 0,
            gave_up: false,
        };
        parser.advance();
        parser
    }

    /// Moves on, and returns the span of the token left behind.
    pub fn advance(&mut self) -> Span {
        match self.token {
            Token::OpenBrace => self.braces += 1,
            Token::CloseBrace => self.braces = self.braces.saturating_sub(1),
            Token::OpenParen | Token::OpenBracket => self.brackets += 1,
            Token::CloseParen | Token::CloseBracket => {
                self.brackets = self.brackets.saturating_sub(1)
            }
            _ => {}
        }
        (self.previous, self.previous_span) = (self.token, self.span);
        (self.token, self.span) = match self.lexer.next().filter(|_| !self.gave_up) {
            Some(token) => {
                let [start, end] = [self.lexer.span().start, self.lexer.span().end];
                let span =
                    Span { start: self.file.base + start as u32, end: self.file.base + end as u32 };
                (token.unwrap_or(Token::Stray), span)
            }
            None => (Token::End, Span { start: self.span.end, end: self.span.end }),
        };
        self.previous_span
    }

    pub fn text_of(&self, span: Span) -> &'a str {
        &self.file.text[self.file.range(span)]
    }

    pub fn text(&self) -> &'a str {
        self.text_of(self.span)
    }

    pub fn starts_line(&self) -> bool {
        self.text_of(Span { start: self.previous_span.end, end: self.span.start }).contains('\n')
    }

    pub fn at_left_margin(&self) -> bool {
        self.file.text[..self.file.range(self.span).start].ends_with('\n')
    }

    /// All up to the end of the previous token.
    pub fn text_so_far(&self) -> &'a str {
        &self.file.text[..self.file.range(self.previous_span).end]
    }

    /// The current token and all that follows it.
    pub fn rest(&self) -> &'a str {
        &self.file.text[self.file.range(self.span).start..]
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, token: Token, described: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(described)) }
    }

    /// `=`, without which the error has `hint`.
    pub fn expect_equals(&mut self, hint: &str) -> Parsed<()> {
        if self.eat(Token::Equals) {
            return Ok(());
        }
        let error = self.mismatch("`=`");
        Err(self.error(error.hint(hint)))
    }

    /// A `;`, which may be left out after `}`.
    pub fn end_of_statement(&mut self) -> Parsed<()> {
        if self.eat(Token::Semicolon) || self.previous == Token::CloseBrace {
            return Ok(());
        }
        if !self.starts_line() || self.token == Token::Stray || self.hint().is_some() {
            return Err(self.unexpected("`;`"));
        }
        // Going on as if it were there finds the next mistake, and invents none.
        self.error(Diagnostic::error(self.previous_span, "expected `;` after this"));
        Ok(())
    }

    pub fn name(&mut self) -> Parsed<Name> {
        if self.token != Token::Name {
            return Err(self.unexpected("a name"));
        }
        Ok(Name { symbol: self.ast.intern(self.text()), span: self.advance() })
    }

    /// Takes the current token as a literal that `value_of` can read.
    pub fn literal<T: Default>(&mut self, value_of: fn(&str) -> Result<T, String>) -> T {
        let value = value_of(self.text()).unwrap_or_else(|message| {
            self.error(Diagnostic::error(self.span, message));
            T::default()
        });
        self.advance();
        value
    }

    pub fn string(&mut self, described: &str) -> Parsed<String> {
        if self.token != Token::Text {
            return Err(self.unexpected(described));
        }
        Ok(String::from_utf8_lossy(&self.literal(literal::bytes)).into_owned())
    }

    /// Elements with commas between, and perhaps after, up to and including `close`.
    pub fn list<T>(
        &mut self,
        close: Token,
        mut element: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut elements = Vec::new();
        while !self.eat(close) {
            elements.push(element(self)?);
            if self.token != close {
                let closer = if close == Token::CloseParen { "`,` or `)`" } else { "`,` or `]`" };
                self.expect(Token::Comma, closer)?;
            }
        }
        elements.shrink_to_fit();
        Ok(elements)
    }

    /// Parses something one level deeper.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("nesting here is deeper than the limit of {MAX_NESTING}");
            self.error(Diagnostic::error(self.span, message));
            self.gave_up = true;
            return Err(Reported);
        }
        self.nesting += 1;
        let parsed = with_stack(|| parse(self));
        self.nesting -= 1;
        parsed
    }

    /// Adds an expression that began at `start` and ended with the previous token.
    pub fn finish(&mut self, expr: Expr, start: Span) -> ExprId {
        self.ast.push(expr, start.to(self.previous_span))
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        self.diagnostics.push(Diagnostic::warning(span, message).hint(hint));
    }

    pub fn error(&mut self, error: Diagnostic) -> Reported {
        if !self.gave_up {
            self.diagnostics.push(error);
        }
        self.gave_up |= self.diagnostics.is_full();
        Reported
    }
}
