//! What the rules of the grammar are made of: taking tokens, lists and literals, reporting errors,
//! and adding to the tree.
//!
//! Every rule gives a result. One that does not find what it needs reports that, takes nothing, and
//! goes on with an [`Expr::Error`] or a missing name in its place. So `g(1, ` is still a call of
//! `g`. The statement or item is then *damaged*: its further errors may be mere consequences, so
//! they are not reported, and what is left of it when its rule returns is skipped.

use super::cursor::Cursor;
use super::hints;
use super::literal::{self, BadLiteral};
use super::node::{Node, NodeKind};
use super::recovery::is_at_item;
use super::return_word::ReturnWord;
use super::skip::TestBodies;
use super::token::Token;
use super::tree::{Ast, Expr, ExprId, Name, RecordType};
use crate::kernel::BinaryOp;
use crate::source::{Diagnostic, Diagnostics, Span, with_stack};

/// How deeply expressions may nest, in the source and after expansion.
pub const MAX_NESTING: usize = 10_000;

/// Errors that are not reported still cost time and memory. A text with this many is no program.
const MAX_ERRORS: usize = 100_000;

/// The state that all the rules share.
pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub return_word: ReturnWord,
    pub test_bodies: TestBodies,
    pub ast: &'a mut Ast,
    /// The nodes of the lossless tree, if that is wanted.
    pub nodes: Option<Vec<Node>>,
    /// The token at which a rule last failed in the current statement or item, if one has.
    pub failed_at: Option<Span>,
    /// Whether the current statement is inside one that was damaged before it.
    pub is_muted: bool,
    /// How many errors there have been, reported or not.
    pub errors: usize,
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
        Self {
            cursor,
            return_word,
            test_bodies: TestBodies::Parse,
            ast,
            nodes: None,
            failed_at: None,
            is_muted: false,
            errors: 0,
            diagnostics,
            nesting: 0,
        }
    }

    /// Adds an expression that began at `start` and ended with the previous token.
    #[inline]
    pub fn finish(&mut self, expr: Expr, start: Span) -> ExprId {
        let is_plain = self.nodes.is_none() && !self.is_damaged();
        let last = if is_plain { self.cursor.previous_span } else { self.close(&expr, start) };
        self.ast.push(expr, start.to(last))
    }

    /// Notes the node of an expression, and gives the end of its span. One that was cut short
    /// reaches up to the current token, for that is where the rest of it will be typed.
    #[cold]
    fn close(&mut self, expr: &Expr, start: Span) -> Span {
        if let Some(kind) = NodeKind::of(expr) {
            self.note(kind, start);
        }
        let is_cut_short = self.failed_at == Some(self.cursor.span);
        if is_cut_short { self.cursor.reach() } else { self.cursor.previous_span }
    }

    /// Notes a node of the lossless tree that began at `start` and ended with the previous token.
    pub fn note(&mut self, kind: NodeKind, start: Span) {
        if let Some(nodes) = &mut self.nodes
            && start.start < self.cursor.previous_span.end
        {
            nodes.push(Node { kind, span: start.to(self.cursor.previous_span) });
        }
    }

    /// Runs a rule, and notes what it takes as a node of the lossless tree.
    pub fn node<T>(&mut self, kind: NodeKind, rule: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.cursor.span;
        let parsed = rule(self);
        self.note(kind, start);
        parsed
    }

    /// Runs a rule one level deeper. Every cycle among the rules must pass through here, which
    /// bounds the depth of the tree and finds room on the native stack.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        if self.nesting == MAX_NESTING {
            let message = format!("nesting here is deeper than the limit of {MAX_NESTING}");
            self.fail(Diagnostic::error(self.cursor.span, message));
            self.cursor.abandon();
        }
        self.nesting += 1;
        let parsed = with_stack(|| rule(self));
        self.nesting -= 1;
        parsed
    }
}

/// Errors and warnings.
impl Parser<'_> {
    /// Whether a rule has failed in the current statement or item.
    pub fn is_damaged(&self) -> bool {
        self.failed_at.is_some()
    }

    fn is_silent(&self) -> bool {
        self.is_damaged() || self.is_muted || self.cursor.is_abandoned()
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        if !self.is_silent() {
            self.diagnostics.push(Diagnostic::warning(span, message).hint(hint));
        }
    }

    /// Reports an error that leaves no doubt about how to read on. The file is abandoned once no
    /// more errors would be shown.
    pub fn error(&mut self, error: Diagnostic) {
        self.errors += 1;
        if !self.is_silent() {
            self.diagnostics.push(error);
        }
        if self.diagnostics.is_full() || self.errors >= MAX_ERRORS {
            self.cursor.abandon();
        }
    }

    /// Reports an error that damages the current statement or item.
    pub fn fail(&mut self, error: Diagnostic) {
        self.error(error);
        self.failed_at = Some(self.cursor.span);
    }

    /// Fails because the current token is not what was `expected`, and guesses what was meant.
    pub fn unexpected(&mut self, expected: &str) {
        self.fail(hints::unexpected(&self.cursor, expected));
    }

    /// Fails in the same way, for a rule that knows the right hint.
    pub fn unexpected_with_hint(&mut self, expected: &str, hint: &str) {
        self.fail(hints::mismatch(&self.cursor, expected).hint(hint));
    }

    /// Fails for want of an expression, and gives what stands in its place.
    pub fn missing_expression(&mut self, expected: &str) -> ExprId {
        self.unexpected(expected);
        self.ast.push(Expr::Error(Vec::new()), Span::empty_at(self.cursor.previous_span.end))
    }

    /// Fails for want of a name, and gives what stands in its place.
    pub fn missing_name(&mut self, expected: &str) -> Name {
        self.unexpected(expected);
        Name { symbol: self.ast.intern(""), span: Span::empty_at(self.cursor.previous_span.end) }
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

    /// Whether the current token is a name, and not the keyword of the next item.
    pub fn is_at_name(&self) -> bool {
        self.is_at(Token::Name) && !(self.cursor.is_at_left_margin() && is_at_item(&self.cursor))
    }

    /// Takes the current token, which must be `token`, and says whether it was.
    pub fn expect(&mut self, token: Token, described: &str) -> bool {
        let is_there = self.eat(token);
        if !is_there {
            self.unexpected(described);
        }
        is_there
    }

    /// Takes the `;` after a statement or an item. It may be left out after `}`.
    pub fn semicolon(&mut self) {
        if self.eat(Token::Semicolon) || self.cursor.previous == Token::CloseBrace {
            return;
        }
        let is_only_forgotten = self.cursor.starts_line()
            && !self.is_at(Token::Stray)
            && hints::guess(&self.cursor).is_none();
        if is_only_forgotten {
            // Going on as if it were there finds the next mistake, and invents none.
            self.error(Diagnostic::error(self.cursor.previous_span, "expected `;` after this"));
        } else {
            self.unexpected("`;`");
        }
    }

    pub fn name(&mut self) -> Name {
        self.name_of("a name")
    }

    pub fn name_of(&mut self, described: &str) -> Name {
        if !self.is_at_name() {
            return self.missing_name(described);
        }
        let symbol = self.ast.intern(self.cursor.text());
        let span = self.cursor.advance();
        Name { symbol, span }
    }

    /// Takes `: point` or `: &point`, if it is there, as the type of the name `declared`.
    pub fn record_type(&mut self, declared: Name) -> Option<RecordType> {
        let start = self.cursor.span;
        if !self.eat(Token::Colon) {
            return None;
        }
        let is_address = self.eat(Token::Binary(BinaryOp::And));
        let mut module = None;
        let mut name = self.name_of("the name of a record");
        if self.eat(Token::Dot) {
            module = Some(name);
            name = self.name();
        }
        self.note(NodeKind::Type, start);
        let record_type = RecordType { is_address, module, name };
        self.ast.set_record_type(declared, record_type);
        Some(record_type)
    }

    /// Takes the name of a local, a parameter or a result, and its type if it has one.
    pub fn local_name(&mut self) -> Name {
        let name = self.name();
        if let Some(RecordType { is_address: false, name: record, .. }) = self.record_type(name) {
            let error = Diagnostic::error(record.span, "a local is one value, not a record");
            self.error(error.hint("it can hold the address of one, as in `p: &point`"));
        }
        name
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
    pub fn string(&mut self, described: &str) -> String {
        if !self.is_at(Token::Text) {
            self.unexpected(described);
            return String::new();
        }
        let bytes = self.literal(literal::bytes);
        String::from_utf8_lossy(&bytes).into_owned()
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
    pub fn list<T>(&mut self, close: Token, mut element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let described = match close {
            Token::CloseParen => "`,` or `)`",
            Token::CloseBrace => "`,` or `}`",
            _ => "`,` or `]`",
        };
        let mut elements = Vec::new();
        while !self.eat(close) {
            elements.push(element(self));
            if !self.is_at(close) && !self.expect(Token::Comma, described) {
                break;
            }
        }
        // A source can hold millions of short lists.
        elements.shrink_to_fit();
        elements
    }

    /// Takes the one or more declarations of a `let` or a `cell`, but not the `;` after them.
    pub fn declarations<T>(&mut self, declaration: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut declarations = vec![self.node(NodeKind::Declaration, &declaration)];
        while self.eat(Token::Comma) && !self.is_at(Token::Semicolon) {
            declarations.push(self.node(NodeKind::Declaration, &declaration));
        }
        declarations
    }
}
