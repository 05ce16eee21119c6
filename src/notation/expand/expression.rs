//! Operators, names and blocks.

use super::items::{Author, Named};
use super::lint::Usage;
use super::scope::{LocalId, Meaning, Scope};
use super::{Expanded, Expander, Placeholder};
use crate::kernel::{BinaryOp, Effects, Logic, Node, NodeId, UnaryOp};
use crate::notation::syntax::{Def, Expr, ExprId, Name, Statement};
use crate::source::{Diagnostic, Span};

impl<'a> Expander<'a> {
    pub(super) fn expression(&mut self, id: ExprId, scope: &Scope<'a>, usage: Usage) -> Expanded {
        let span = scope.span_of(self.ast, id);
        self.check_size(span)?;
        let reported = self.diagnostics.count();
        let node = self.nested(span, |this| this.by_kind(id, scope, usage, span))?;
        // One mistake gets one message: the innermost.
        if scope.author == Author::Program && self.diagnostics.count() == reported {
            self.lint(id, scope, usage, node);
        }
        Ok(node)
    }

    fn by_kind(&mut self, id: ExprId, scope: &Scope<'a>, usage: Usage, span: Span) -> Expanded {
        match &self.ast[id] {
            Expr::Number(number) => self.number(*number, span),
            Expr::Text(_) => self.address_of(id, scope, span),
            Expr::Name(name) => self.name(id, *name, scope, usage),
            Expr::Parenthesised(inner) => self.expression(*inner, scope, usage),
            Expr::Index { array, index } => {
                let address = self.element(*array, *index, scope, span)?;
                self.node(Node::Read(address), span)
            }
            Expr::AddressOf(place) => self.address_of(*place, scope, span),
            Expr::Unary(op, operand) => {
                let usage = if *op == UnaryOp::Not { usage.of_condition() } else { Usage::Number };
                let operand = self.expression(*operand, scope, usage)?;
                self.node(Node::Unary(*op, operand), span)
            }
            Expr::Chain { first, rest } => self.chain(*first, rest, scope),
            Expr::Logic(logic, operands) => self.logic(*logic, operands, scope, usage, span),
            Expr::Assign { place, op, value } => self.assign(*place, *op, *value, scope, span),
            Expr::Block { statements, value } => self.block(statements, *value, scope, usage, span),
            Expr::Call { name, arguments } => self.call(id, *name, arguments, scope, usage),
        }
    }

    fn name(&mut self, id: ExprId, name: Name, scope: &Scope<'a>, usage: Usage) -> Expanded {
        let span = scope.span_of(self.ast, id);
        match self.meaning(name.symbol, scope) {
            Meaning::Argument(argument, caller) => {
                let usage = usage.of_parameter(&self.ast[name.symbol], scope.author);
                self.expression(argument, &caller, usage)
            }
            Meaning::Local(local) => self.read_local(local, span),
            Meaning::Item(Named::Macro(def, author)) => {
                self.expand_macro((def, author), id, scope, usage)
            }
            Meaning::Item(Named::State(state)) => {
                let state = self.declared_state(state).state;
                self.placeholder(Placeholder::State(state), span)
            }
            Meaning::Item(Named::Cell(cell)) => {
                let address = self.cell_address(cell, span)?;
                if self.is_array(cell) { Ok(address) } else { self.node(Node::Read(address), span) }
            }
            Meaning::RunningState if self.states.is_inside_one() => self.node(Node::State, span),
            Meaning::RunningState => {
                self.invalid(Diagnostic::error(span, "`a` has no value outside a state"))
            }
            Meaning::Unknown => self.invalid(self.unknown_name(name, scope)),
        }
    }

    pub(super) fn expand_macro(
        &mut self,
        (def, author): (&'a Def, Author),
        call: ExprId,
        caller: &Scope<'a>,
        usage: Usage,
    ) -> Expanded {
        let scope = self.macro_scope((def, author), call, caller)?;
        let first = self.tree.size();
        let node = self.expression(def.body, &scope, usage)?;
        if author == Author::Program && self.tree.has(node, Effects::ACTS) {
            let used = (caller.span_of(self.ast, call), first..self.tree.size());
            // Only macros that do nothing but hand on their arguments could make more.
            if self.macro_uses.len() < self.tree.size() {
                self.macro_uses.push(used);
            }
        }
        Ok(node)
    }

    fn chain(&mut self, first: ExprId, rest: &[(BinaryOp, ExprId)], scope: &Scope<'a>) -> Expanded {
        let start = scope.span_of(self.ast, first);
        let (op, second) = rest[0];
        let mut left = self.expression(first, scope, Usage::before(op, &self.ast[second]))?;
        for &(op, operand) in rest {
            let right = self.expression(operand, scope, Usage::Number)?;
            left = self
                .node(Node::Binary(op, left, right), start.to(scope.span_of(self.ast, operand)))?;
        }
        Ok(left)
    }

    fn logic(
        &mut self,
        logic: Logic,
        operands: &[ExprId],
        scope: &Scope<'a>,
        usage: Usage,
        span: Span,
    ) -> Expanded {
        let expanded = operands.iter().enumerate().map(|(position, &operand)| {
            let is_last = position + 1 == operands.len();
            self.expression(
                operand,
                scope,
                if is_last { usage.of_last_operand() } else { usage.of_condition() },
            )
        });
        let node = Node::Logic(logic, expanded.collect::<Expanded<_>>()?);
        self.node(node, span)
    }

    fn block(
        &mut self,
        statements: &[Statement],
        value: Option<ExprId>,
        scope: &Scope<'a>,
        usage: Usage,
        span: Span,
    ) -> Expanded {
        let mark = self.locals.mark();
        let mut steps = Vec::new();
        for statement in statements {
            match statement {
                Statement::Let(bindings) => self.bind(bindings, scope, span, &mut steps)?,
                Statement::Discard(expr) => {
                    let node = self.expression(*expr, scope, Usage::Discarded)?;
                    self.lint_statement(*expr, node);
                    steps.push(self.discard(node)?);
                }
            }
        }
        if let Some(value) = value {
            steps.push(self.expression(value, scope, usage.of_block_value())?);
        }
        self.locals.forget_since(mark, self.tree.size());
        self.sequence(steps, span)
    }

    /// The locals of one `let`: all its values first, since none of them sees the new names.
    fn bind(
        &mut self,
        bindings: &[(Name, ExprId)],
        scope: &Scope<'a>,
        block: Span,
        steps: &mut Vec<NodeId>,
    ) -> Expanded<()> {
        let values =
            bindings.iter().map(|&(_, value)| self.expression(value, scope, Usage::Number));
        let values: Vec<_> = values.collect::<Expanded<_>>()?;
        for (&(name, written), value) in bindings.iter().zip(values) {
            let local = self.declare_local(name, scope, block)?;
            let span = scope.span_of(self.ast, written);
            let span = if span == self.ast.span(written) { name.span.to(span) } else { span };
            steps.push(self.write_local(local, value, span)?);
        }
        Ok(())
    }

    /// `s || t || e`, where every step but the last yields 0: the truth of the last.
    pub(super) fn sequence(&mut self, mut steps: Vec<NodeId>, span: Span) -> Expanded {
        match steps[..] {
            [] => return self.number(0, span),
            [only] if self.yields_truth(only) => return Ok(only),
            [_] => steps.push(self.number(0, span)?),
            _ => {}
        }
        self.node(Node::Logic(Logic::Or, steps.into()), span)
    }

    /// `node & 0`, unless it yields 0 anyway.
    pub(super) fn discard(&mut self, node: NodeId) -> Expanded {
        if self.yields_zero(node) {
            return Ok(node);
        }
        let span = self.tree.span(node);
        let zero = self.number(0, span)?;
        self.node(Node::Binary(BinaryOp::And, node, zero), span)
    }

    /// Whether a glance shows that `node` always yields 0.
    pub(super) fn yields_zero(&self, node: NodeId) -> bool {
        self.is_zero_within(node, 3)
    }

    fn is_zero_within(&self, node: NodeId, depth: usize) -> bool {
        match &self.tree[node] {
            Node::Write(..) => true,
            Node::Host(call, _) => call.function.yields_zero(),
            Node::Binary(BinaryOp::And, _, mask) => self.is_zero_within(*mask, 0),
            Node::Number(number) => *number == 0,
            Node::Logic(Logic::Or, operands) if depth > 0 => {
                operands.iter().rev().all(|&operand| self.is_zero_within(operand, depth - 1))
            }
            _ => false,
        }
    }

    /// Whether a glance shows that `node` yields 0 or 1.
    pub(super) fn yields_truth(&self, node: NodeId) -> bool {
        match self.tree[node] {
            Node::Logic(..) | Node::Call(_) | Node::Unary(UnaryOp::Not, _) | Node::Number(1) => {
                true
            }
            Node::Binary(op, ..) if op.compares() => true,
            _ => self.yields_zero(node),
        }
    }

    /// A local with no name, to hold a value for a moment.
    pub(super) fn temporary(&mut self, span: Span) -> LocalId {
        self.locals.add(None, self.states.group(), span)
    }

    pub(super) fn read_local(&mut self, local: LocalId, span: Span) -> Expanded {
        let address = self.placeholder(Placeholder::Local(local), span)?;
        let read = self.node(Node::Read(address), span)?;
        self.locals[local].last_read = Some(read);
        Ok(read)
    }

    pub(super) fn write_local(&mut self, local: LocalId, value: NodeId, span: Span) -> Expanded {
        let address = self.placeholder(Placeholder::Local(local), span)?;
        self.node(Node::Write(address, value), span)
    }
}
