//! The state that the rules of the grammar share: how they report errors and add to the tree.
//!
//! Every rule gives a result. One that does not find what it needs reports that, takes nothing, and
//! goes on with an [`Expr::Error`] or a missing name in its place. So `g(1, ` is still a call of
//! `g`. The statement or item is then *damaged*: its further errors may be mere consequences, so
//! they are not reported, and what is left of it when its rule returns is skipped.

use super::cursor::Cursor;
use super::hints;
use super::node::{Node, NodeKind};
use super::return_word::ReturnWord;
use super::skip::TestBodies;
use super::tree::{Ast, Expr, ExprId, Name};
use crate::kernel::MAX_NESTING;
use crate::source::{Diagnostic, Diagnostics, Span, with_stack};

/// Errors that are not reported still cost time and memory. A text with this many is no program.
const MAX_ERRORS: usize = 100_000;

/// A file that is being parsed.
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

    /// Reports an error that leaves no doubt about how to read on.
    pub fn error(&mut self, error: Diagnostic) {
        self.report(|_| error);
    }

    /// Reports an error that damages the current statement or item.
    pub fn fail(&mut self, error: Diagnostic) {
        self.fail_with(|_| error);
    }

    /// Fails because the current token is not what was `expected`, and guesses what was meant.
    pub fn unexpected(&mut self, expected: &str) {
        self.fail_with(|cursor| hints::unexpected(cursor, expected));
    }

    /// Fails in the same way, for a rule that knows the right hint.
    pub fn unexpected_with_hint(&mut self, expected: &str, hint: &str) {
        self.fail_with(|cursor| hints::mismatch(cursor, expected).hint(hint));
    }

    fn fail_with(&mut self, error: impl FnOnce(&Cursor) -> Diagnostic) {
        self.report(error);
        self.failed_at = Some(self.cursor.span);
    }

    /// Counts an error, and abandons the file once no more would be shown. The error is made only
    /// if it is reported, since thousands of open brackets may each fail at one long token.
    fn report(&mut self, error: impl FnOnce(&Cursor) -> Diagnostic) {
        self.errors += 1;
        if !self.is_silent() {
            self.diagnostics.push(error(&self.cursor));
        }
        if self.diagnostics.is_full() || self.errors >= MAX_ERRORS {
            self.cursor.abandon();
        }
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
