//! The calls that need no item: the kernel's forms, the host calls, `len`, `size_of`, `call` and
//! `format`.

use super::calls::call_by_number;
use super::dispatch::ComputedCall;
use super::expander::{Expander, Site};
use super::format_call::FormatCall;
use super::locations::{Place, length_of};
use super::places::place_of;
use crate::kernel::{HostCall, HostFunction, Node, NodeId};
use crate::notation::draft::{Constant, KeptRange, Number};
use crate::notation::lint::Usage;
use crate::notation::report::Attempt;
use crate::notation::resolve::{Array, BuiltIn, Environment, unknown_record};
use crate::notation::syntax::{Expr, ExprId};
use crate::source::Diagnostic;

/// The resolver has seen to it that there is the right number of `arguments`.
pub fn built_in_call<'a>(
    expander: &mut Expander<'a, '_>,
    built_in: BuiltIn,
    arguments: &[ExprId],
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let Site { env, usage, span, .. } = site;
    let mut number = |position: usize| expander.number(arguments[position], env);
    let node = match built_in {
        BuiltIn::Read => Node::Read(number(0)?),
        BuiltIn::Write => Node::Write(number(0)?, number(1)?),
        BuiltIn::Within => Node::Within(number(0)?, number(1)?),
        BuiltIn::Unary(op) => Node::Unary(op, number(0)?),
        BuiltIn::Length => Node::Number(array_length(expander, arguments[0], env)?),
        BuiltIn::SizeOf => return size_of(expander, arguments[0], site),
        BuiltIn::CallWithArguments => {
            let state = expander.expression(arguments[0], env, Usage::Callee)?;
            let arguments = expander.numbers(arguments[1..].iter().copied(), env)?;
            let is_discarded = usage == Usage::Discarded;
            let surroundings = expander.surroundings;
            let call = ComputedCall { state, arguments, is_discarded, surroundings, span };
            let Expander { builder, resolver, call_targets, .. } = expander;
            let node = call.expand(builder, resolver, call_targets)?;
            if surroundings.is_returned {
                expander.returning_call = Some(node);
            }
            return Ok(node);
        }
        BuiltIn::Format => return format_call(expander, arguments, site),
        BuiltIn::Call => {
            let state = expander.expression(arguments[0], env, Usage::Callee)?;
            return call_by_number(&mut expander.builder, state, span);
        }
        BuiltIn::Keep => {
            let from = expander.constant(arguments[0], env)?;
            let count = expander.constant(arguments[1], env)?;
            let body = expander.expression(arguments[2], env, usage)?;
            return expander.builder.keep(KeptRange { from, count }, body, span);
        }
        BuiltIn::State => return inner_state(expander, None, arguments[0], site),
        BuiltIn::NumberedState => {
            let number = expander.constant(arguments[0], env)?;
            return inner_state(expander, Some(number), arguments[1], site);
        }
        BuiltIn::Host(function) => return host_call(expander, function, arguments, site),
    };
    expander.builder.node(node, span)
}

/// The length of the array that `id` must stand for. It is not evaluated.
fn array_length<'a>(
    expander: &mut Expander<'a, '_>,
    id: ExprId,
    env: &Environment<'a>,
) -> Attempt<Number> {
    if let Some(array) = expander.resolver.type_of(id, env)?.array {
        // The way to a field may have indexes, whose mistakes must be reported too.
        if let Array::Field(_) = array {
            place_of(expander, id, env)?;
        }
        return Ok(length_of(&mut expander.builder, array));
    }
    // An unknown name or field is the better explanation.
    if !matches!(place_of(expander, id, env)?, Place::Invalid) {
        let error =
            Diagnostic::error(expander.resolver.written_at(id, env), "this is not an array");
        let hint = "only what is declared with `[…]` has a length; an address has none";
        expander.reporter.error(error.hint(hint))?;
    }
    Ok(Number::Literal(1))
}

fn size_of<'a>(
    expander: &mut Expander<'a, '_>,
    record: ExprId,
    Site { env, span, .. }: Site<'a, '_>,
) -> Attempt<NodeId> {
    let Some(written) = expander.resolver.as_record_type(record) else {
        let span = env.span_of(expander.ast, record);
        return expander.invalid(Diagnostic::error(span, "expected the name of a record"));
    };
    match expander.resolver.record(written, env) {
        Ok(record) => expander.builder.number(Number::Size(record), span),
        Err((unknown, reader)) => {
            expander.invalid(unknown_record(expander.ast, expander.items, unknown, reader))
        }
    }
}

/// `format(buffer, format, values…)`
fn format_call<'a>(
    expander: &mut Expander<'a, '_>,
    arguments: &[ExprId],
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let Site { env, span, .. } = site;
    let (buffer, text, values) = (arguments[0], arguments[1], &arguments[2..]);
    if let Expr::Text(_) = expander.ast[buffer]
        && !matches!(expander.ast[expander.resolver.look_through(text, env)?.0], Expr::Text(_))
    {
        let error = Diagnostic::error(span, "`format` takes the array to write to first");
        return expander
            .invalid(error.hint("as in `format(line, \"%d\", x)`, after `cell line[80];`"));
    }
    if expander.resolver.type_of(buffer, env)?.element.record().is_some() {
        let span = expander.resolver.written_at(buffer, env);
        return expander.invalid(Diagnostic::error(span, "`format` needs an array of cells"));
    }
    let capacity = array_length(expander, buffer, env)?;
    let format = match expander.formats.check(&expander.resolver, text, env, values.len(), span)? {
        Ok(format) => format,
        Err(error) => return expander.invalid(error),
    };
    let buffer = expander.number(buffer, env)?;
    let text = expander.number(text, env)?;
    let values = expander.numbers(values.iter().copied(), env)?;
    let call = FormatCall { buffer, capacity, format: &format, text, values, span };
    call.expand(&mut expander.builder, &expander.resolver)
}

fn inner_state<'a>(
    expander: &mut Expander<'a, '_>,
    number: Option<Constant>,
    body: ExprId,
    Site { env, span, .. }: Site<'a, '_>,
) -> Attempt<NodeId> {
    let name = env.macro_name().map(|name| &expander.ast[name]);
    let state = expander.builder.add_inner_state(number, name, span);
    expander.state_body(state, body, env)?;
    expander.builder.number(Number::State(state), span)
}

fn host_call<'a>(
    expander: &mut Expander<'a, '_>,
    function: HostFunction,
    arguments: &[ExprId],
    Site { env, span, .. }: Site<'a, '_>,
) -> Attempt<NodeId> {
    let (format, values) = match arguments {
        [format, values @ ..] if function.argument_count().is_none() => {
            let given = values.len();
            (Some(expander.formats.check(&expander.resolver, *format, env, given, span)?), values)
        }
        values => (None, values),
    };
    let values = expander.numbers(values.iter().copied(), env)?;
    match format.transpose() {
        Ok(format) => {
            expander.builder.node(Node::Host(HostCall { function, format }, values.into()), span)
        }
        Err(error) => expander.invalid(error),
    }
}
