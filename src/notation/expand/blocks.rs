//! Blocks, and the `let`s in them.

use super::expander::{Expander, Site};
use super::variables::declare_local;
use crate::kernel::NodeId;
use crate::notation::draft::LocalIndex;
use crate::notation::lint::{self, Expanded, Usage};
use crate::notation::report::Attempt;
use crate::notation::syntax::{ExprId, Name, Statement};

pub fn block_value<'a>(
    expander: &mut Expander<'a, '_>,
    statements: &[Statement],
    value: Option<ExprId>,
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    let env = site.env;
    let start = expander.resolver.begin_block();
    let outer = expander.builder.scope;
    let mut steps = Vec::with_capacity(statements.len() + usize::from(value.is_some()));
    for statement in statements {
        match *statement {
            Statement::Let(ref bindings) => bind(expander, bindings, site, &mut steps)?,
            Statement::Discard(id) => {
                let usage = Usage::Discarded;
                let node = expander.expression(id, env, usage)?;
                let context = expander.builder.lint_context(&expander.resolver);
                let statement = Expanded { id, env, usage, node };
                if let Some(warning) = lint::check_statement(&context, statement) {
                    expander.reporter.warn(warning);
                }
                steps.push(expander.builder.discard(node)?);
            }
        }
    }
    if let Some(value) = value {
        steps.push(expander.expression(value, env, site.usage.of_block_value())?);
    }
    expander.resolver.end_block(start);
    expander.builder.scope = outer;
    expander.builder.sequence(steps, site.span)
}

/// Adds the steps of one `let` in `block`.
fn bind<'a>(
    expander: &mut Expander<'a, '_>,
    bindings: &[(Name, ExprId)],
    block: Site<'a, '_>,
    steps: &mut Vec<NodeId>,
) -> Attempt {
    let env = block.env;
    // The values come first, since none of them sees the new names.
    let next_local = LocalIndex(expander.builder.draft.tables.locals.len());
    expander.linter.lets.begin(expander.ast, bindings, env, next_local);
    let values = expander.numbers(bindings.iter().map(|&(_, value)| value), env)?;
    expander.linter.lets.end(bindings, env);
    for (&(name, written), value) in bindings.iter().zip(values) {
        let Expander { resolver, builder, reporter, .. } = expander;
        let local = declare_local(resolver, builder, reporter, name, env, block.span)?;
        let span =
            if env.is_hidden() { block.span } else { name.span.to(expander.ast.span(written)) };
        steps.push(expander.builder.initialise(local, value, span)?);
    }
    Ok(())
}
