//! What every run is compared with: a machine that only steps, and whose every event is checked
//! against the literal evaluator's.

use mass::{Config, Engine, Event, Machine, Outcome, Program};

use crate::host::FickleHost;
use crate::kernel::{self, Ending};

/// What differs, in words.
pub type Verdict<T = ()> = Result<T, String>;

pub fn same<T: PartialEq + std::fmt::Debug>(what: &str, found: T, expected: T) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("{what} is {found:?}, not {expected:?}")) }
}

pub fn same_text(what: &str, found: &[u8], expected: &[u8]) -> Verdict {
    // Texts are compared at every stop, so the message is made only for a difference.
    if found == expected {
        return Ok(());
    }
    let common = found.iter().zip(expected).take_while(|(x, y)| x == y).count();
    let [found, expected] = [found, expected].map(|text| text[common..].escape_ascii().to_string());
    Err(format!("from byte {common}, {what} is \"{found:.60}\", not \"{expected:.60}\""))
}

pub fn same_cells(found: &[i64], expected: &[i64]) -> Verdict {
    if found == expected {
        return Ok(());
    }
    match found.iter().zip(expected).position(|(x, y)| x != y) {
        Some(cell) => same(&format!("cell {cell}"), found[cell], expected[cell]),
        None => same("the size of the MASS", found.len(), expected.len()),
    }
}

pub fn same_ending(outcome: &Outcome, ending: &Ending) -> Verdict {
    let agrees = match (outcome, ending) {
        (Outcome::OutOfFuel, Ending::OutOfFuel) => true,
        (Outcome::Exited(found), Ending::Exited(status)) => found == status,
        (Outcome::Refused(message), Ending::Refused(text)) => message.as_bytes() == text,
        (Outcome::Faulted(fault), ending) => match (fault.message(), ending) {
            (message, Ending::Trapped(text)) => message.as_bytes() == text,
            (message, Ending::DivisionByZero) => message == "division by zero",
            (message, Ending::BadAddress(address)) => {
                message.starts_with(&format!("address {address} is out of range"))
            }
            (message, Ending::BadIndex { index, length }) => {
                message == format!("index {index} is out of range: the length is {length}")
            }
            (message, Ending::BadString(address)) => {
                message == format!("address {address}, given to `%s`, is out of range")
                    || message.starts_with(&format!("the string at address {address} runs out"))
            }
            (message, Ending::BadRandom(count)) => {
                message == format!("`random` needs a number above 0, not {count}")
            }
            _ => false,
        },
        _ => false,
    };
    if agrees { Ok(()) } else { Err(format!("the outcome is {outcome:?}, not {ending:?}")) }
}

pub fn is_out_of_stack(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Faulted(fault) if fault.message().starts_with("out of stack"))
}

/// Compares all that can be seen of two machines, but for positions in the source.
pub fn same_machines(found: &Machine<FickleHost>, expected: &Machine<FickleHost>) -> Verdict {
    let (host, expected_host) = (&found.host().memory, &expected.host().memory);
    same("the count of calls", found.calls(), expected.calls())?;
    same_cells(found.mass(), expected.mass())?;
    same_text("the output", host.output(), expected_host.output())?;
    same_text("the error output", host.errors(), expected_host.errors())?;
    same("whether the hosts have the same input left", host == expected_host, true)?;
    same("the hash of the waiting calls", found.host().history, expected.host().history)?;
    same("the greatest depth", found.max_depth(), expected.max_depth())?;
    same("the stack", found.stack().collect::<Vec<_>>(), expected.stack().collect())
}

pub struct Reference<'a> {
    machine: Machine<FickleHost>,
    literal: &'a kernel::Run,
    /// The evaluator's events that are still to come, and its MASS before them.
    events: &'a [kernel::Event],
    mass: Vec<i64>,
    calls: u64,
    max_depth: u64,
}

impl<'a> Reference<'a> {
    pub fn new(
        program: &Program,
        host: FickleHost,
        config: &Config,
        literal: &'a kernel::Run,
    ) -> Self {
        let mut config = config.clone();
        config.engine = Engine::Interpreter;
        Self {
            machine: Machine::new(program, host, &config).unwrap(),
            literal,
            events: &literal.events,
            mass: literal.first_mass.clone(),
            calls: 0,
            max_depth: config.max_depth,
        }
    }

    pub fn step(&mut self) -> Verdict<Result<Event, Outcome>> {
        let step = self.machine.step();
        match &step {
            Ok(event) => self.check_event(*event),
            Err(outcome) => self.check_outcome(outcome),
        }
        .map_err(|difference| format!("stepping, after {} calls: {difference}", self.calls))?;
        Ok(step)
    }

    /// Does by steps what `Machine::run` does.
    pub fn run(&mut self, fuel: u64) -> Verdict<Outcome> {
        let last_call = self.calls + fuel;
        while self.calls < last_call || !self.is_before_call_or_end() {
            if let Err(outcome) = self.step()? {
                return Ok(outcome);
            }
        }
        // A step would make the call. Only returns and arithmetic lie before it.
        let outcome = self.machine.run(0);
        self.check_outcome(&outcome).map_err(|difference| format!("stepping: {difference}"))?;
        Ok(outcome)
    }

    /// The stepped machine, once it has been checked against the evaluator.
    pub fn machine(&self) -> Verdict<&Machine<FickleHost>> {
        same("the stepped count of calls", self.machine.calls(), self.calls)?;
        same_cells(self.machine.mass(), &self.mass).map_err(|cell| format!("stepping: {cell}"))?;
        Ok(&self.machine)
    }

    pub fn compare(&self, machine: &Machine<FickleHost>) -> Verdict {
        same_machines(machine, self.machine()?)?;
        same("the location", machine.location(), self.machine.location())
    }

    fn is_before_call_or_end(&self) -> bool {
        matches!(self.events, [] | [kernel::Event::Call(_), ..])
    }

    fn check_event(&mut self, event: Event) -> Verdict {
        let event = match event {
            Event::Return(_) => return Ok(()),
            Event::Call(state) | Event::Tail(state) => {
                self.calls += 1;
                kernel::Event::Call(state.0)
            }
            Event::Write { address, old, new } => {
                self.mass[address.index()] = new;
                kernel::Event::Write { address: address.index(), old, new }
            }
            Event::Host { name, value } => kernel::Event::Host { name: name.into(), value },
            _ => return Err(format!("the evaluator knows no {event:?}")),
        };
        same("the event", Some(&event), self.events.split_off_first())
    }

    fn check_outcome(&self, outcome: &Outcome) -> Verdict {
        let wants_call = match self.events.first() {
            Some(event) => matches!(event, kernel::Event::Call(_)),
            None => self.literal.ending == Ending::OutOfFuel,
        };
        match outcome {
            Outcome::Suspended if matches!(self.events, [kernel::Event::Host { .. }, ..]) => Ok(()),
            Outcome::OutOfFuel if wants_call => Ok(()),
            // The evaluator has no tail calls, so it cannot say when the stack is full.
            _ if wants_call && is_out_of_stack(outcome) => same(
                "the depth of a full stack",
                self.machine.stack().count() as u64,
                self.max_depth,
            ),
            _ => {
                same("the next event", None, self.events.first())?;
                same_ending(outcome, &self.literal.ending)
            }
        }
    }

    /// Checks the stepped machine itself, once its run is over.
    pub fn finish(&self) -> Verdict {
        let (host, kernel::Run { output, errors, .. }) =
            (&self.machine()?.host().memory, self.literal);
        // A full stack cuts the run short of the evaluator's.
        let cut = |found: &[u8]| if self.events.is_empty() { usize::MAX } else { found.len() };
        for (found, all) in [(host.output(), output), (host.errors(), errors)] {
            same_text("the stepped output", found, &all[..cut(found).min(all.len())])?;
        }
        Ok(())
    }
}
