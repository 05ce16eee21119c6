//! What the rules of the grammar are made of: taking tokens, lists and literals, reporting errors,
//! and adding to the tree.

use super::cursor::Cursor;
use super::hints;
use super::literal::{self, BadLiteral};
use super::return_word::ReturnWord;
use super::token::Token;
use super::tree::{Ast, Expr, ExprId, Name, RecordType};
use crate::kernel::BinaryOp;
use crate::source::{Diagnostic, Diagnostics, Span, with_stack};

/// How deeply expressions may nest, in the source and after expansion.
pub const MAX_NESTING: usize = 10_000;

/// A rule has failed and its error has been reported. The nearest block, or else the list of items,
/// skips ahead and goes on.
pub struct Reported;

/// What a rule of the grammar returns.
pub type Parsed<T> = Result<T, Reported>;

/// The state that all the rules share.
pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub return_word: ReturnWord,
    pub ast: &'a mut Ast,
    diagnostics: &'a mut Diagnostics,
    /// How many calls of [`Self::nested`] are under way.
    nesting: usize,
}

impl<'a> Parser<'a> {
    pub fn new(
        cursor: Cursor<'a>,
        return_word: ReturnWord,
        ast: &'a mut Ast,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self { cursor, return_word, ast, diagnostics, nesting: 0 }
    }

    /// Adds an expression that began at `start` and ended with the previous token.
    pub fn finish(&mut self, expr: Expr, start: Span) -> ExprId {
        self.ast.push(expr, start.to(self.cursor.previous_span))
    }

    /// Runs a rule one level deeper. Every cycle among the rules must pass through here, which
    /// bounds the depth of the tree and finds room on the native stack.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("nesting here is deeper than the limit of {MAX_NESTING}");
            self.error(Diagnostic::error(self.cursor.span, message));
            self.cursor.abandon();
            return Err(Reported);
        }
        self.nesting += 1;
        let parsed = with_stack(|| rule(self));
        self.nesting -= 1;
        parsed
    }
}

/// Errors and warnings.
impl Parser<'_> {
    pub fn warn(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        self.diagnostics.push(Diagnostic::warning(span, message).hint(hint));
    }

    /// Reports an error, and abandons the file once no more would be shown. The errors that come
    /// of an abandoned file's sudden end are dropped.
    pub fn error(&mut self, error: Diagnostic) -> Reported {
        if !self.cursor.is_abandoned() {
            self.diagnostics.push(error);
        }
        if self.diagnostics.is_full() {
            self.cursor.abandon();
        }
        Reported
    }

    /// Reports that the current token is not what was `expected`, and guesses what was meant.
    pub fn unexpected(&mut self, expected: &str) -> Reported {
        self.error(hints::unexpected(&self.cursor, expected))
    }

    /// Reports the same, for a rule that knows the right hint.
    pub fn unexpected_with_hint(&mut self, expected: &str, hint: &str) -> Reported {
        self.error(hints::mismatch(&self.cursor, expected).hint(hint))
    }
}

/// Single tokens. In these, `described` is what an error says was expected.
impl Parser<'_> {
    /// Whether the current token is `token`.
    pub fn is_at(&self, token: Token) -> bool {
        self.cursor.token == token
    }

    /// Takes the current token if it is `token`, and says whether it was.
    pub fn eat(&mut self, token: Token) -> bool {
        self.cursor.eat(token)
    }

    /// Takes the current token, which must be `token`.
    pub fn expect(&mut self, token: Token, described: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(described)) }
    }

    /// Takes the `;` after a statement or an item. It may be left out after `}`.
    pub fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(Token::Semicolon) || self.cursor.previous == Token::CloseBrace {
            return Ok(());
        }
        let is_only_forgotten = self.cursor.starts_line()
            && !self.is_at(Token::Stray)
            && hints::guess(&self.cursor).is_none();
        if !is_only_forgotten {
            return Err(self.unexpected("`;`"));
        }
        // Going on as if it were there finds the next mistake, and invents none.
        self.error(Diagnostic::error(self.cursor.previous_span, "expected `;` after this"));
        Ok(())
    }

    pub fn name(&mut self) -> Parsed<Name> {
        if !self.is_at(Token::Name) {
            return Err(self.unexpected("a name"));
        }
        let symbol = self.ast.intern(self.cursor.text());
        let span = self.cursor.advance();
        Ok(Name { symbol, span })
    }

    /// Takes `: point` or `: &point`, if it is there, as the type of the name `declared`.
    pub fn record_type(&mut self, declared: Name) -> Parsed<Option<RecordType>> {
        if !self.eat(Token::Colon) {
            return Ok(None);
        }
        let is_address = self.eat(Token::Binary(BinaryOp::And));
        if !self.is_at(Token::Name) {
            return Err(self.unexpected("the name of a record"));
        }
        let mut module = None;
        let mut name = self.name()?;
        if self.eat(Token::Dot) {
            module = Some(name);
            name = self.name()?;
        }
        let record_type = RecordType { is_address, module, name };
        self.ast.set_record_type(declared, record_type);
        Ok(Some(record_type))
    }

    /// Takes the name of a local, a parameter or a result, and its type if it has one.
    pub fn local_name(&mut self) -> Parsed<Name> {
        let name = self.name()?;
        if let Some(RecordType { is_address: false, name: record, .. }) = self.record_type(name)? {
            let error = Diagnostic::error(record.span, "a local is one value, not a record");
            self.error(error.hint("it can hold the address of one, as in `p: &point`"));
        }
        Ok(name)
    }

    /// Takes the current token, which is a number or a character.
    pub fn number(&mut self) -> i64 {
        if self.is_at(Token::Character) {
            return self.literal(literal::character);
        }
        let has_leading_zero = literal::has_leading_zero(self.cursor.text());
        let number = self.literal(literal::number);
        // One digit means the same in every base.
        if has_leading_zero && number > 9 {
            let message = format!("this is {number}, not octal");
            self.warn(self.cursor.previous_span, message, "leave out the leading 0");
        }
        number
    }

    /// Takes the current token, which is a string that the program will have in its cells.
    pub fn string_bytes(&mut self) -> Vec<u8> {
        if literal::has_octal_escape(self.cursor.text()) {
            let message = "`\\0` is a 0 cell, which ends a string: there are no octal escapes";
            self.warn(self.cursor.span, message, "write `\\e` for `\\033`, or `\\xHH`");
        }
        self.literal(literal::bytes)
    }

    /// Takes a string that the compiler itself needs as text, such as a path.
    pub fn string(&mut self, described: &str) -> Parsed<String> {
        if !self.is_at(Token::Text) {
            return Err(self.unexpected(described));
        }
        let bytes = self.literal(literal::bytes);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Takes the current token as a literal. A bad one is reported and stands for 0 or an empty
    /// string, since the text around it can still be parsed.
    fn literal<T: Default>(&mut self, value_of: fn(&str) -> Result<T, BadLiteral>) -> T {
        let value = value_of(self.cursor.text());
        let span = self.cursor.span;
        if let Err(bad) = &value {
            self.error(Diagnostic::error(span, bad.to_string()));
        }
        self.cursor.advance();
        value.unwrap_or_default()
    }
}

/// Lists. Any of them may end in a comma.
impl Parser<'_> {
    /// Takes the elements that follow an opening bracket, and the `close` that ends them.
    pub fn list<T>(
        &mut self,
        close: Token,
        mut element: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let described = match close {
            Token::CloseParen => "`,` or `)`",
            Token::CloseBrace => "`,` or `}`",
            _ => "`,` or `]`",
        };
        let mut elements = Vec::new();
        while !self.eat(close) {
            elements.push(element(self)?);
            if !self.is_at(close) {
                self.expect(Token::Comma, described)?;
            }
        }
        // A source can hold millions of short lists.
        elements.shrink_to_fit();
        Ok(elements)
    }

    /// Takes the one or more declarations of a `let` or a `cell`, but not the `;` after them.
    pub fn declarations<T>(
        &mut self,
        declaration: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut declarations = vec![declaration(self)?];
        while self.eat(Token::Comma) && !self.is_at(Token::Semicolon) {
            declarations.push(declaration(self)?);
        }
        Ok(declarations)
    }
}
