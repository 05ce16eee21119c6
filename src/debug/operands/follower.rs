//! A tiny machine that shadows a real run, to see the operands between its steps.
//!
//! Compiled code has no operands: guards are folded away, and `&&` and `||` are branches. But
//! nothing changes between two steps, so the tiny machine can walk that stretch of the expression
//! by only reading the real MASS. It goes as far as the next step and waits there. The real machine
//! then makes that step, and the follower is told what came of it.

use super::chains::{Chains, TestedOperand};
use crate::Program;
use crate::host::Interruption;
use crate::kernel::{Address, Event, HostCall, StateNumber};
use crate::tiny::{self, Environment, Transition};

/// The tiny machine that shadows one call, or a whole run.
pub struct Follower {
    program: Program,
    machine: tiny::Machine,
    /// Whether the tiny machine has made the next step already. It makes writes and returns
    /// itself, since it needs nothing from outside for those.
    is_ahead: bool,
}

impl Follower {
    /// A follower of a run that is at step 0.
    pub fn at_start(program: &Program) -> Self {
        let machine = tiny::Machine::new(program.kernel(), u64::MAX);
        Self { program: program.clone(), machine, is_ahead: false }
    }

    /// A follower of a call of `state` that has just been made. It ends when that call returns.
    pub fn in_call(program: &Program, state: StateNumber) -> Self {
        let mut follower = Self::at_start(program);
        // To the tiny machine this is the first call: `start` has yielded `state`, which is called.
        follower.machine.stack.finish(0, state.0);
        follower.machine.calls = 1;
        follower.machine.stack.push_frame(state, None);
        follower.machine.stack.begin(program.kernel().root);
        follower
    }

    /// The operands that get their values from here to the next step, in order. `mass` is the MASS
    /// as it is before that step. Asking again before [`Self::follow`] gives no more.
    pub fn operands_before_next_step(
        &mut self,
        chains: &Chains,
        mass: &[i64],
    ) -> Vec<TestedOperand> {
        let mut operands = Vec::new();
        let mut environment = ReadOnly { mass, host_value: None };
        while !self.is_ahead {
            match self.machine.advance(self.program.for_tiny(), &mut environment) {
                Ok(Transition::Silent) => {}
                Ok(Transition::Tested { operand, value }) => {
                    operands.extend(chains.tested(operand, value))
                }
                Ok(Transition::Step(_)) => self.is_ahead = true,
                // It is at a call or a host call, or else at the end of the run.
                Err(_) => break,
            }
        }
        operands
    }

    /// Goes past the step that the real machine has made. The operands before that step must have
    /// been asked for.
    pub fn follow(&mut self, event: Event) {
        if self.is_ahead {
            self.is_ahead = false;
            return;
        }
        let host_value = match event {
            Event::Host { value, .. } => Some(value),
            _ => None,
        };
        self.machine.fuel = 1;
        let mut environment = ReadOnly { mass: &[], host_value };
        // Only a lack of memory for its stack can keep it from the step. It then stays where it is.
        _ = self.machine.advance(self.program.for_tiny(), &mut environment);
        self.machine.fuel = 0;
    }

    /// Goes past a whole call, with all that happened in it, in place of following its steps.
    /// `truth` is what it returned.
    pub fn skip_call(&mut self, truth: bool) {
        self.machine.stack.finish(1, truth.into());
    }
}

/// The real MASS, to read. It is the real machine that writes and that uses the host.
struct ReadOnly<'a> {
    mass: &'a [i64],
    /// What the real machine's host call yielded, once it has been made.
    host_value: Option<i64>,
}

impl Environment for ReadOnly<'_> {
    fn read(&self, address: Address) -> i64 {
        self.mass[address.index()]
    }

    fn write(&mut self, _: Address, _: i64) {}

    fn call_host(&mut self, _: &HostCall, _: &[i64]) -> Result<i64, Interruption> {
        self.host_value.ok_or(Interruption::Suspended)
    }
}
