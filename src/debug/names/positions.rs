//! From a step or an instruction to its state and to its place in the source.

use super::symbols::{Code, Symbols};
use crate::fast::flow::{Point, PointId, StateId};
use crate::fast::vm::{Observation, Pc};
use crate::kernel::{Event, NodeId, Owner, Position, StateNumber};
use crate::source::Span;

impl Symbols {
    pub(crate) fn point(&self, pc: Pc) -> &Point {
        &self.image.flow.code_map[self.image.bytecode().origins[pc.index()].point]
    }

    /// The code at `point`. If no one wrote that, it is shown as the text at `fallback`.
    pub(crate) fn code_at(&self, point: PointId, fallback: Span) -> Code {
        let Point { node, span, .. } = self.image.flow.code_map[point];
        Code(Position { node, span: if span == Span::NOWHERE { fallback } else { span } })
    }

    pub(crate) fn code_of(&self, node: NodeId) -> Code {
        Code(self.image.kernel.position(node))
    }

    /// The state that an event happened in; for a call, the callee. `start` is in none.
    #[inline]
    pub(crate) fn state_of(&self, observation: &Observation) -> Option<StateNumber> {
        if let Event::Call(callee) | Event::Tail(callee) = observation.event {
            return Some(callee);
        }
        match self.point(observation.pc).state {
            StateId::GENERAL => Some(observation.general_state),
            state => self.image.flow.state(state).number,
        }
    }

    /// The expression that caused an event. For a first call that no one wrote, it is the callee.
    pub(crate) fn span_of(&self, observation: &Observation) -> Span {
        match (self.point(observation.pc).span, observation.event) {
            (Span::NOWHERE, Event::Call(callee)) => self.definition_of(callee),
            // The states of a C function end where their loops and branches do.
            (_, Event::Return(_)) if self.is_c() => self.end_of_owner(self.point(observation.pc)),
            (span, _) => span,
        }
    }

    /// The same, but a call between the program and C's library is shown at the program's end of it.
    pub(crate) fn own_span_of(&self, observation: &Observation) -> Span {
        let is_own = |point: &Point| self.state_at(point).is_none_or(|it| !self.is_library(it));
        let code_map = &self.image.flow.code_map;
        let returns_to = observation.returns_to.filter(|_| observation.depth > 1);
        let call = returns_to.map(|site| &code_map[code_map[site].point]);
        match (observation.event, call) {
            _ if is_own(self.point(observation.pc)) => self.span_of(observation),
            (Event::Call(callee), _) if !self.is_library(callee) => self.definition_of(callee),
            (_, Some(call)) if is_own(call) => call.span,
            _ => self.span_of(observation),
        }
    }

    /// The state whose code has `point`, unless that is `start` or the code for any other state.
    pub(crate) fn state_at(&self, point: &Point) -> Option<StateNumber> {
        self.image.flow.state(point.state).number
    }

    /// The last character of the function that has `point`.
    fn end_of_owner(&self, point: &Point) -> Span {
        let state = self.state_at(point).and_then(|state| self.image.kernel.names.state(state));
        match state.map(|state| state.owner) {
            Some(Owner::Do(function)) => self.definition_of(function).last(),
            _ => point.span,
        }
    }
}
