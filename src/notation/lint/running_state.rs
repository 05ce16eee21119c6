//! `a` as an operand in a state with parameters.
//!
//! `a` is the one name that needs no declaration. In `do add(b, c) -> r { r = a + b; }` it is a slip
//! for a parameter, and it compiles. Only the usual ways to steer by `a` are left alone.

use super::context::{Context, Expanded};
use super::usage::Usage;
use crate::kernel::{BinaryOp, Precedence};
use crate::notation::draft::Group;
use crate::notation::resolve::{Environment, Meaning};
use crate::notation::syntax::{Expr, ExprId};
use crate::source::Diagnostic;

/// Looks at the operands of any expression.
pub fn check_running_state<'a>(
    context: &Context<'a, '_>,
    Expanded { id, env, usage, .. }: Expanded<'a, '_>,
) -> Option<Diagnostic> {
    let Group::Do(owner) = context.group else { return None };
    let has_parameters = !context.resolver.items[owner].syntax.parameters.is_empty();
    // A macro does not know the state that it is used in, and `f(a + 1)` means a state's number.
    if !has_parameters || env.use_span().is_some() || usage == Usage::Callee {
        return None;
    }
    let is_running_state =
        |&operand: &ExprId| matches!(meaning(context, operand, env), Some(Meaning::RunningState));
    let operand = match context.expr(id) {
        Expr::Chain { first, rest } if !is_guard(context, *first, rest, env, usage) => {
            std::iter::once(*first).chain(rest.iter().map(|link| link.1)).find(is_running_state)
        }
        Expr::Logic(_, operands) => operands.iter().copied().find(is_running_state),
        Expr::Unary(_, operand) | Expr::Assign { op: Some(_), value: operand, .. } => {
            Some(*operand).filter(is_running_state)
        }
        _ => None,
    }?;
    let message = "`a` is the number of the running state, and no parameter";
    let hint = "if a parameter was meant, use its name or declare one called `a`";
    Some(Diagnostic::warning(context.resolver.ast.span(operand), message).hint(hint))
}

/// Whether a chain asks which state is running: `a == draw`, `a != 13` or `a - 13 || …`.
fn is_guard<'a>(
    context: &Context<'a, '_>,
    first: ExprId,
    rest: &[(BinaryOp, ExprId)],
    env: &Environment<'a>,
    usage: Usage,
) -> bool {
    let &[(op, second)] = rest else { return false };
    let compares =
        op.precedence() == Precedence::Equality || op == BinaryOp::Sub && !usage.is_number();
    let names_a_state = |operand: ExprId| {
        matches!(context.expr(operand), Expr::Number(_))
            || matches!(meaning(context, operand, env), Some(Meaning::State(_) | Meaning::Macro(_)))
    };
    compares && (names_a_state(first) || names_a_state(second))
}

/// What `id` means, if it is a name.
fn meaning<'a>(
    context: &Context<'a, '_>,
    id: ExprId,
    env: &Environment<'a>,
) -> Option<Meaning<'a>> {
    let Expr::Name(name) = context.expr(id) else { return None };
    Some(context.resolver.meaning(name.symbol, env))
}
