//! The lints of calls: of macros and of built-ins.

use super::context::{Context, Expanded, Warning, warn};
use super::prelude::Construct;
use super::timeout::check_timeout;
use super::usage::Usage;
use crate::kernel::{BinaryOp, HostFunction, UnaryOp};
use crate::notation::items::MacroId;
use crate::notation::resolve::{BuiltIn, Callee, Environment, Meaning};
use crate::notation::syntax::{Expr, ExprId, Name};

/// Looks at `name(arguments…)`.
pub fn check_call<'a>(
    context: &Context<'a, '_>,
    name: Name,
    arguments: &[ExprId],
    expanded: Expanded<'a, '_>,
) -> Option<Warning> {
    let spelling = context.spelling(name);
    let of_callee = match context.resolver.callee(expanded.id, expanded.env) {
        Callee::Macro(id) => check_macro(context, id, spelling, arguments, expanded),
        Callee::BuiltIn(BuiltIn::Host(HostFunction::Key)) => {
            check_timeout(&context.draft.tree, expanded.node)
        }
        Callee::BuiltIn(BuiltIn::Host(HostFunction::Put)) if context.is_string(arguments[0]) => {
            warn(
                "`put` writes one byte, here of the string's address",
                "a character goes in single quotes: `'q'`; `print` writes a string",
            )
        }
        _ => None,
    };
    of_callee.or_else(|| check_end_of_loop(context, spelling, expanded))
}

/// A call that ends a loop's body, and yields a number.
fn check_end_of_loop(context: &Context, name: &str, expanded: Expanded) -> Option<Warning> {
    let tree = &context.draft.tree;
    let Expanded { usage, node, .. } = expanded;
    if usage != Usage::LoopBody || tree.yields_truth(node) || tree.number(node).is_some() {
        return None;
    }
    warn(
        format!("the loop ends as soon as this `{name}` yields anything but 0"),
        "add `;` to discard its result, or write `if (…) { break; }`",
    )
}

/// A statement or a `when` that is used for a value which it does not have.
fn check_macro<'a>(
    context: &Context<'a, '_>,
    id: MacroId,
    name: &str,
    arguments: &[ExprId],
    Expanded { env, usage, node, .. }: Expanded<'a, '_>,
) -> Option<Warning> {
    let tree = &context.draft.tree;
    let construct = Construct::of(id, context.resolver);
    let is_statement = construct.and_then(Construct::loop_body).is_some()
        || tree.yields_zero(node) && tree.number(node).is_none();
    if is_statement && usage.needs_value() {
        return warn(
            format!("`{name}` always yields 0"),
            "`choose(test, x, y)` yields one of two values; `when` and `any` yield a truth",
        );
    }
    if construct == Some(Construct::When)
        && usage.is_number()
        && arguments.iter().skip(1).any(|&branch| ends_in_number(context, branch, env))
    {
        return warn(
            "`when` yields a truth, 0 or 1, not the value of its branch",
            "`choose(test, x, y)` yields one of two values",
        );
    }
    if construct == Some(Construct::If)
        && arguments.iter().skip(1).any(|&branch| ends_in_value(context, branch, env))
    {
        return warn(
            "`if` always yields 0, so the value that ends its branch is lost",
            "`when` yields the truth of its branch, and `choose(test, x, y)` one of two values",
        );
    }
    None
}

/// Whether a branch is a block that ends in what is only there for its value.
fn ends_in_value<'a>(context: &Context<'a, '_>, branch: ExprId, env: &Environment<'a>) -> bool {
    let Expr::Block { value: Some(value), .. } = context.expr(branch) else { return false };
    is_only_a_value(context, *value, env)
}

/// Whether an expression is only there for its value, and is not just 0.
pub fn is_only_a_value<'a>(context: &Context<'a, '_>, id: ExprId, env: &Environment<'a>) -> bool {
    let resolver = context.resolver;
    let is_zero = |id: ExprId| matches!(context.expr(id), Expr::Number(0));
    match context.expr(id) {
        Expr::Number(number) => *number != 0,
        // `e & 0` is how the kernel discards a value.
        Expr::Chain { rest, .. } => {
            rest.last().is_some_and(|&(op, last)| op != BinaryOp::And || !is_zero(last))
        }
        Expr::Name(_) | Expr::Field { .. } => match resolver.meaning_of(id, env) {
            Some(Meaning::Macro(used)) => {
                matches!(context.expr(resolver.items[used].syntax.body), Expr::Number(1..))
            }
            // A name that is unknown here is an exit.
            Some(Meaning::Argument(_) | Meaning::Unknown) => false,
            _ => true,
        },
        Expr::Unary(..) | Expr::Index { .. } | Expr::AddressOf(_) | Expr::Text(_) => true,
        _ => false,
    }
}

/// Whether a branch ends in what is written as a number, and not as a truth.
fn ends_in_number<'a>(context: &Context<'a, '_>, mut id: ExprId, env: &Environment<'a>) -> bool {
    while let Expr::Parenthesised(inner) | Expr::Block { value: Some(inner), .. } = context.expr(id)
    {
        id = *inner;
    }
    let resolver = context.resolver;
    let of_macro = |used: MacroId| is_plainly_number(context, resolver.items[used].syntax.body);
    match context.expr(id) {
        Expr::Name(name) => match resolver.meaning(name.symbol, env) {
            Meaning::Macro(used) => of_macro(used),
            Meaning::Unknown => false,
            _ => true,
        },
        Expr::Call { .. } => match resolver.callee(id, env) {
            Callee::Macro(used) => of_macro(used),
            Callee::State(state) => resolver.items[state].syntax.result.is_some(),
            Callee::BuiltIn(built_in) => built_in.yields_number(),
            Callee::Unknown => false,
        },
        _ => is_plainly_number(context, id),
    }
}

/// The same, as far as it shows without looking up a name.
fn is_plainly_number(context: &Context, id: ExprId) -> bool {
    match context.expr(id) {
        Expr::Number(value) => !matches!(value, 0 | 1),
        Expr::Chain { rest, .. } => rest.last().is_some_and(|&(op, last)| {
            let tests_a_bit = op == BinaryOp::And && matches!(context.expr(last), Expr::Number(1));
            !op.compares() && !tests_a_bit
        }),
        Expr::Unary(op, _) => *op != UnaryOp::Not,
        Expr::Text(_) | Expr::Index { .. } | Expr::AddressOf(_) => true,
        _ => false,
    }
}
