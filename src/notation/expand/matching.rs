//! The arms and the patterns of a `match`. `choice` joins them.

use super::choice::Choice;
use super::expander::{Expander, Site};
use crate::kernel::NodeId;
use crate::notation::draft::{self, Constant};
use crate::notation::lint::Usage;
use crate::notation::report::Attempt;
use crate::notation::resolve::Environment;
use crate::notation::syntax::{Arm, Expr, ExprId, Pattern};
use crate::source::Diagnostic;

/// `match (value) { arms }`
pub fn match_value<'a>(
    expander: &mut Expander<'a, '_>,
    value: ExprId,
    arms: &[Arm],
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let env = site.env;
    let node = expander.number(value, env)?;
    let mut choice = Choice::begin(&mut expander.builder, Vec::new(), node, site.span)?;
    let mut all_patterns = Vec::with_capacity(arms.len());
    for arm in arms {
        let tested =
            arm.patterns.iter().map(|&pattern| pattern_test(expander, pattern, &choice, site));
        let (tests, patterns): (Vec<_>, Vec<_>) = tested.collect::<Attempt<_>>()?;
        let span = patterns[0].span.to(env.span_of(expander.ast, arm.body));
        all_patterns.push(patterns);
        let body = expander.expression(arm.body, env, Usage::Discarded)?;
        if all_patterns.len() == arms.len() && matches!(arm.patterns[..], [Pattern::Any(_)]) {
            choice.add_default(&mut expander.builder, body)?;
        } else {
            choice.add_arm(&mut expander.builder, tests, body, span)?;
        }
    }
    expander.builder.draft.tables.matches.push(all_patterns);
    choice.finish(&mut expander.builder)
}

/// The test for `pattern`, and its values for the layout to check.
fn pattern_test<'a>(
    expander: &mut Expander<'a, '_>,
    pattern: Pattern,
    choice: &Choice,
    site: Site<'a, '_>,
) -> Attempt<(NodeId, draft::Pattern)> {
    let shown = |span| if site.env.is_hidden() { site.span } else { span };
    match pattern {
        Pattern::Any(span) => {
            let span = shown(span);
            let (low, high) = (Constant::Known(i64::MIN), Constant::Known(i64::MAX));
            Ok((expander.builder.literal(1, span)?, draft::Pattern { low, high, span }))
        }
        Pattern::Value(value) => {
            let span = shown(expander.ast.span(value));
            let (node, value) = pattern_value(expander, value, site.env)?;
            let test = choice.is(&mut expander.builder, node, span)?;
            Ok((test, draft::Pattern { low: value, high: value, span }))
        }
        Pattern::Range(low, high) => {
            let span = shown(expander.ast.span(low).to(expander.ast.span(high)));
            let (low_node, low) = pattern_value(expander, low, site.env)?;
            let (high_node, high) = pattern_value(expander, high, site.env)?;
            let test = choice.is_between(&mut expander.builder, low_node, high_node, span)?;
            Ok((test, draft::Pattern { low, high, span }))
        }
    }
}

fn pattern_value<'a>(
    expander: &mut Expander<'a, '_>,
    id: ExprId,
    env: &Environment<'a>,
) -> Attempt<(NodeId, Constant)> {
    let span = env.span_of(expander.ast, id);
    if let Expr::Text(_) = expander.ast[expander.resolver.look_through(id, env)?.0] {
        let error = Diagnostic::error(span, "a pattern is a number, not a string");
        let node = expander.invalid(error.hint("a character goes in single quotes: `'q'`"))?;
        return Ok((node, Constant::Invalid));
    }
    let constant = expander.constant(id, env)?;
    let node = constant.node().map_or_else(|| expander.builder.literal(1, span), Ok)?;
    Ok((node, constant))
}
