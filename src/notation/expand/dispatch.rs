//! What `call(g, x, y)` becomes.
//!
//! Each state has its parameters in cells of its own, and a computed address cannot reach those. So
//! a `call` is a choice among calls by name, as if it were written
//!
//! ```text
//! match (g) {
//!     add    => result = add(x, y),
//!     negate => trap("`negate` takes 1 argument, but `call` gives it 2"),
//!     _      => trap("…"),
//! }
//! ```
//!
//! It has an arm for each `do` whose number the program can know: one whose name, or whose `a`,
//! is used as a number, or whose number is written. If such a use comes to light only after a `call`
//! has been expanded, the expansion starts again, knowing them all.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::builder::Builder;
use super::calls::{call_by_name, call_by_number};
use super::choice::Choice;
use super::exits::Surroundings;
use crate::kernel::{Format, HostCall, HostFunction, Node, NodeId};
use crate::notation::draft::{ExitKind, Group, Number, StateIndex, StateKind};
use crate::notation::items::{DoId, Items};
use crate::notation::limits::shortened;
use crate::notation::report::Attempt;
use crate::notation::resolve::Resolver;
use crate::source::{Diagnostic, Span};

/// The `do`s that a `call` can reach.
#[derive(Default)]
pub struct CallTargets {
    states: BTreeSet<DoId>,
    /// How many there were when the first `call` was expanded.
    known_at_first_call: Option<usize>,
}

impl CallTargets {
    /// The `do`s whose numbers are written.
    pub fn numbered(items: &Items) -> Self {
        let states = items.program_states().filter(|&id| items[id].syntax.number.is_some());
        Self { states: states.collect(), known_at_first_call: None }
    }

    /// Notes that the name of the `do` that is `id` is used as a number.
    pub fn add(&mut self, id: DoId) {
        self.states.insert(id);
    }

    /// Notes a use of `a`, which in the body of a `do` is its number.
    pub fn add_running(&mut self, builder: &Builder) {
        self.states.extend(builder.state.and_then(|state| as_do(builder, state)));
    }

    /// The targets to start again with, if some `call` was expanded without all of them.
    pub fn for_second_attempt(self) -> Option<Self> {
        let is_incomplete = self.known_at_first_call.is_some_and(|known| known < self.states.len());
        is_incomplete.then_some(Self { known_at_first_call: None, ..self })
    }
}

/// A `call` whose operands have been expanded.
pub struct ComputedCall {
    pub state: NodeId,
    pub arguments: Vec<NodeId>,
    /// If its value is not used, nothing is left to do after the call, which can be a tail call.
    pub is_discarded: bool,
    /// If it is the value of a `return`, each arm returns, and so can be a tail call too.
    pub surroundings: Surroundings,
    pub span: Span,
}

impl ComputedCall {
    /// Makes the choice among `targets`.
    pub fn expand<'a>(
        mut self,
        builder: &mut Builder<'a>,
        resolver: &Resolver<'a>,
        targets: &mut CallTargets,
    ) -> Attempt<NodeId> {
        let span = self.span;
        let given = self.arguments.len();
        builder.draft.tables.call_arities.insert(given);
        let mut steps = Vec::new();
        self.state = builder.hold_unless_number(self.state, &mut steps, span)?;
        for argument in &mut self.arguments {
            *argument = builder.hold_unless_number(*argument, &mut steps, span)?;
        }
        if let Some(id) = named_do(builder, self.state) {
            let call = self.call_of(id, builder, resolver)?;
            if self.surroundings.is_returned {
                steps.push(self.returned_if_wanted(builder, call)?);
                return builder.sequence(steps, span);
            }
            return builder.value_after(steps, call, span);
        }

        targets.known_at_first_call.get_or_insert(targets.states.len());
        let result = (!self.is_discarded && !self.surroundings.is_returned)
            .then(|| builder.add_local(None, span));
        let keep_result = |builder: &mut Builder, call| match result {
            Some(result) => builder.write_local(result, call, span),
            None => self.returned_if_wanted(builder, call),
        };
        let mut choice = Choice::begin(builder, steps, self.state, span)?;
        for &id in &targets.states {
            resolver.take_step(span)?;
            let syntax = &resolver.items[id].syntax;
            // The last arm deals with the states that a bare `f` can call.
            if given == 0 && syntax.parameters.is_empty() && syntax.result.is_none() {
                continue;
            }
            let state = builder.signature(id, syntax, resolver.ast).state;
            let number = builder.number(Number::State(state), span)?;
            let test = choice.is(builder, number, span)?;
            let call = self.call_of(id, builder, resolver)?;
            let body = keep_result(builder, call)?;
            choice.add_arm(builder, vec![test], body, span)?;
        }
        let call = if given == 0 {
            call_by_number(builder, self.state, span)?
        } else {
            let message =
                format!("`call` knows no state %d that takes {}", count_of_arguments(given));
            trap(builder, &message, &[self.state], span)?
        };
        let otherwise = keep_result(builder, call)?;
        choice.add_default(builder, otherwise)?;

        let whole = choice.finish(builder)?;
        let Some(result) = result else { return Ok(whole) };
        let value = builder.read_local(result, span)?;
        builder.value_after(vec![whole], value, span)
    }

    fn returned_if_wanted(&self, builder: &mut Builder, call: NodeId) -> Attempt<NodeId> {
        if !self.surroundings.is_returned {
            return Ok(call);
        }
        self.surroundings.exit(builder, ExitKind::Return(Some(call)), self.span)
    }

    /// The call of the `do` that is `id`, or the fault if it takes other arguments.
    fn call_of<'a>(
        &self,
        id: DoId,
        builder: &mut Builder<'a>,
        resolver: &Resolver<'a>,
    ) -> Attempt<NodeId> {
        let Resolver { ast, items, .. } = *resolver;
        let syntax = &items[id].syntax;
        let given = self.arguments.len();
        if syntax.parameters.len() == given {
            let callee = builder.signature(id, syntax, ast).clone();
            return call_by_name(builder, &callee, self.arguments.clone(), self.span);
        }
        let name = match syntax.name {
            Some(name) => {
                format!("`{}`", items.full_name(items[id].module, shortened(&ast[name.symbol])))
            }
            None => format!("state {}", syntax.number.unwrap_or_default()),
        };
        let wanted = count_of_arguments(syntax.parameters.len());
        trap(
            builder,
            &format!("{name} takes {wanted}, but `call` gives it {given}"),
            &[],
            self.span,
        )
    }
}

/// The `do` whose number `node` is, if it is written as the name of one.
fn named_do(builder: &Builder, node: NodeId) -> Option<DoId> {
    let Number::State(state) = builder.draft.tree.number(node)? else { return None };
    as_do(builder, state)
}

/// The `do` that `state` is, unless it is an inner state.
fn as_do(builder: &Builder, state: StateIndex) -> Option<DoId> {
    let state = &builder.draft.tables[state];
    match (state.kind, state.group) {
        (StateKind::Do, Group::Do(id)) => Some(id),
        _ => None,
    }
}

fn count_of_arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}

/// `trap(message, values…)`
fn trap(builder: &mut Builder, message: &str, values: &[NodeId], span: Span) -> Attempt<NodeId> {
    let format = Format::parse(message.as_bytes()).map_err(|why| Diagnostic::error(span, why))?;
    let call = HostCall { function: HostFunction::Trap, format: Some(Arc::new(format)) };
    builder.node(Node::Host(call, values.into()), span)
}
