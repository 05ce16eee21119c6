//! Calls: of macros, of states, and of what is built in.

use std::sync::Arc;

use super::items::{DoId, Named};
use super::lint::Usage;
use super::scope::Scope;
use super::states::Group;
use super::{Expanded, Expander, Placeholder};
use crate::kernel::{BinaryOp, Effects, Format, HostCall, HostFunction, Node, NodeId, UnaryOp};
use crate::notation::syntax::{Expr, ExprId, Name};
use crate::source::{Diagnostic, Span};

/// The built-ins besides the host's, with their argument counts.
pub const BUILT_INS: [(&str, usize); 11] = [
    ("R", 1),
    ("W", 2),
    ("f", 1),
    ("within", 2),
    ("keep", 3),
    ("popcount", 1),
    ("ctz", 1),
    ("clz", 1),
    ("len", 1),
    ("state", 1),
    ("state", 2),
];

impl<'a> Expander<'a> {
    pub(super) fn call(
        &mut self,
        id: ExprId,
        name: Name,
        arguments: &[ExprId],
        scope: &Scope<'a>,
        usage: Usage,
    ) -> Expanded {
        let span = scope.span_of(self.ast, id);
        match self.items.callable(name.symbol, arguments.len(), scope.author) {
            Some(Named::Macro(def, author)) => self.expand_macro((def, author), id, scope, usage),
            Some(Named::State(state)) => self.call_state(state, arguments, scope, span),
            _ => self.built_in(name, arguments, scope, usage, span),
        }
    }

    fn built_in(
        &mut self,
        name: Name,
        arguments: &[ExprId],
        scope: &Scope<'a>,
        usage: Usage,
        span: Span,
    ) -> Expanded {
        let ast = self.ast;
        let mut number = |id| self.expression(id, scope, Usage::Number);
        let node = match (&ast[name.symbol], arguments) {
            ("R", &[address]) => Node::Read(number(address)?),
            ("W", &[address, value]) => Node::Write(number(address)?, number(value)?),
            ("within", &[index, length]) => Node::Within(number(index)?, number(length)?),
            ("popcount", &[x]) => Node::Unary(UnaryOp::Popcount, number(x)?),
            ("ctz", &[x]) => Node::Unary(UnaryOp::Ctz, number(x)?),
            ("clz", &[x]) => Node::Unary(UnaryOp::Clz, number(x)?),
            ("len", &[array]) => Node::Number(self.length(array, scope)?.unwrap_or(1).into()),
            ("f", &[state]) => return self.call_number(state, scope, span),
            ("state", &[body]) => return self.inner_state(None, body, scope, span),
            ("state", &[number, body]) => {
                let number = self.constant(number, scope, "a state's number")?;
                return self.inner_state(number, body, scope, span);
            }
            ("keep", &[from, count, body]) => {
                let from =
                    self.constant(from, scope, "the address that `keep` starts at")?.unwrap_or(0);
                let count = self.size(count, scope, "the number of cells to keep")?;
                Node::Keep { from, count, body: self.expression(body, scope, usage)? }
            }
            (spelling, _) => match HostFunction::all().find(|function| function.name() == spelling)
            {
                Some(function) if function.argument_count() == Some(arguments.len()) => Node::Host(
                    HostCall { function, format: None },
                    self.numbers(arguments, scope)?.into(),
                ),
                Some(function) if function.argument_count().is_none() && !arguments.is_empty() => {
                    return self.formatted(function, arguments, scope, span);
                }
                _ => {
                    self.report(self.unknown_call(name, arguments.len(), scope))?;
                    Node::Number(1)
                }
            },
        };
        self.node(node, span)
    }

    fn numbers(&mut self, arguments: &[ExprId], scope: &Scope<'a>) -> Expanded<Vec<NodeId>> {
        arguments.iter().map(|&argument| self.expression(argument, scope, Usage::Number)).collect()
    }

    /// `print` and its kin.
    fn formatted(
        &mut self,
        function: HostFunction,
        arguments: &[ExprId],
        scope: &Scope<'a>,
        span: Span,
    ) -> Expanded {
        let format = self.format(arguments[0], scope)?;
        let values = self.numbers(&arguments[1..], scope)?;
        match format {
            Err(error) => self.invalid(error),
            Ok(format) if format.argument_count != values.len() => {
                let (wanted, given) = (format.argument_count, values.len());
                let plural = if wanted == 1 { "" } else { "s" };
                let message =
                    format!("the format takes {wanted} value{plural}, but is given {given}");
                self.invalid(Diagnostic::error(span, message))
            }
            Ok(format) => self
                .node(Node::Host(HostCall { function, format: Some(format) }, values.into()), span),
        }
    }

    fn format(
        &mut self,
        written: ExprId,
        scope: &Scope<'a>,
    ) -> Expanded<Result<Arc<Format>, Diagnostic>> {
        let (id, inner) = self.resolve(written, scope)?;
        if let Some(format) = self.formats.get(&id) {
            return Ok(Ok(format.clone()));
        }
        let Expr::Text(text) = &self.ast[id] else {
            let error = Diagnostic::error(
                scope.span_of(self.ast, written),
                "a format must be a string literal",
            );
            return Ok(Err(error
                .hint(r#"print a number with `"%d"`, and the string at an address with `"%s"`"#)));
        };
        Ok(match Format::parse(text) {
            Ok(format) => Ok(self.formats.entry(id).or_insert(Arc::new(format)).clone()),
            Err(message) => Err(Diagnostic::error(inner.span_of(self.ast, id), message).hint(
                "a field is `%d`, `%x`, `%c`, `%s` or `%%`, with `-`, `0`, and a width or `*`",
            )),
        })
    }

    /// `f(state)`.
    fn call_number(&mut self, state: ExprId, scope: &Scope<'a>, span: Span) -> Expanded {
        let placeholders = self.placeholders.len();
        let mut number = self.expression(state, scope, Usage::Number)?;
        self.states.note_called_directly(number);
        let mut steps = Vec::new();
        // A `keep` around the call must not undo what its argument does to a local.
        if self.placeholders.len() > placeholders
            && self.tree.has(number, Effects::WRITES | Effects::CALLS)
        {
            let held = self.temporary(span);
            steps.push(self.write_local(held, number, span)?);
            number = self.read_local(held, span)?;
        }
        steps.push(self.node(Node::Call(number), span)?);
        self.sequence(steps, span)
    }

    /// `W(parameter, argument) || … || W(result, 0) || f(state)`, and then the result.
    fn call_state(
        &mut self,
        id: DoId,
        arguments: &[ExprId],
        scope: &Scope<'a>,
        span: Span,
    ) -> Expanded {
        let callee = self.declared_state(id);
        let is_recursive = self.states.group() == Group::Do(id);
        let mut values = self.numbers(arguments, scope)?;

        // An argument waits in a temporary if a later one could read or write its parameter. In a
        // recursive call it also does if it has effects, which the `keep` to come would undo.
        let waiting = if is_recursive {
            let must_wait = |(&value, &parameter): (&NodeId, _)| {
                self.tree.has(value, Effects::ACTS)
                    || self.locals[parameter].last_read > Some(value)
            };
            values.iter().zip(&callee.parameters).rposition(must_wait).map_or(0, |last| last + 1)
        } else {
            values.iter().rposition(|&value| self.tree.has(value, Effects::CALLS)).unwrap_or(0)
        };
        let mut before = Vec::new();
        for value in &mut values[..waiting] {
            if self.tree.number(*value).is_none() {
                let held = self.temporary(span);
                before.push(self.write_local(held, *value, span)?);
                *value = self.read_local(held, span)?;
            }
        }

        let mut steps = Vec::new();
        for position in (waiting..values.len()).chain(0..waiting) {
            steps.push(self.write_local(callee.parameters[position], values[position], span)?);
        }
        if let Some(result) = callee.result {
            let zero = self.number(0, span)?;
            steps.push(self.write_local(result, zero, span)?);
        }
        let number = self.placeholder(Placeholder::State(callee.state), span)?;
        let call = self.node(Node::Call(number), span)?;
        steps.push(call);
        let mut whole = self.sequence(steps, span)?;
        if let Some(result) = callee.result {
            let (done, result) = (self.discard(whole)?, self.read_local(result, span)?);
            whole = self.node(Node::Binary(BinaryOp::Or, done, result), span)?;
        }
        if is_recursive && whole != call {
            self.states.recursive_calls.insert(whole, call);
        }

        if before.is_empty() {
            return Ok(whole);
        }
        if callee.result.is_none() {
            before.push(whole);
            return self.sequence(before, span);
        }
        let before = self.sequence(before, span)?;
        self.node(Node::Binary(BinaryOp::Or, before, whole), span)
    }
}
