//! The one expression that the states make together.

use std::sync::Arc;

use super::states::{LAST_RESERVED_NUMBER, State, StateId};
use super::{Expanded, Expander};
use crate::kernel::{BinaryOp, Format, HostCall, HostFunction, Logic, Node, NodeId};
use crate::source::Span;

impl Expander<'_> {
    /// `(a - 1 || …) && (a - 2 || …) && main`.
    pub(super) fn conjunction(&mut self, main: Option<NodeId>) -> Expanded {
        let states = self.states_by_number();
        let mut conjuncts = Vec::new();
        if main.is_none() {
            conjuncts.push(self.fault_in_other_states(&states)?);
        }
        for state in states {
            let State { body: Some(body), span, .. } = self.states.all[state.0] else { continue };
            let guard = self.compare_state(BinaryOp::Sub, state, span)?;
            conjuncts.push(self.node(Node::Logic(Logic::Or, [guard, body].into()), span)?);
        }
        conjuncts.extend(main);
        match conjuncts[..] {
            [only] => Ok(only),
            _ => self.node(
                Node::Logic(Logic::And, conjuncts.into()),
                main.map_or(Span::NOWHERE, |it| self.tree.span(it)),
            ),
        }
    }

    /// `a == 1 || a == 2 || trap("no such state: %d", a)`.
    fn fault_in_other_states(&mut self, states: &[StateId]) -> Expanded {
        let known =
            states.iter().map(|&state| self.compare_state(BinaryOp::Eq, state, Span::NOWHERE));
        let mut cases: Vec<_> = known.collect::<Expanded<_>>()?;
        if self.items.start.is_none() {
            let (a, argc) =
                (self.node(Node::State, Span::NOWHERE)?, self.host_call(HostFunction::Argc, None)?);
            let is_start = self.node(Node::Binary(BinaryOp::Eq, a, argc), Span::NOWHERE)?;
            let advice = match states.first().map(|&lowest| self.states.number(lowest).0) {
                Some(..=LAST_RESERVED_NUMBER) => "check the number of arguments",
                _ => "without arguments it needs a `do 1`",
            };
            let message = format!(
                "no such state: %d; with no `start`, a run starts in state argc(), so {advice}"
            );
            let trap = self.host_call(HostFunction::Trap, Some(&message))?;
            cases.push(self.node(Node::Logic(Logic::And, [is_start, trap].into()), Span::NOWHERE)?);
        }
        cases.push(self.host_call(HostFunction::Trap, Some("no such state: %d"))?);
        self.sequence(cases, Span::NOWHERE)
    }

    fn compare_state(&mut self, op: BinaryOp, state: StateId, span: Span) -> Expanded {
        let (a, number) =
            (self.node(Node::State, span)?, self.number(self.states.number(state).0, span)?);
        self.node(Node::Binary(op, a, number), span)
    }

    /// A host call that no one wrote: with no arguments, or with a format for `a`.
    pub(super) fn host_call(&mut self, function: HostFunction, format: Option<&str>) -> Expanded {
        let format = format.and_then(|text| Format::parse(text.as_bytes()).ok()).map(Arc::new);
        let a = format.as_ref().map(|_| self.node(Node::State, Span::NOWHERE)).transpose()?;
        self.node(Node::Host(HostCall { function, format }, a.into_iter().collect()), Span::NOWHERE)
    }
}
