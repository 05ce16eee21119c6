//! Running a machine: an engine does the common work, and this file does the rest.
//!
//! [`Core::run`] calls an engine until it stops, and looks at the [`VmStop`]. If the cause can be
//! removed, say by growing the stack, it removes it and calls the engine again. Otherwise it leaves
//! optimised code and ends the run.

use super::core::Core;
use super::instruction::Opcode;
use super::interpreter::{self, Context, Counters, Cursor, Interpreter};
use super::observer::{Observation, Observer};
use super::pages::OutOfMemory;
use super::stop::{Until, VmStop};
use crate::host::{Host, Interruption};
use crate::kernel::{Address, Event, FaultCause, MAX_HELD_VALUES, Outcome, StateNumber};

/// Why a run does not go on after a stop.
enum Break {
    /// The observer asked for a pause.
    Paused,
    /// The run has this outcome.
    Finished(Outcome),
}

impl From<Outcome> for Break {
    fn from(outcome: Outcome) -> Self {
        Self::Finished(outcome)
    }
}

impl Core {
    /// Runs `engine` with `fuel` until there is an outcome. Returns `None` if the observer asked
    /// for a pause first.
    pub fn run<O: Observer>(
        &mut self,
        fuel: u64,
        observer: &mut O,
        mut engine: impl FnMut(&mut Self, &mut O) -> VmStop,
    ) -> Option<Outcome> {
        if self.ending.is_some() {
            return self.ending.clone();
        }
        if self.is_poisoned {
            return Some(Outcome::Faulted(self.fault(&FaultCause::HostPanicked)));
        }

        if O::IS_OBSERVING && !self.plain.is_complete() && self.complete_plain_code().is_err() {
            self.ending = Some(self.fail(FaultCause::NoMemoryForCode));
            return self.ending.clone();
        }

        self.fuel = fuel;
        let outcome = loop {
            self.is_poisoned = true;
            let stop = engine(self, observer);
            self.is_poisoned = false;
            let all_calls = self.calls + (fuel - self.fuel);
            match self.handle_stop(stop, all_calls, observer) {
                Ok(()) => {}
                Err(Break::Paused) => break None,
                Err(Break::Finished(outcome)) => break Some(outcome),
            }
        };
        self.calls += fuel - self.fuel;
        self.fuel = 0;
        self.ending = outcome.clone().filter(Outcome::is_final);
        outcome
    }

    /// The interpreter, as an engine for [`Core::run`].
    pub fn interpret<O: Observer>(
        &mut self,
        host: &mut dyn Host,
        observer: &mut O,
        until: Until,
    ) -> VmStop {
        let plain = &*self.plain;
        let optimised = &*self.optimised;
        let mut interpreter = Interpreter {
            cursor: Cursor::new(&plain.code, &optimised.code, self.pc, &mut self.slots),
            counters: Counters { fuel: self.fuel, stack_top: self.stack.top },
            context: Context {
                flow: &self.image.flow,
                plain_entries: &plain.entries,
                entries: &mut self.entries,
                warm_calls: self.warm_calls,
                cold_callee: &mut self.cold_callee,
                continuations: &optimised.continuations,
                small_states: &self.image.small_states,
                stack_limit: (self.stack.words.len() + 1).saturating_sub(optimised.stack_reserve),
                depth_budget: self.stack.depth_budget(),
                greatest_depth: self.stack.greatest_depth,
                stack: &mut self.stack.words,
                last_general_call: &mut self.last_general_call,
                host,
                runtime: &mut self.runtime,
                interruption: &mut self.interruption,
                next_stop: until.next_stop(),
            },
        };
        let stop = interpreter::run(&mut interpreter, observer);

        let Interpreter { cursor, counters, context } = interpreter;
        self.pc = cursor.pc();
        self.fuel = counters.fuel;
        self.stack.top = counters.stack_top;
        let depth_budget = context.depth_budget;
        self.stack.set_depth_budget(depth_budget);
        stop
    }

    /// Removes the cause of `stop` so that an engine can go on, or says why the run does not. The
    /// machine has made `all_calls` calls.
    fn handle_stop(
        &mut self,
        stop: VmStop,
        all_calls: u64,
        observer: &mut impl Observer,
    ) -> Result<(), Break> {
        match stop {
            #[cfg(feature = "jit")]
            VmStop::HandOver | VmStop::NeedsInterpreter => Ok(()),
            VmStop::BeforeCall => Ok(self.prepare_call()?),
            VmStop::ColdCall => self
                .warm_up(all_calls)
                .map_err(|OutOfMemory| self.fail(FaultCause::NoMemoryForCode).into()),
            VmStop::BulkCopy if self.instruction().opcode == Opcode::SaveCells => {
                Ok(self.save_cells()?)
            }
            VmStop::BulkCopy => self.restore_cells(observer),
            VmStop::OptimisedFrame => {
                self.make_room(0)?;
                self.stack.unfold_top_frame(&self.image.flow.code_map);
                Ok(())
            }
            VmStop::Observer => Err(Break::Paused),
            VmStop::Host => Err(self.interrupt().into()),
            VmStop::DivisionByZero => Err(self.fail(FaultCause::DivisionByZero).into()),
            VmStop::OutOfRange => Err(self.fail(self.out_of_range()).into()),
            VmStop::Halt => Err(Outcome::Exited(0).into()),
        }
    }

    /// Makes the current call possible: it needs room on the stack, fuel, and a depth that is
    /// allowed.
    fn prepare_call(&mut self) -> Result<(), Outcome> {
        self.deoptimise();
        self.make_room(0)?;
        if self.fuel == 0 {
            return Err(Outcome::OutOfFuel);
        }
        let depth = self.stack.depth + u64::from(self.instruction().depth);
        if depth > self.max_depth {
            return Err(self.fail(FaultCause::TooDeep { limit: self.max_depth }));
        }
        self.stack.greatest_depth = self.stack.greatest_depth.max(depth);
        Ok(())
    }

    /// Ends the run at a host call that yielded no value.
    fn interrupt(&mut self) -> Outcome {
        let interruption = self.interruption.take().expect("the engine has said why");
        self.deoptimise();
        if let Err(outcome) = self.make_room(0) {
            return outcome;
        }
        match interruption {
            Interruption::Suspended => Outcome::Suspended,
            Interruption::Exit(status) => Outcome::Exited(status),
            Interruption::Refusal(message) => Outcome::Refused(message),
            Interruption::Fault(message) => self.fail(FaultCause::Trap(message)),
        }
    }

    /// Does the current `SaveCells`.
    fn save_cells(&mut self) -> Result<(), Outcome> {
        let instruction = self.instruction();
        let count = instruction.length as usize;
        self.make_room(count)?;
        self.stack.push_all(&self.slots[instruction.b.0 as usize..][..count]);
        self.pc = self.pc.next();
        Ok(())
    }

    /// Goes on with the current `RestoreCells`. An observed run restores one cell, since each is an
    /// event. Any other run restores all that are left.
    fn restore_cells<O: Observer>(&mut self, observer: &mut O) -> Result<(), Break> {
        let pc = self.pc;
        let instruction = self.instruction();
        let remaining = instruction.length - self.cells_restored;
        let count = if O::IS_OBSERVING { 1 } else { remaining };
        let address = Address(instruction.b.0 + remaining - count);

        let cells = &mut self.slots[address.index()..][..count as usize];
        let old = cells[0];
        cells.copy_from_slice(self.stack.pop_many(cells.len()));
        let new = cells[0];
        if count == remaining {
            self.cells_restored = 0;
            self.pc = pc.next();
        } else {
            self.cells_restored += count;
        }

        let goes_on = observer.observe(Observation {
            event: Event::Write { address, old, new },
            pc,
            depth: self.stack.depth,
            general_state: StateNumber(self.slot(self.state_register())),
            returns_to: None,
        });
        if goes_on { Ok(()) } else { Err(Break::Paused) }
    }

    /// Makes room on the stack for `count` more values, and for the reserve above them.
    fn make_room(&mut self, count: usize) -> Result<(), Outcome> {
        // Headers do not count towards the limit, and there is at most one for each frame.
        if self.stack.top + count > MAX_HELD_VALUES + self.stack.depth as usize {
            return Err(self.fail(FaultCause::TooManyHeldValues));
        }
        let room = self.stack.make_room(count + self.optimised.stack_reserve);
        room.map_err(|OutOfMemory| self.fail(FaultCause::NoMemoryForStack))
    }

    /// Ends the run with a fault at the current instruction, which may be in optimised code.
    fn fail(&mut self, cause: FaultCause) -> Outcome {
        self.stack.add_inlined_frames(self.origin(), &self.image.flow.code_map);
        Outcome::Faulted(self.fault(&cause))
    }
}
