//! Statements.

use super::cursor::is_name;
use super::keywords::{Keyword, keyword};
use super::parser::{OpenFunction, Parser};
use crate::c::parse::typing::{Jumps, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::*;

impl<'a> Parser<'a> {
    /// Adds a statement that has the tokens taken since `start`.
    pub(super) fn add_statement(&mut self, kind: StatementKind, start: TokenRange) -> StatementId {
        let tokens = self.since(start);
        self.typer.tree.statements.add(Statement { kind, tokens })
    }

    pub(super) fn expression_statement(&mut self, expression: ExpressionId) -> StatementId {
        let tokens = self.typer.tokens_of(expression);
        let kind = StatementKind::Expression(self.typer.rvalue(expression));
        self.typer.tree.statements.add(Statement { kind, tokens })
    }

    /// The statements of a block, which has a scope of its own.
    fn block(&mut self) -> Result<Vec<StatementId>> {
        let mut statements = Vec::new();
        self.typer.scopes.open();
        self.block_items(&mut statements)?;
        self.typer.close_scope(self.position - 1);
        Ok(statements)
    }

    /// Adds what is between a pair of braces to `statements`.
    pub(super) fn block_items(&mut self, statements: &mut Vec<StatementId>) -> Result<()> {
        self.expect("{")?;
        while !self.eat("}") {
            if self.is_at_end() {
                return Err(self.expected("`}`"));
            } else if self.is_at_declaration() {
                self.declaration(statements)?;
            } else if let Some(label) = self.label()? {
                statements.push(label);
            } else {
                statements.push(self.nested(Self::unlabelled_statement)?);
            }
        }
        Ok(())
    }

    /// The braces of GNU C's `({ statements; value; })`.
    pub(super) fn statement_expression(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        let outer = self.open_function().jumps.enter_expression(start);
        let mut statements = self.block()?;
        self.open_function().jumps.leave_expression(outer);
        let value = match statements.last().map(|&last| &self.typer.tree.statements[last].kind) {
            Some(&StatementKind::Expression(value)) => {
                statements.pop();
                Some(value)
            }
            _ => None,
        };
        let body = self.add_statement(StatementKind::Block(statements), start);
        let void = self.typer.void();
        let ty = value.map_or(void, |value| self.typer.type_of(value));
        Ok(self.typer.add(ExpressionKind::Statements { body, value }, ty, self.since(start)))
    }

    fn statement(&mut self) -> Result<StatementId> {
        let start = self.here();
        let mut statements = Vec::new();
        while let Some(label) = self.label()? {
            statements.push(label);
        }
        let statement = self.nested(Self::unlabelled_statement)?;
        if statements.is_empty() {
            return Ok(statement);
        }
        statements.push(statement);
        Ok(self.add_statement(StatementKind::Block(statements), start))
    }

    /// `name:`, `case value:` or `default:`, if one is next.
    fn label(&mut self) -> Result<Option<StatementId>> {
        let start = self.here();
        let label = if self.eat("case") {
            let (low, high) = self.constant_range()?;
            let at = self.since(start);
            let (typer, jumps) = self.jumps();
            typer.add_case(jumps, low, high, at)?
        } else if self.eat("default") {
            let (typer, jumps) = self.jumps();
            typer.add_default(jumps, start)?
        } else if self.second_text() == ":" && is_name(self.peek()) {
            let name = self.name()?;
            let (typer, jumps) = self.jumps();
            typer.define_label(jumps, name)?
        } else {
            return Ok(None);
        };
        self.expect(":")?;
        Ok(Some(self.add_statement(StatementKind::Label(label), start)))
    }

    fn unlabelled_statement(&mut self) -> Result<StatementId> {
        let start = self.here();
        let kind = match self.text() {
            "if" => return self.if_statement(),
            "{" => StatementKind::Block(self.block()?),
            "switch" => self.switch()?,
            "while" => self.while_loop()?,
            "for" => self.for_loop()?,
            _ => {
                let kind = self.simple_statement()?;
                self.expect(";")?;
                kind
            }
        };
        Ok(self.add_statement(kind, start))
    }

    /// A statement that ends in a semicolon, without that.
    fn simple_statement(&mut self) -> Result<StatementKind> {
        match self.text() {
            ";" => Ok(StatementKind::Block(Vec::new())),
            "do" => self.do_loop(),
            "goto" => self.goto(),
            "break" | "continue" => self.break_or_continue(),
            "return" => self.return_statement(),
            text if keyword(text) == Some(Keyword::Asm) => self.assembly(),
            _ => {
                self.refuse_unknown_type()?;
                let expression = self.expression()?;
                Ok(StatementKind::Expression(self.typer.rvalue(expression)))
            }
        }
    }

    /// A chain of `else if` is read in a loop, so that it does not count as nesting.
    fn if_statement(&mut self) -> Result<StatementId> {
        let mut branches = Vec::new();
        let mut otherwise = loop {
            let start = self.here();
            self.advance();
            branches.push((start, self.condition()?, self.statement()?));
            if !self.eat("else") {
                break None;
            }
            if self.text() != "if" {
                break Some(self.statement()?);
            }
        };
        for (start, test, then) in branches.into_iter().rev() {
            otherwise =
                Some(self.add_statement(StatementKind::If { test, then, otherwise }, start));
        }
        Ok(otherwise.expect("there is a first branch"))
    }

    /// A test in parentheses.
    fn condition(&mut self) -> Result<ExpressionId> {
        let test = self.in_parentheses(Self::expression)?;
        self.typer.condition(test)
    }

    fn switch(&mut self) -> Result<StatementKind> {
        self.advance();
        let value = self.in_parentheses(Self::expression)?;
        let (typer, jumps) = self.jumps();
        typer.open_switch(jumps, value)?;
        let on_break = typer.add_label();
        let outer = jumps.on_break.replace(on_break);
        let body = self.statement()?;
        let (typer, jumps) = self.jumps();
        jumps.on_break = outer;
        Ok(StatementKind::Switch(typer.close_switch(jumps, body, on_break)))
    }

    fn while_loop(&mut self) -> Result<StatementKind> {
        self.advance();
        let test = Some(self.condition()?);
        Ok(StatementKind::Loop(Loop { test, ..self.loop_body(LoopKind::While)? }))
    }

    fn do_loop(&mut self) -> Result<StatementKind> {
        self.advance();
        let untested = self.loop_body(LoopKind::DoWhile)?;
        self.expect("while")?;
        Ok(StatementKind::Loop(Loop { test: Some(self.condition()?), ..untested }))
    }

    fn for_loop(&mut self) -> Result<StatementKind> {
        let start = self.here();
        self.advance();
        self.expect("(")?;
        self.typer.scopes.open();
        let mut statements = Vec::new();
        if self.is_at_declaration() {
            self.declaration(&mut statements)?;
        } else if let Some(first) = self.clause(";")? {
            statements.push(self.expression_statement(first));
        }
        let test = self.clause(";")?.map(|test| self.typer.condition(test)).transpose()?;
        let step = self.clause(")")?;
        let kind = StatementKind::Loop(Loop { test, step, ..self.loop_body(LoopKind::For)? });
        self.typer.close_scope(self.position - 1);
        statements.push(self.add_statement(kind, start));
        Ok(StatementKind::Block(statements))
    }

    /// A clause of a `for`, which may be empty, and the token that ends it.
    fn clause(&mut self, end: &str) -> Result<Option<ExpressionId>> {
        if self.eat(end) {
            return Ok(None);
        }
        let expression = self.expression()?;
        self.expect(end)?;
        Ok(Some(self.typer.rvalue(expression)))
    }

    /// The body of a loop, as a loop that has no test and no step yet.
    fn loop_body(&mut self, kind: LoopKind) -> Result<Loop> {
        let (typer, jumps) = self.jumps();
        let (on_break, on_continue) = (typer.add_label(), typer.add_label());
        let outer = (jumps.on_break.replace(on_break), jumps.on_continue.replace(on_continue));
        let body = self.statement()?;
        let jumps = &mut self.open_function().jumps;
        (jumps.on_break, jumps.on_continue) = outer;
        Ok(Loop { kind, test: None, body, step: None, on_break, on_continue })
    }

    fn goto(&mut self) -> Result<StatementKind> {
        let start = self.here();
        self.advance();
        if self.eat("*") {
            self.expression()?;
            return Ok(self.unsupported_statement("a computed `goto`", start));
        }
        let name = self.name()?;
        let (typer, jumps) = self.jumps();
        Ok(StatementKind::Goto(typer.use_label(jumps, name)?))
    }

    fn break_or_continue(&mut self) -> Result<StatementKind> {
        let (at, is_break) = (self.here(), self.text() == "break");
        self.advance();
        let (typer, jumps) = self.jumps();
        let (target, message) = match is_break {
            true => (jumps.on_break, "`break` is not within a loop or a `switch`"),
            false => (jumps.on_continue, "`continue` is not within a loop"),
        };
        target.map(StatementKind::Goto).ok_or_else(|| typer.error(at, message))
    }

    fn return_statement(&mut self) -> Result<StatementKind> {
        self.advance();
        if self.text() == ";" {
            return Ok(StatementKind::Return(None));
        }
        let value = self.expression()?;
        let result = self.open_function().result;
        Ok(StatementKind::Return(Some(self.typer.convert(value, result)?)))
    }

    fn assembly(&mut self) -> Result<StatementKind> {
        let start = self.here();
        self.advance();
        self.qualifiers()?;
        self.skip_parentheses()?;
        Ok(self.unsupported_statement("`asm`", start))
    }

    fn unsupported_statement(&mut self, thing: &str, start: TokenRange) -> StatementKind {
        let void = self.typer.void();
        StatementKind::Expression(self.typer.unsupported(thing, void, self.since(start)))
    }

    fn open_function(&mut self) -> &mut OpenFunction<'a> {
        self.function.as_mut().expect("statements are in functions")
    }

    /// The typer and the targets of jumps, borrowed together.
    fn jumps(&mut self) -> (&mut Typer<'a>, &mut Jumps) {
        (&mut self.typer, &mut self.function.as_mut().expect("statements are in functions").jumps)
    }
}
