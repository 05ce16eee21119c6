//! The instructions that call, return, and call the host.

use std::hint::cold_path;

use super::executor::{Executor, stop};
use super::unchecked::Next;
use super::unchecked::SlotField::{A, B, C};
use crate::fast::flow::{Flow, StateId};
use crate::fast::vm::observer::Observer;
use crate::fast::vm::stack::Header;
use crate::fast::vm::stop::VmStop;
use crate::host::{Host, Interruption, Runtime};
use crate::kernel::{Event, HostCall, StateNumber};

/// Makes the event of a call from the callee's number: it is `Event::Call` or `Event::Tail`.
type CallEvent = fn(StateNumber) -> Event;

impl<O: Observer> Executor<'_, '_, O> {
    /// Pays for a call whose callee runs `depth` frames deeper.
    #[inline(always)]
    pub fn take_fuel(&mut self, depth: u8) -> Result<(), VmStop> {
        if self.counters.fuel == 0 || self.context.depth_budget < depth.into() {
            return stop(VmStop::BeforeCall);
        }
        self.counters.fuel -= 1;
        Ok(())
    }

    /// The first half of a call: it takes fuel and pushes the header `a`.
    #[inline(always)]
    pub fn push_frame(&mut self) -> Result<(), VmStop> {
        if self.counters.stack_top >= self.context.stack_limit {
            return stop(VmStop::BeforeCall);
        }
        let depth = self.operands.instruction().depth;
        self.take_fuel(depth)?;
        self.context.depth_budget -= u64::from(depth);
        let header = self.read(A);
        self.push(header);
        Ok(())
    }

    /// The first half of a tail call: it takes fuel and applies the forcing `a`.
    #[inline(always)]
    pub fn reuse_frame(&mut self) -> Result<(), VmStop> {
        self.take_fuel(0)?;
        self.force();
        Ok(())
    }

    /// Applies the forcing `a` to the header on top of the stack.
    #[inline(always)]
    pub fn force(&mut self) {
        let forcing = self.read(A);
        let header = self.top_word();
        *header = Header(*header).with_forcing(forcing).0;
    }

    /// The second half of a call of the state whose index is `b`.
    #[inline(always)]
    pub fn enter_known(&mut self, event: CallEvent) -> Next {
        if !O::IS_OBSERVING && self.operands.instruction().jump != 0 {
            return Next::JumpIf(true);
        }
        let state = StateId(self.read(B) as u32);
        if !O::IS_OBSERVING {
            return self.enter_unobserved(state);
        }
        let number = self.context.flow.state(state).number.unwrap_or(StateNumber(0));
        self.enter_observed(state, event(number))
    }

    /// The second half of a call of the state whose number is `c`.
    #[inline(always)]
    pub fn enter_computed(&mut self, event: CallEvent) -> Next {
        let number = StateNumber(self.read(C));
        let index = usize::try_from(number.0).ok();
        let state = match index.and_then(|index| self.context.small_states.get(index)) {
            Some(&state) => state,
            None => large_state(self.context.flow, number),
        };
        if state == StateId::GENERAL {
            *self.state_register() = number.0;
            *self.context.last_general_call = Some(self.operands.pc());
        }
        if O::IS_OBSERVING {
            self.enter_observed(state, event(number))
        } else {
            self.enter_unobserved(state)
        }
    }

    #[inline(always)]
    fn enter_observed(&mut self, state: StateId, event: Event) -> Next {
        self.report(event, None);
        Next::GoTo(self.context.plain_entries[state.index()])
    }

    /// Counts the call if `state` is cold. In a long run a state is warm sooner, and only the core
    /// knows how long the run is, so it is also asked whenever the count has doubled. That
    /// includes the first call, at which the state may have no code yet.
    #[inline(always)]
    fn enter_unobserved(&mut self, state: StateId) -> Next {
        let entry = &mut self.context.entries[state.index()];
        if entry.is_cold {
            cold_path();
            entry.calls = entry.calls.saturating_add(1);
            if entry.calls >= self.context.warm_calls || entry.calls.is_power_of_two() {
                *self.context.cold_callee = state;
                self.context.next_stop = Some(VmStop::ColdCall);
            }
        }
        Next::GoTo(entry.start)
    }

    /// Returns the truth `a`, unless a tail call has forced another.
    #[inline(always)]
    pub fn return_to_caller(&mut self) -> Result<Next, VmStop> {
        let header = Header(*self.top_word());
        let continuation = &self.context.continuations[header.site().0 as usize];
        if O::IS_OBSERVING && continuation.is_optimised {
            return stop(VmStop::OptimisedFrame);
        }
        let truth = header.forced().unwrap_or(self.read(A) != 0);
        self.counters.stack_top -= 1;
        // The event belongs to the callee, so it is reported before the depth changes.
        self.report(Event::Return(truth), Some(header.site()));
        self.context.depth_budget += u64::from(continuation.depth);
        Ok(Next::GoTo(continuation.then[usize::from(truth)]))
    }

    /// Makes host call number `b`. If it yields no value, its arguments stay on the stack, so that
    /// a suspended call can be made again.
    #[inline(always)]
    pub fn call_host(&mut self) -> Result<Next, VmStop> {
        let flow = self.context.flow;
        let call = &flow.host_calls[self.read(B) as usize];
        let first_argument = self.counters.stack_top - call.argument_count();
        let context = &mut *self.context;
        let arguments = &context.stack[first_argument..self.counters.stack_top];
        let mass = &self.operands.all_slots()[..flow.layout.public as usize];
        let value =
            answer(context.runtime, call, arguments, mass, context.host, context.interruption);

        // `exit`, `fail` and `trap` yield no value, but they have done what they are for.
        if O::IS_OBSERVING && (value.is_some() || call.function.ends_the_run()) {
            self.observer.host_call(call.function, arguments, context.runtime.text());
            let name = call.function.name();
            self.report(Event::Host { name, value: value.unwrap_or(0) }, None);
        }
        let Some(value) = value else { return stop(VmStop::Host) };
        self.counters.stack_top = first_argument;
        self.finish_with(value)
    }
}

/// The state for a number that is not in the table of small ones.
#[inline(never)]
fn large_state(flow: &Flow, number: StateNumber) -> StateId {
    flow.by_number.get(&number).copied().unwrap_or(StateId::GENERAL)
}

/// The value of a host call. If there is none, it sets `interruption`.
///
/// This is not inlined, and its result fits in registers: a handler that lent out a local variable
/// could not end in a jump.
#[inline(never)]
fn answer(
    runtime: &mut Runtime,
    call: &HostCall,
    arguments: &[i64],
    mass: &[i64],
    host: &mut dyn Host,
    interruption: &mut Option<Interruption>,
) -> Option<i64> {
    match runtime.answer(call, arguments, mass, host) {
        Ok(value) => Some(value),
        Err(reason) => {
            *interruption = Some(reason);
            None
        }
    }
}
