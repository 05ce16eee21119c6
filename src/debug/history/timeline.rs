//! The machine that the user sees, together with the history that it makes and moves along.

use super::emulator::Emulator;
use super::host_log::{HostLog, LogPosition};
use super::live_host::{LiveHost, Upstream};
use super::observer::Goal;
use super::replayer::{Replayer, Rules};
use super::run_history::{Furthest, History};
use super::scout::{Scout, ScoutMachine};
use super::snapshots::Snapshot;
use super::triggers::{EventPattern, Triggers};
use super::work::Work;
use crate::debug::error::Error;
use crate::debug::screen::Screen;
use crate::debug::settings::Settings;
use crate::debug::step::Status;
use crate::fast::vm::Observation;
use crate::host::Host;
use crate::host::recording::Recording;
use crate::kernel::Address;
use crate::{Config, Program, SetupError};

/// The present, with its host, its screen and its history. All that moves it goes through here.
pub struct Timeline<H> {
    program: Program,
    config: Config,
    history: History,
    present: Replayer,
    /// How much of the log the present has used.
    log_position: LogPosition,
    emulator: Option<Emulator>,
    upstream: Upstream<H>,
    triggers: Triggers,
    /// These stand in for `triggers` on a run that passes over breakpoints.
    no_triggers: Triggers,
    /// The scout is made when it is first needed, since it can be as large as the present.
    scout: Option<ScoutMachine>,
    /// The time that all moves have taken.
    pub work: Work,
}

/// What a run does about an event that triggers a breakpoint.
#[derive(Clone, Copy)]
enum AtTriggers {
    Stop,
    Pass,
}

impl<H: Host> Timeline<H> {
    /// A run at step 0. If there is a `recording`, its answers are used in place of the host's.
    pub fn new(
        program: &Program,
        host: H,
        config: &Config,
        settings: &Settings,
        recording: Option<&Recording>,
    ) -> Result<Self, SetupError> {
        let recorded_calls = recording.map_or(u64::MAX, Recording::last_call);
        let mut timeline = Self {
            program: program.clone(),
            config: config.clone(),
            history: History::new(program, settings, recorded_calls),
            present: Replayer::new(program, config)?,
            log_position: LogPosition::default(),
            emulator: settings.screen.map(Emulator::new),
            upstream: Upstream::new(host, recording.map(Recording::player)),
            triggers: Triggers::default(),
            no_triggers: Triggers::default(),
            scout: None,
            work: Work::default(),
        };
        timeline.take_snapshot();
        Ok(timeline)
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn rules(&self) -> &Rules {
        &self.history.rules
    }

    pub fn log(&self) -> &HostLog {
        &self.history.log
    }

    pub fn last_time(&self) -> Option<i64> {
        self.log_position.last_time
    }

    pub fn furthest(&self) -> Furthest {
        self.history.furthest
    }

    pub fn present(&self) -> &Replayer {
        &self.present
    }

    pub fn screen(&self) -> Option<Screen<'_>> {
        self.emulator.as_ref().map(Emulator::screen)
    }

    pub fn host(&self) -> &H {
        &self.upstream.host
    }

    pub fn host_mut(&mut self) -> &mut H {
        &mut self.upstream.host
    }

    pub fn into_host(self) -> H {
        self.upstream.host
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.history.snapshots.meter.bytes()
    }

    /// The second machine, wherever its last use left it.
    pub fn scout(&mut self) -> Result<Scout<'_>, Error> {
        let machine = match &mut self.scout {
            Some(machine) => machine,
            empty @ None => {
                let replayer = Replayer::new(&self.program, &self.config);
                let replayer = replayer.map_err(|_| Error::OutOfMemory)?;
                empty.insert(ScoutMachine::new(replayer, &self.history))
            }
        };
        // The snapshots are those of the present, so the scout's stack needs as much room.
        let stack = &mut machine.replayer.core.stack;
        let free_words = self.present.core.stack.words.len().saturating_sub(stack.top);
        stack.make_room(free_words).map_err(|_| Error::OutOfMemory)?;
        Ok(Scout { machine, history: &self.history, work: &mut self.work })
    }

    /// Makes [`Self::advance_to_trigger`] stop at the events of `pattern`.
    pub fn add_trigger(&mut self, breakpoint: u64, pattern: &EventPattern) {
        self.triggers.add(breakpoint, pattern);
        if let EventPattern::Change(cells) = pattern {
            self.present.pages.watch(cells);
        }
    }

    pub fn clear_triggers(&mut self) {
        self.triggers = Triggers::default();
        self.present.pages.watch_nothing();
    }

    /// The numbers of the breakpoints that an event triggers, in order.
    pub fn triggered_by(&self, observation: &Observation) -> Vec<u64> {
        let mut breakpoints: Vec<u64> = self.triggers.triggered_by(observation).collect();
        breakpoints.sort_unstable();
        breakpoints
    }

    /// Gets as near to step `target` as it can without running and without passing it.
    pub fn approach(&mut self, target: u64) {
        if !self.present.can_run_to(target, &self.history.snapshots.latest(target).machine) {
            self.rewind(target);
        }
    }

    /// Goes to the last snapshot that is not after step `target`.
    pub fn rewind(&mut self, target: u64) {
        let snapshot = self.history.snapshots.latest(target);
        self.present.restore(&snapshot.machine);
        self.present.apply_edits(&self.history.rules);
        self.log_position = snapshot.log_position.clone();
        if let (Some(emulator), Some(screen)) = (&mut self.emulator, &snapshot.screen) {
            emulator.restore(screen);
        }
        self.work.add_restore(&self.present);
    }

    /// Runs for one stretch towards step `target`, and passes over breakpoints.
    pub fn advance(&mut self, target: u64) {
        self.run(Goal::step(target), AtTriggers::Pass);
    }

    /// Runs for one stretch towards `goal`, and stops at an event that triggers a breakpoint.
    pub fn advance_to_trigger(&mut self, goal: Goal) {
        self.run(goal, AtTriggers::Stop);
    }

    /// Runs the present for one stretch, and adds what is new in it to the history.
    fn run(&mut self, goal: Goal, at_triggers: AtTriggers) {
        let start = self.present.step;
        if start >= goal.step || self.present.has_ended() {
            return;
        }
        let triggers = match at_triggers {
            AtTriggers::Stop => &self.triggers,
            AtTriggers::Pass => &self.no_triggers,
        };
        let mut host = LiveHost {
            upstream: &mut self.upstream,
            log: &mut self.history.log,
            position: &mut self.log_position,
            emulator: self.emulator.as_mut(),
            has_recording_ended: false,
        };
        let stretch = self.present.run(goal, triggers, &self.history.rules, &mut host);
        if host.has_recording_ended {
            self.present.status = Status::EndOfRecording;
        }

        let step = self.present.step;
        self.work.add_stretch(step - start);
        self.history.depths.note(start, stretch.least_depth);
        if step > self.history.furthest.step {
            self.history.furthest = Furthest::of(&self.present);
        }
        if self.present.status == Status::Paused
            && step.is_multiple_of(self.rules().snapshot_interval)
        {
            let latest = &self.history.snapshots.latest(step).machine;
            if latest.step == step {
                self.present.take_as_base(latest);
            } else if self.present.is_worth_saving() {
                self.take_snapshot();
            }
        }
        self.present.apply_edits(&self.history.rules);
    }

    fn take_snapshot(&mut self) {
        let meter = &self.history.snapshots.meter;
        let snapshot = Snapshot {
            machine: self.present.save(meter),
            log_position: self.log_position.clone(),
            screen: self.emulator.as_mut().map(|emulator| emulator.save(meter)),
            _counted: meter.count(size_of::<Snapshot>()),
        };
        self.history.snapshots.insert(snapshot);
    }

    /// Sets a cell for good: whenever the run comes to this step, the cell is set again. All that
    /// came later is forgotten, and the run goes on from here with the real host.
    pub fn set(&mut self, address: Address, value: i64) {
        // A replay sets the cell just after the step. A blocked machine has run on from there, so
        // it must go back.
        let step = self.present.step;
        self.approach(step);
        while self.present.step < step && self.present.status == Status::Paused {
            self.advance(step);
        }
        self.history.forget_after(&self.present, &self.log_position);
        self.history.rules.edits.entry(step).or_default().insert(address, value);
        self.present.apply_edits(&self.history.rules);
        self.upstream.recording = None;
        self.scout = None;
    }
}
