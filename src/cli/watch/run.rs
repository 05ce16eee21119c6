//! Runs a program and tells a watcher of every step.

use std::process::ExitCode;
use std::time::Instant;

use super::host::{Answers, Interleaved, PendingText};
use super::output::Output;
use crate::cli::drive::{close, drive, report_end, report_stats, terminal};
use crate::cli::playback::{self, Pace, ReplayHost, within_recording};
use crate::cli::report::Failure;
use crate::cli::subject::{Recorded, Subject};
use crate::debug::report::trace::Pause;
use crate::fast::vm::{Core, Observation, Observer};
use crate::kernel::HostFunction;
use crate::{Machine, Outcome};

/// The machine pauses when so many bytes of text wait to be written.
const MAX_PENDING_BYTES: usize = 1 << 15;
/// A watched call takes some tens of times as long as another, so its slices are this much shorter.
const SLOWDOWN: u64 = 16;
/// A run that pauses at every step attends to its text and its terminal once in so many steps.
const STEPS_UNATTENDED: u64 = 256;

/// Something that follows a run. What it adds to `text` goes to the run's [`Output`].
pub trait Watcher {
    /// Takes note of a step. The first has the number 1.
    fn step(&mut self, number: u64, observation: &Observation, text: &mut Vec<u8>);

    /// Gets the details of a host call just before its step, as [`Observer::host_call`] does.
    fn host_call(&mut self, _function: HostFunction, _arguments: &[i64], _text: &[u8]) {}

    /// Whether the machine is to pause, for [`Self::after_step`] and [`Self::before_step`].
    fn wants_pauses(&self) -> bool {
        false
    }

    /// Looks at the machine when it has stopped, which may be just after a step.
    fn after_step(&mut self, _core: &Core, _text: &mut Vec<u8>) {}

    /// Looks at the machine before a step. That may happen twice, if a slice of fuel ends there.
    fn before_step(&mut self, _pause: &Pause, _text: &mut Vec<u8>) {}
}

/// A program on its way from the command line to its end.
pub struct WatchedRun<'a, F> {
    subject: &'a Subject<F>,
    machine: Machine<Interleaved>,
    pending: PendingText,
    started: Instant,
}

impl<'a, F> WatchedRun<'a, F> {
    /// Takes over the terminal, and sets the machine up.
    pub fn start(subject: &'a Subject<F>, output: Output) -> Result<Self, Failure> {
        let started = Instant::now();
        let terminal = terminal(&subject.loaded.machine)?;
        let answers = match &subject.recorded {
            Some(Recorded { replay, .. }) => {
                Answers::Recorded(Box::new(ReplayHost::new(replay, terminal, Pace::FullSpeed)))
            }
            None => Answers::Live(Box::new(terminal)),
        };
        let pending = PendingText::default();
        let host = Interleaved::new(answers, pending.clone(), output);
        let machine = Machine::observable(&subject.loaded.program, host, &subject.loaded.config)
            .map_err(Failure::usage)?;
        Ok(Self { subject, machine, pending, started })
    }

    /// Runs the program to its end or for `max_steps`, reports how it ended, and gives the status.
    pub fn run(&mut self, max_steps: Option<u64>, watcher: &mut impl Watcher) -> ExitCode {
        let max_steps = max_steps.unwrap_or(u64::MAX);
        let mut stepper = Stepper { watcher, pending: &self.pending, steps: 0, max_steps };
        let advance = |machine: &mut Machine<Interleaved>, fuel| stepper.advance(machine, fuel);
        let slice = self.subject.loaded.program.fuel_per_slice().div_ceil(SLOWDOWN);
        let fuel = self.subject.loaded.machine.fuel;
        let outcome = match &self.subject.recorded {
            Some(Recorded { replay, .. }) => {
                drive(&mut self.machine, slice, fuel, within_recording(replay, advance))
            }
            None => drive(&mut self.machine, slice, fuel, advance),
        };

        let reached_max_steps = stepper.steps == max_steps;
        let calls = self.machine.calls();
        let host = self.machine.host_mut();
        // Only a replay that went as far as it could can be held against its recording.
        if let Some(Recorded { replay, path }) = &self.subject.recorded
            && let Answers::Recorded(replay_host) = &mut host.answers
            && !reached_max_steps
            && host.file_failure.is_none()
        {
            return playback::conclude(replay, path, calls, replay_host, outcome);
        }
        let shutdown = close(host.as_mut()).or(host.file_failure.take());
        report_end(outcome, shutdown, host.as_mut())
    }

    /// Ends a line that the program left unfinished on the terminal, to make way for a report.
    pub fn end_line(&mut self) {
        self.machine.host_mut().as_mut().end_line();
    }

    /// Reports what `--stats` asks for, if it was given.
    pub fn report_stats(&mut self) {
        let loaded = &self.subject.loaded;
        if loaded.machine.stats {
            report_stats(&mut self.machine, loaded.config.seed, self.started.elapsed());
        }
    }
}

/// The machine's observer: it numbers the steps and hands them to the watcher.
struct Stepper<'a, W> {
    watcher: &'a mut W,
    pending: &'a PendingText,
    /// The steps made so far.
    steps: u64,
    max_steps: u64,
}

impl<W: Watcher> Stepper<'_, W> {
    /// Does what [`Machine::run`] does, with pauses in which the text is written. After the last
    /// step that is wanted, the machine counts as suspended.
    fn advance(&mut self, machine: &mut Machine<Interleaved>, fuel: u64) -> Outcome {
        let last_call = machine.calls() + fuel;
        while self.steps < self.max_steps {
            if self.watcher.wants_pauses() {
                let depth = machine.core.stack.depth;
                let pause = Pause {
                    steps: self.steps,
                    mass: machine.mass(),
                    state: machine.state(),
                    depth,
                };
                self.watcher.before_step(&pause, &mut self.pending.borrow_mut());
            }
            let outcome = machine.run_observed(last_call - machine.calls(), self);
            self.watcher.after_step(&machine.core, &mut self.pending.borrow_mut());
            if outcome.is_none() && !self.needs_attention() {
                continue;
            }
            let host = machine.host_mut();
            let is_written = host.write_pending().is_ok();
            match outcome {
                Some(Outcome::OutOfFuel) if !is_written => break,
                // How a program ended is worth telling even if its last steps could not be.
                Some(outcome) => return outcome,
                None if is_written && host.as_mut().attend().is_ok() => {}
                None => break,
            }
        }
        Outcome::Suspended
    }

    fn needs_attention(&self) -> bool {
        self.steps == self.max_steps
            || self.steps.is_multiple_of(STEPS_UNATTENDED)
            || self.pending.borrow().len() >= MAX_PENDING_BYTES
    }
}

impl<W: Watcher> Observer for Stepper<'_, W> {
    #[inline(always)]
    fn observe(&mut self, observation: Observation) -> bool {
        let mut text = self.pending.borrow_mut();
        self.steps += 1;
        self.watcher.step(self.steps, &observation, &mut text);
        self.steps < self.max_steps
            && text.len() < MAX_PENDING_BYTES
            && !self.watcher.wants_pauses()
    }

    fn host_call(&mut self, function: HostFunction, arguments: &[i64], text: &[u8]) {
        self.watcher.host_call(function, arguments, text);
    }
}
