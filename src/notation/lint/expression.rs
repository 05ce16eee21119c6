//! The lints of operators, names, blocks and assignments.

use super::calls::check_call;
use super::context::{Context, Expanded, Warning, warn};
use super::matching::check_match;
use super::running_state::check_running_state;
use super::usage::Usage;
use crate::kernel::{BinaryOp, Effects, Logic, Node, NodeId, Precedence};
use crate::notation::resolve::Meaning;
use crate::notation::syntax::{Expr, ExprId, Name};
use crate::source::Diagnostic;

/// Looks at any expression.
pub fn check_expression<'a>(
    context: &Context<'a, '_>,
    expanded: Expanded<'a, '_>,
) -> Option<Diagnostic> {
    let warning = match context.expr(expanded.id) {
        Expr::Chain { first, rest } => check_chain(context, *first, rest),
        Expr::Name(name) | Expr::Field { name, .. } => check_name(context, *name, expanded),
        Expr::Call { name, arguments, .. } => check_call(context, *name, arguments, expanded),
        Expr::Block { value, .. } => check_block(context, *value, expanded),
        Expr::Assign { .. } => check_assignment(expanded.usage),
        Expr::Match { arms, .. } => return check_match(context, arms, expanded),
        _ => None,
    };
    match warning {
        Some(warning) => Some(context.point_at(expanded.id, warning)),
        None => check_running_state(context, expanded),
    }
}

/// Looks at an expression that a `;` follows.
pub fn check_statement<'a>(
    context: &Context<'a, '_>,
    Expanded { id, node, .. }: Expanded<'a, '_>,
) -> Option<Diagnostic> {
    let is_idle_comparison = first_operator(context.expr(id)) == Some(BinaryOp::Eq)
        && !context.draft.tree.has(node, Effects::ACTS);
    if !is_idle_comparison {
        return None;
    }
    let warning = warn(
        "a `;` discards this comparison",
        "to assign, write `=`; to yield its truth, leave out the `;`",
    )?;
    Some(context.point_at(id, warning))
}

/// The first operator of a chain. All of a chain's operators have the same precedence.
fn first_operator(expr: &Expr) -> Option<BinaryOp> {
    let Expr::Chain { rest, .. } = expr else { return None };
    rest.first().map(|&(op, _)| op)
}

fn check_chain(context: &Context, first: ExprId, rest: &[(BinaryOp, ExprId)]) -> Option<Warning> {
    let &(op, _) = rest.first()?;
    let mut operands = std::iter::once(first).chain(rest.iter().map(|&(_, operand)| operand));
    match op.precedence() {
        Precedence::Order if rest.len() > 1 => warn(
            "this compares a truth, 0 or 1, with the last operand",
            "write `low < x && x < high`",
        ),
        Precedence::Equality if operands.any(|operand| context.is_string(operand)) => warn(
            "this compares the string's address, not its text",
            "a character goes in single quotes: `'q'`; strings are compared a cell at a time",
        ),
        _ if op.is_bitwise() => {
            let mut inner = operands.filter_map(|operand| first_operator(context.expr(operand)));
            let comparison = inner.find(|op| op.compares())?.symbol();
            let op = op.symbol();
            warn(
                format!("`{comparison}` binds tighter than `{op}`, so the comparison comes first"),
                format!("add parentheses: `(x {op} y) {comparison} z`"),
            )
        }
        _ => None,
    }
}

fn check_name<'a>(
    context: &Context<'a, '_>,
    name: Name,
    Expanded { id, env, usage, .. }: Expanded<'a, '_>,
) -> Option<Warning> {
    match context.resolver.meaning_of(id, env)? {
        Meaning::State(id) => {
            let state = &context.resolver.items[id].syntax;
            let reads_like_a_value = state.result.is_some() && state.parameters.is_empty();
            // Where only a state's number can be meant, `bare_calls` knows what to say.
            let must_be_a_state = usage == Usage::Callee || !context.is_in_state();
            if usage.is_number() && (must_be_a_state || !reads_like_a_value) {
                return None;
            }
            let name = context.spelling(name);
            warn(
                format!("`{name}` is the state's number, and does not call it"),
                format!("to call it, write `{name}()`"),
            )
        }
        _ => None,
    }
}

fn check_block(context: &Context, value: Option<ExprId>, expanded: Expanded) -> Option<Warning> {
    match expanded.usage {
        usage if usage.needs_value() && value.is_none() => warn(
            "this block always yields 0",
            "a block yields the truth of its last expression, if no `;` follows that",
        ),
        usage if usage.is_number() && reduces_a_number(context, expanded.node) => warn(
            "a block yields a truth, 0 or 1, not the value of its last expression",
            "use parentheses, or a state with a result: `do name(x) -> r { return …; }`",
        ),
        _ => None,
    }
}

/// Whether the last step of the block that became `node` may yield more than a truth.
fn reduces_a_number(context: &Context, node: NodeId) -> bool {
    let tree = &context.draft.tree;
    let Node::Logic(Logic::Or, steps) = &tree[node] else { return false };
    // A block of one expression is `e || 0`.
    let last = steps.iter().rfind(|&&step| !tree.is_literal(step, 0));
    last.is_some_and(|&last| !tree.yields_truth(last))
}

fn check_assignment(usage: Usage) -> Option<Warning> {
    match usage {
        Usage::Test => warn(
            "an assignment yields 0, so this test is always false",
            "assign first, then test; to compare, write `==`",
        ),
        _ if usage.is_number() => warn(
            "an assignment yields 0, not the value assigned",
            "assign first, then use the variable: `{ c = get(); c != -1 }`",
        ),
        _ => None,
    }
}
