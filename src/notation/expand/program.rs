//! Expands a program's items in turn.
//!
//! States without a number are numbered, and strings are placed, in the order in which the
//! expansion meets them. So the order here is a part of what `mass expand` prints.

use super::cells::{declare_mentioned, declare_records};
use super::dispatch::CallTargets;
use super::expander::Expander;
use super::expression::new_expander;
use super::first_values::CopiedStrings;
use super::flags::declare_flags;
use super::variables::declared_layout;
use crate::kernel::{Effects, MAX_NODES, NodeId};
use crate::notation::draft::{Constant, Declarations, Draft, Group};
use crate::notation::items::{DoId, Items, Written};
use crate::notation::limits::too_many_nodes;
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
    let reported_before = reporter.clone();
    let (expanded, targets) = expand_once(ast, items, CallTargets::numbered(items), reporter)?;
    let Some(targets) = targets.for_second_attempt() else { return Ok(expanded) };
    drop(expanded);
    *reporter = reported_before;
    expand_once(ast, items, targets, reporter).map(|(expanded, _)| expanded)
}

/// The same, given what is known of the `targets` of `call`. It also gives every target that it found.
fn expand_once<'a>(
    ast: &'a Ast,
    items: &'a Items,
    targets: CallTargets,
    reporter: &mut Reporter,
) -> Attempt<(ExpandedItems<'a>, CallTargets)> {
    let mut expander = new_expander(ast, items, reporter);
    expander.call_targets = targets;
    for id in items.program_states() {
        expander.signature(id);
    }
    for id in items.program_cells() {
        expander.builder.cell(id);
    }

    let mut strings = CopiedStrings::default();
    let mut cells = Vec::new();
    let memory = size(&mut expander, items.memory)?;
    let records = declare_records(&mut expander)?;
    let enum_values = enum_values(&mut expander)?;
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
    let declarations =
        Declarations { cells, records, enum_values, flags, memory, private, start, main };
    let Expander { mut builder, resolver, linter, call_targets, .. } = expander;
    builder.draft.tables.layouts = resolver.layouts;
    Ok((ExpandedItems { draft: builder.draft, declarations, linter }, call_targets))
}

/// The values that are written in the program's `enum`s, for the layout to check.
fn enum_values(expander: &mut Expander) -> Attempt<Vec<Constant>> {
    let items = expander.items;
    let mut values = Vec::new();
    for value in items.enum_values.iter().filter(|value| !items.is_on_demand(value.module)) {
        let env = expander.resolver.item_environment(value.module);
        values.push(expander.constant(value.expression, &env)?);
    }
    Ok(values)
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
        if let Some(record) = declared_layout(&expander.resolver, expander.reporter, *name, &env)? {
            expander.resolver.set_layout(local, record);
        }
    }
    expander.builder.group = Group::Do(id);
    expander.state_body(signature.state, item.syntax.body, &env)?;
    expander.resolver.end_block(block);
    Ok(())
}
