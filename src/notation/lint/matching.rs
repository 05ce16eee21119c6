//! The lints of `match`, for habits that come from Rust.

use super::calls::is_only_a_value;
use super::context::{Context, Expanded, warn};
use crate::kernel::{BinaryOp, Logic};
use crate::notation::syntax::{Arm, Expr, ExprId, Pattern};
use crate::source::Diagnostic;

const HOW_TO_YIELD: &str = "give the value out in each arm, as in `1 => return 5` or `1 => x = 5`";

/// Looks at a `match` with these arms.
pub fn check_match<'a>(
    context: &Context<'a, '_>,
    arms: &[Arm],
    expanded: Expanded<'a, '_>,
) -> Option<Diagnostic> {
    if expanded.usage.needs_value() {
        return Some(context.point_at(expanded.id, warn("`match` always yields 0", HOW_TO_YIELD)?));
    }
    let mut patterns = arms.iter().flat_map(|arm| &arm.patterns);
    if let Some(warning) = patterns.find_map(|&pattern| check_pattern(context, pattern)) {
        return Some(warning);
    }
    let mut values = arms.iter().filter_map(|arm| last_expression(context, arm.body));
    let lost = values.find(|&value| is_only_a_value(context, value, expanded.env))?;
    let warning = warn("`match` always yields 0, so the value of this arm is lost", HOW_TO_YIELD)?;
    Some(context.point_at(lost, warning))
}

/// A pattern such as `1 | 2`, which is the one number 3.
fn check_pattern(context: &Context, pattern: Pattern) -> Option<Diagnostic> {
    let Pattern::Value(value) = pattern else { return None };
    let operator = match context.expr(value) {
        Expr::Chain { rest, .. } if matches!(rest[..], [(BinaryOp::Or, _), ..]) => "|",
        Expr::Logic(Logic::Or, _) => "||",
        _ => return None,
    };
    let warning = warn(
        format!("this pattern is the one number that `{operator}` computes"),
        "put commas between patterns, as in `1, 2 => …`; to mean that number, add parentheses",
    )?;
    Some(context.point_at(value, warning))
}

/// The expression that ends the body of an arm, unless a `;` does.
fn last_expression(context: &Context, body: ExprId) -> Option<ExprId> {
    match context.expr(body) {
        Expr::Block { value, .. } => *value,
        _ => Some(body),
    }
}
