//! The walk over an expression, which hands each form to the file that knows it.
//!
//! A macro is expanded by walking its body in a new environment, and a parameter by walking the
//! argument in the caller's. So an argument is expanded once for each time that the body names it.

use super::blocks::block_value;
use super::built_ins::built_in_call;
use super::calls::call_by_name;
use super::exits::is_called_break;
use super::expander::{Expander, Site};
use super::matching::match_value;
use super::places::{address_of, assign, content};
use crate::kernel::{BinaryOp, Logic, Node, NodeId};
use crate::notation::draft::{ExitKind, Number};
use crate::notation::items::{Items, MacroId};
use crate::notation::lint::Usage;
use crate::notation::report::{Attempt, Reporter};
use crate::notation::resolve::{Callee, Environment, Meaning};
use crate::notation::syntax::{Ast, Expr, ExprId};
use crate::source::Diagnostic;

/// An expander with an empty draft, which knows every form.
pub fn new_expander<'a, 'r>(
    ast: &'a Ast,
    items: &'a Items,
    reporter: &'r mut Reporter,
) -> Expander<'a, 'r> {
    Expander::new(ast, items, reporter, walk)
}

fn walk<'a>(expander: &mut Expander<'a, '_>, site: Site<'a, '_>) -> Attempt<NodeId> {
    let Site { id, env, usage, span } = site;
    match &expander.ast[id] {
        Expr::Number(value) => expander.builder.literal(*value, span),
        // The parser has reported it.
        Expr::Error(_) => expander.builder.literal(1, span),
        Expr::Parenthesised(inner) => expander.expression(*inner, env, usage),
        Expr::Name(_) | Expr::Field { .. } | Expr::Index { .. } => {
            match expander.resolver.meaning_of(id, env) {
                Some(meaning) => named(expander, meaning, site),
                None => content(expander, site),
            }
        }
        Expr::Call { arguments, .. } => call_value(expander, arguments, site),
        Expr::Text(_) => address_of(expander, id, site),
        Expr::AddressOf(place) => address_of(expander, *place, site),
        Expr::Unary(op, operand) => {
            let operand = expander.expression(*operand, env, usage.of_unary_operand(*op))?;
            expander.builder.node(Node::Unary(*op, operand), span)
        }
        Expr::Chain { first, rest } => operator_chain(expander, *first, rest, env),
        Expr::Logic(logic, operands) => logic_chain(expander, *logic, operands, site),
        Expr::Assign { place, op, value } => assign(expander, *place, *op, *value, site),
        Expr::Block { statements, value } => block_value(expander, statements, *value, site),
        Expr::Return(value) => expander.returned(*value, site),
        Expr::Match { value, arms } => match_value(expander, *value, arms, site),
        Expr::List(_) => {
            let hint = "only the first values of records are lists in a list";
            expander.invalid(Diagnostic::error(span, "expected a number, found a list").hint(hint))
        }
    }
}

fn named<'a>(
    expander: &mut Expander<'a, '_>,
    meaning: Meaning<'a>,
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let span = site.span;
    match meaning {
        Meaning::Argument(argument) => {
            let usage = site.usage.of_argument(&argument, &expander.resolver);
            expander.expression(argument.expression, &argument.environment, usage)
        }
        Meaning::Local(local) => expander.builder.read_local(local, span),
        Meaning::Macro(used) => macro_value(expander, used, site),
        Meaning::State(id) => {
            expander.call_targets.add(id);
            let state = expander.signature(id).state;
            expander.builder.number(Number::State(state), span)
        }
        Meaning::Cell(id) => expander.cell(id, span)?.value(&mut expander.builder, span),
        Meaning::RunningState if expander.builder.is_in_state() => {
            expander.call_targets.add_running(&expander.builder);
            expander.builder.node(Node::State, span)
        }
        Meaning::RunningState => {
            expander.invalid(Diagnostic::error(span, "`a` has no value outside a state"))
        }
        Meaning::Unknown => match ExitKind::of_name(expander.ast, site.id) {
            Some(kind) => expander.surroundings.exit(&mut expander.builder, kind, span),
            None => expander.unknown(site.id, site.env),
        },
    }
}

fn macro_value<'a>(
    expander: &mut Expander<'a, '_>,
    used: MacroId,
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let outer = expander.builder.scope;
    let inner = expander.enter_macro(used, site.id, site.env)?;
    let node = expander.expression(expander.items[used].syntax.body, &inner, site.usage)?;
    expander.builder.leave_macro(outer, Some(node));
    Ok(node)
}

fn operator_chain<'a>(
    expander: &mut Expander<'a, '_>,
    first: ExprId,
    rest: &[(BinaryOp, ExprId)],
    env: &Environment<'a>,
) -> Attempt<NodeId> {
    let start = env.span_of(expander.ast, first);
    let (op, second) = rest[0];
    let mut left = expander.expression(first, env, Usage::before(op, &expander.ast[second]))?;
    for &(op, operand) in rest {
        let right = expander.number(operand, env)?;
        let span = start.to(env.span_of(expander.ast, operand));
        left = expander.builder.node(Node::Binary(op, left, right), span)?;
    }
    Ok(left)
}

fn logic_chain<'a>(
    expander: &mut Expander<'a, '_>,
    logic: Logic,
    operands: &[ExprId],
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let mut nodes = Vec::with_capacity(operands.len());
    for &operand in operands {
        let is_last = nodes.len() + 1 == operands.len();
        let usage = if is_last { site.usage.of_last_operand() } else { site.usage.of_condition() };
        nodes.push(expander.expression(operand, site.env, usage)?);
    }
    expander.builder.node(Node::Logic(logic, nodes.into()), site.span)
}

fn call_value<'a>(
    expander: &mut Expander<'a, '_>,
    arguments: &[ExprId],
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let Site { env, span, .. } = site;
    match expander.resolver.callee(site.id, env) {
        Callee::Macro(used) => macro_value(expander, used, site),
        Callee::BuiltIn(built_in) => built_in_call(expander, built_in, arguments, site),
        Callee::State(id) => {
            let callee = expander.signature(id).clone();
            let arguments = expander.numbers(arguments.iter().copied(), env)?;
            call_by_name(&mut expander.builder, &callee, arguments, span)
        }
        Callee::Unknown if is_called_break(expander.ast, site.id) => {
            expander.builder.literal(1, span)
        }
        Callee::Unknown => expander.unknown(site.id, env),
    }
}
