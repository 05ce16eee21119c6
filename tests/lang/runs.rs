//! The ways to run a program, which must all come to the same end.

use mass::{Config, Engine, Event, Machine, MemoryHost, Outcome, Program};
use pretty_assertions::assert_eq;

use crate::script::Script;

pub struct Run {
    pub output: String,
    pub errors: String,
    pub outcome: Outcome,
    pub calls: u64,
    pub depth: u64,
    mass: Vec<i64>,
}

impl Run {
    /// Runs optimised code from the first call of each state.
    pub fn fuelled(program: &Program, script: &Script, engine: Engine, slice: u64) -> Self {
        let mut config = script.config.clone();
        config.engine = engine;
        config.warm_calls = 1;
        Self::in_slices(program, script, config, slice)
    }

    /// Runs as `mass run` would, and so in plain code until a state is warm.
    pub fn from_cold(program: &Program, script: &Script) -> Self {
        Self::in_slices(program, script, script.config.clone(), u64::MAX)
    }

    fn in_slices(program: &Program, script: &Script, config: Config, slice: u64) -> Self {
        let mut machine = Machine::new(program, script.host.clone(), &config).unwrap();
        loop {
            let outcome = machine.run(slice.min(script.fuel - machine.calls()));
            if outcome != Outcome::OutOfFuel || machine.calls() == script.fuel {
                return Self::of(&machine, outcome, machine.calls());
            }
        }
    }

    pub fn stepped(program: &Program, script: &Script) -> Self {
        let mut machine = Machine::new(program, script.host.clone(), &script.config).unwrap();
        let mut calls = 0;
        loop {
            match machine.step() {
                Ok(Event::Call(_) | Event::Tail(_)) if calls == script.fuel => {
                    return Self::of(&machine, Outcome::OutOfFuel, calls);
                }
                Ok(Event::Call(_) | Event::Tail(_)) => calls += 1,
                Ok(_) => {}
                Err(outcome) => return Self::of(&machine, outcome, calls),
            }
        }
    }

    fn of(machine: &Machine<MemoryHost>, outcome: Outcome, calls: u64) -> Self {
        Self {
            output: String::from_utf8_lossy(machine.host().output()).into(),
            errors: String::from_utf8_lossy(machine.host().errors()).into(),
            outcome,
            calls,
            depth: machine.max_depth(),
            mass: machine.mass().into(),
        }
    }

    /// The one thing in which engines may differ is where this happens.
    pub fn is_out_of_stack(&self) -> bool {
        self.ending().starts_with("out of stack")
    }

    /// The outcome without its position, which an expansion does not share.
    fn ending(&self) -> String {
        match &self.outcome {
            Outcome::Faulted(fault) => fault.message().into(),
            other => format!("{other:?}"),
        }
    }

    pub fn assert_like(&self, other: &Self, way: &str) {
        assert_eq!(self.ending(), other.ending(), "{way}");
        assert_eq!((&self.output, &self.errors), (&other.output, &other.errors), "{way}");
        if !self.is_out_of_stack() {
            assert_eq!(self.calls, other.calls, "calls: {way}");
            assert!(self.depth <= other.depth, "depth {}: {way}", self.depth);
            let differs = |&at: &usize| self.mass.get(at) != other.mass.get(at);
            let cells = self.mass.len().max(other.mass.len());
            assert_eq!((0..cells).find(differs), None, "the first cell that differs: {way}");
        }
    }
}
