//! Code that follows an exit in its block, and so never runs.

use rustc_hash::FxHashMap;

use super::context::{Context, Expanded};
use super::prelude::Construct;
use crate::notation::draft::ExitKind;
use crate::notation::report::Reporter;
use crate::notation::resolve::{Callee, Environment, Meaning};
use crate::notation::syntax::{Expr, ExprId, Statement};
use crate::source::{Diagnostic, Span};

/// How many blocks and branches, one at the end of the other, are searched for exits.
const MAX_DEPTH: usize = 16;

/// The first step that never runs in each block, and the statement before it.
#[derive(Default)]
pub struct Unreachable {
    steps: FxHashMap<Span, Span>,
}

impl Unreachable {
    /// Notes `expanded` if it is a block with such a step.
    pub fn observe<'a>(&mut self, context: &Context<'a, '_>, expanded: Expanded<'a, '_>) {
        let ast = context.resolver.ast;
        let Expr::Block { statements, value } = context.expr(expanded.id) else { return };
        // Most blocks have no exit, which takes no search to see.
        let latest_exit = context.draft.tables.exits.last();
        if latest_exit.is_none_or(|exit| exit.span.start < ast.span(expanded.id).start) {
            return;
        }
        for (position, statement) in statements.iter().enumerate() {
            let Statement::Discard(id) = *statement else { continue };
            let next = match statements.get(position + 1) {
                Some(Statement::Discard(next)) => Some(ast.span(*next)),
                Some(Statement::Let(bindings)) => bindings.first().map(|(name, _)| name.span),
                None => value.map(|value| ast.span(value)),
            };
            if let Some(next) = next
                && always_exits(context, id, expanded.env, MAX_DEPTH)
            {
                self.steps.insert(next, ast.span(id));
                return;
            }
        }
    }

    /// Warns of each, unless its exit is out of place and has been reported for that.
    pub fn check(self, reporter: &mut Reporter) {
        let mut steps: Vec<_> = self.steps.into_iter().collect();
        steps.sort_unstable();
        for (step, exit) in steps {
            let reported = reporter.diagnostics();
            if !reported.has_errors() && !reported.has_warning_within(exit) {
                let message = "this never runs: the statement before it always leaves the block";
                let hint = "remove it, or put the exit in an `if`";
                reporter.warn(Diagnostic::warning(step, message).hint(hint));
            }
        }
    }
}

/// Whether `id` is written as an exit, or as a choice of which every branch ends in one.
fn always_exits<'a>(
    context: &Context<'a, '_>,
    id: ExprId,
    env: &Environment<'a>,
    depth: usize,
) -> bool {
    let resolver = context.resolver;
    let exits = |part: &ExprId| depth > 0 && always_exits(context, *part, env, depth - 1);
    match context.expr(id) {
        Expr::Return(_) => true,
        Expr::Name(name) => {
            ExitKind::of_name(resolver.ast, id).is_some()
                && matches!(resolver.meaning(name.symbol, env), Meaning::Unknown)
        }
        Expr::Block { value: Some(last), .. } => exits(last),
        Expr::Block { statements, value: None } => {
            matches!(statements.last(), Some(Statement::Discard(last)) if exits(last))
        }
        Expr::Call { arguments, .. } if let [_, then, otherwise] = &arguments[..] => {
            let Callee::Macro(used) = resolver.callee(id, env) else { return false };
            Construct::of(used, resolver) == Some(Construct::If) && exits(then) && exits(otherwise)
        }
        _ => false,
    }
}
