//! A `continue` that skips the step of a loop macro, which then repeats the same round for ever.
//!
//! ```text
//! def upto(i, n, body) = { let i = 0; while (i < n) { body; i += 1; } };
//! ```
//!
//! Whoever uses `upto` does not see that step, and expects it to count as a `for` does.

use super::context::{Context, Expanded};
use super::prelude::Construct;
use crate::kernel::Node;
use crate::notation::draft::{ExitKind, Number};
use crate::notation::resolve::Callee;
use crate::notation::syntax::{Ast, Expr, ExprId, Statement, Symbol};
use crate::source::Diagnostic;

/// Looks at `expanded` if it is a `while` in a macro.
pub fn check_skipped_step<'a>(
    context: &Context<'a, '_>,
    Expanded { id, env, node, .. }: Expanded<'a, '_>,
) -> Option<Diagnostic> {
    let ast = context.resolver.ast;
    let tree = &context.draft.tree;
    let Node::Call(callee) = tree[node] else { return None };
    let Number::State(state) = tree.number(callee)? else { return None };
    let Expr::Call { arguments, .. } = context.expr(id) else { return None };
    let Callee::Macro(used) = context.resolver.callee(id, env) else { return None };
    let Construct::While { test: Some(test), body } = Construct::of(used, context.resolver)? else {
        return None;
    };
    let Expr::Block { statements, .. } = context.expr(arguments[body]) else { return None };

    let mut steps = statements.iter().filter_map(|statement| match statement {
        Statement::Discard(step) => Some(*step),
        Statement::Let(_) => None,
    });
    steps.find(
        |&step| matches!(ast[step], Expr::Name(name) if env.argument(name.symbol).is_some()),
    )?;
    let step = steps.find(|&step| {
        let Expr::Assign { place, .. } = ast[step] else { return false };
        matches!(ast[place], Expr::Name(name) if compares(ast, arguments[test], name.symbol))
    })?;

    // States are numbered as they begin, so the exits in this one are the last.
    let latest_first = context.draft.tables.exits.iter().rev();
    let own_text = ast.span(id).start..ast.span(id).end;
    let exit = latest_first.take_while(|exit| exit.state.is_some_and(|it| it.0 >= state.0)).find(
        |exit| {
            exit.kind == ExitKind::Continue
                && exit.state == Some(state)
                && !own_text.contains(&exit.span.start)
        },
    )?;
    let warning = Diagnostic::warning(exit.span, "this `continue` skips the step of its loop");
    let hint =
        "in the macro, write `body || (i += 1)`, as `for` does: a `continue` makes `body` false";
    Some(warning.related(ast.span(step), "the step is here").hint(hint))
}

/// Whether `test` is the variable `name`, or compares it with something.
fn compares(ast: &Ast, test: ExprId, name: Symbol) -> bool {
    let is_it = |id: ExprId| matches!(ast[id], Expr::Name(found) if found.symbol == name);
    let is_comparison = |id: ExprId| match &ast[id] {
        Expr::Chain { first, rest } => is_it(*first) || rest.iter().any(|&(_, it)| is_it(it)),
        _ => is_it(id),
    };
    match &ast[test] {
        Expr::Logic(_, operands) => operands.iter().copied().any(is_comparison),
        _ => is_comparison(test),
    }
}
