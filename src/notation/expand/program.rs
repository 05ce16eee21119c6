//! Expands a program's items in turn.
//!
//! States without a number are numbered, and strings are placed, in the order in which the
//! expansion meets them. So the order here is a part of what `mass expand` prints.

use super::cells::{CopiedStrings, declare_mentioned};
use super::expression::Expander;
use super::flags::declare_flags;
use crate::kernel::{Effects, NodeId};
use crate::notation::draft::{Constant, Declarations, Draft, Group};
use crate::notation::items::{DoId, Items, Written};
use crate::notation::limits::{MAX_NODES, too_many_nodes};
use crate::notation::lint::{Linter, Usage};
use crate::notation::report::{Attempt, Reporter};
use crate::notation::syntax::Ast;
use crate::source::Diagnostic;

/// A state's conjunct has more nodes than this.
const NODES_OF_A_CONJUNCT: usize = 4;

/// What the expansion makes of a program's items.
pub struct ExpandedItems<'a> {
    pub draft: Draft<'a>,
    pub declarations: Declarations<'a>,
    /// It holds what the lints noted on the way.
    pub linter: Linter,
}

/// Expands all the program's items, and those of the prelude that it uses.
pub fn expand_items<'a>(
    ast: &'a Ast,
    items: &'a Items,
    reporter: &mut Reporter,
) -> Attempt<ExpandedItems<'a>> {
    // Finding out the long way that there are too many states would take gigabytes.
    if let Some(extra) = items.program_states().nth(MAX_NODES / NODES_OF_A_CONJUNCT) {
        return Err(too_many_nodes(items[extra].syntax.head));
    }
    let mut expander = Expander::new(ast, items, reporter);
    for id in items.program_states() {
        expander.signature(id);
    }
    for id in items.program_cells() {
        expander.builder.cell(id);
    }

    let mut strings = CopiedStrings::default();
    let mut cells = Vec::new();
    let memory = size(&mut expander, items.memory)?;
    let flags = declare_flags(&mut expander, &mut strings)?;
    declare_mentioned(&mut expander, &mut cells, &mut strings)?;
    let start = items.start.map(|start| expand_start(&mut expander, start)).transpose()?;
    let main = items.main.map(|main| expand_main(&mut expander, main)).transpose()?;

    // A body may use one more of the prelude's states, which then joins the list.
    let mut done = 0;
    while let Some(&id) = expander.builder.declared.get(done) {
        expand_do(&mut expander, id)?;
        done += 1;
    }

    expander.builder.group = Group::Start;
    let private = size(&mut expander, items.private)?;
    declare_mentioned(&mut expander, &mut cells, &mut strings)?;
    let declarations = Declarations { cells, flags, memory, private, start, main };
    Ok(ExpandedItems { draft: expander.builder.draft, declarations, linter: expander.linter })
}

/// The size in `memory` or `private`, if the program has that item.
fn size(expander: &mut Expander, written: Option<Written>) -> Attempt<Option<Constant>> {
    let Some(size) = written else { return Ok(None) };
    let env = expander.resolver.item_environment(size.module);
    expander.constant(size.expression, &env).map(Some)
}

fn expand_start(expander: &mut Expander, start: Written) -> Attempt<NodeId> {
    let env = expander.resolver.item_environment(start.module);
    let node = expander.number(start.expression, &env)?;
    if expander.builder.draft.tree.has(node, Effects::CALLS) {
        let error =
            Diagnostic::error(expander.ast.span(start.expression), "`start` cannot call a state");
        let hint = "it names the first state, as in `start play;`; a loop is a call too";
        expander.reporter.error(error.hint(hint))?;
    }
    Ok(node)
}

fn expand_main(expander: &mut Expander, body: Written) -> Attempt<NodeId> {
    let env = expander.resolver.item_environment(body.module);
    expander.builder.group = Group::Main;
    expander.expression(body.expression, &env, Usage::Truth)
}

fn expand_do(expander: &mut Expander, id: DoId) -> Attempt {
    let item = &expander.items[id];
    let signature = expander.signature(id).clone();
    let env = expander.resolver.item_environment(item.module);

    let block = expander.resolver.begin_block();
    let names = item.syntax.parameters.iter().chain(&item.syntax.result);
    let locals = signature.parameters.iter().chain(&signature.result);
    for (name, &local) in names.zip(locals) {
        expander.resolver.bind(name.symbol, &env, local);
    }
    expander.builder.group = Group::Do(id);
    expander.state_body(signature.state, item.syntax.body, &env)?;
    expander.resolver.end_block(block);
    Ok(())
}
