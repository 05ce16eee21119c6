//! The second machine, which looks at other steps while the present stays where it is.

use super::depths::DepthIndex;
use super::host_log::{LogPosition, LoggedHost};
use super::observer::Goal;
use super::replayer::{Replayer, Stretch};
use super::run_history::History;
use super::triggers::Triggers;
use super::work::Work;
use crate::debug::error::Error;
use crate::debug::step::Status;

/// What the scout keeps from one use to the next, so that it can go on from where it was.
pub struct ScoutMachine {
    pub replayer: Replayer,
    log_position: LogPosition,
    /// The scout never stops for a breakpoint, so this stays empty.
    no_triggers: Triggers,
}

impl ScoutMachine {
    /// `replayer` is a new machine, at step 0.
    pub fn new(mut replayer: Replayer, history: &History) -> Self {
        replayer.apply_edits(&history.rules);
        Self { replayer, log_position: LogPosition::default(), no_triggers: Triggers::default() }
    }
}

/// The scout, with the history that it moves along. It can visit the steps that the present has
/// reached, and no others.
pub struct Scout<'a> {
    pub(super) machine: &'a mut ScoutMachine,
    pub(super) history: &'a History,
    pub(super) work: &'a mut Work,
}

impl Scout<'_> {
    pub fn machine(&self) -> &Replayer {
        &self.machine.replayer
    }

    pub(super) fn depths(&self) -> &DepthIndex {
        &self.history.depths
    }

    /// Gets as near to step `target` as it can without running and without passing it.
    pub(super) fn approach(&mut self, target: u64) {
        let snapshot = self.history.snapshots.latest(target);
        let ScoutMachine { replayer, log_position, .. } = self.machine;
        if !replayer.can_run_to(target, &snapshot.machine) {
            replayer.restore(&snapshot.machine);
            replayer.apply_edits(&self.history.rules);
            *log_position = snapshot.log_position.clone();
            self.work.add_restore(replayer);
        }
    }

    /// Runs for one stretch towards `goal`, whose step lies ahead.
    pub(super) fn advance(&mut self, goal: Goal) -> Result<Stretch, Error> {
        let ScoutMachine { replayer, log_position, no_triggers } = self.machine;
        // The present has made these steps, so only a lack of memory can have kept the scout back.
        if replayer.status != Status::Paused {
            return Err(Error::OutOfMemory);
        }
        let start = replayer.step;
        let mut host = LoggedHost { log: &self.history.log, position: log_position };
        let stretch = replayer.run(goal, no_triggers, &self.history.rules, &mut host);
        replayer.apply_edits(&self.history.rules);
        self.work.add_stretch(replayer.step - start);
        Ok(stretch)
    }

    /// Goes to `step`, forwards or backwards.
    pub fn go_to(&mut self, step: u64) -> Result<(), Error> {
        self.approach(step);
        while self.machine().step < step {
            self.advance(Goal::step(step))?;
        }
        Ok(())
    }

    /// Goes to the return that lets the frame of `depth` run again, which at step `after` is
    /// waiting for a call. Gives false if there is no such return up to step `until`.
    pub fn go_to_return(&mut self, depth: u64, mut after: u64, until: u64) -> Result<bool, Error> {
        while let Some(part) = self.depths().first_reaching(depth, after..until) {
            self.go_to(part.start)?;
            self.advance(Goal { return_depth: depth + 1, ..Goal::step(part.end) })?;
            if self.machine().depth() == depth {
                return Ok(true);
            }
            after = self.machine().step;
        }
        Ok(false)
    }
}
