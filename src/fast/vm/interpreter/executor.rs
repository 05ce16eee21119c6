//! The small steps that instructions are made of: reading, writing, pushing, and telling the
//! observer.

use std::hint::cold_path;

use super::context::{Context, Counters};
use super::unchecked::{Next, Operands, SlotField};
use crate::fast::flow::{CallSiteId, Slot};
use crate::fast::vm::observer::{Observation, Observer};
use crate::fast::vm::stop::VmStop;
use crate::kernel::{Address, Event, StateNumber};

/// All that one instruction works on. Its methods are all inlined, so it never exists in memory.
pub struct Executor<'a, 'context, O> {
    pub operands: Operands<'a>,
    pub counters: &'a mut Counters,
    pub context: &'a mut Context<'context>,
    pub observer: &'a mut O,
    /// This is set if the observer asks for a pause, which comes once the instruction is done.
    pub is_paused: &'a mut bool,
}

impl<O: Observer> Executor<'_, '_, O> {
    /// The value of `operand`.
    #[inline(always)]
    pub fn read(&mut self, operand: SlotField) -> i64 {
        *self.operands.value(operand)
    }

    /// Finishes an instruction by writing its result to `a`.
    #[inline(always)]
    pub fn finish_with(&mut self, new: i64) -> Result<Next, VmStop> {
        let old = std::mem::replace(self.operands.value(SlotField::A), new);
        self.report_write(self.operands.instruction().a, old, new);
        Ok(Next::Advance)
    }

    /// Pushes `word`. The last call made sure that there is room.
    #[inline(always)]
    pub fn push(&mut self, word: i64) {
        self.context.stack[self.counters.stack_top] = word;
        self.counters.stack_top += 1;
    }

    /// Pops a word.
    #[inline(always)]
    pub fn pop(&mut self) -> i64 {
        self.counters.stack_top -= 1;
        self.context.stack[self.counters.stack_top]
    }

    /// The word on top of the stack.
    #[inline(always)]
    pub fn top_word(&mut self) -> &mut i64 {
        &mut self.context.stack[self.counters.stack_top - 1]
    }

    /// The register that holds `a` while the general copy runs.
    #[inline(always)]
    pub fn state_register(&mut self) -> &mut i64 {
        let register = Slot::running_state(self.context.flow.layout);
        &mut self.operands.all_slots()[register.0 as usize]
    }

    /// Tells the observer of a write, unless it was to a register.
    #[inline(always)]
    pub fn report_write(&mut self, slot: Slot, old: i64, new: i64) {
        if O::IS_OBSERVING && slot.0 < self.context.flow.layout.total {
            self.report(Event::Write { address: Address(slot.0), old, new }, None);
        }
    }

    /// Tells the observer, if there is one, of an event of the current instruction.
    #[inline(always)]
    pub fn report(&mut self, event: Event, returns_to: Option<CallSiteId>) {
        if O::IS_OBSERVING {
            let observation = Observation {
                event,
                pc: self.operands.pc(),
                depth: self.context.greatest_depth - self.context.depth_budget,
                general_state: StateNumber(*self.state_register()),
                returns_to,
            };
            *self.is_paused = !self.observer.observe(observation);
        }
    }
}

/// Stops at the current instruction, and tells the compiler that this is rare.
#[inline(always)]
pub fn stop<T>(reason: VmStop) -> Result<T, VmStop> {
    cold_path();
    Err(reason)
}
