//! All that is known about a run, from which any of its steps can be made again.

use std::collections::BTreeMap;

use super::depths::DepthIndex;
use super::host_log::{HostLog, LogPosition};
use super::replayer::{Replayer, Rules};
use super::snapshots::Snapshots;
use crate::Program;
use crate::debug::settings::Settings;

/// What the present and the scout share. Only the present adds to it.
pub struct History {
    pub rules: Rules,
    pub log: HostLog,
    pub snapshots: Snapshots,
    pub depths: DepthIndex,
    pub furthest: Furthest,
}

/// How far a run has got.
#[derive(Clone, Copy, Default)]
pub struct Furthest {
    pub step: u64,
    /// The number of calls up to that step.
    pub calls: u64,
    /// Whether the program ended there.
    pub has_ended: bool,
}

impl Furthest {
    pub fn of(machine: &Replayer) -> Self {
        Self { step: machine.step, calls: machine.core.calls, has_ended: machine.has_ended() }
    }
}

impl History {
    /// The history of a run that has not started. It has no snapshot yet.
    pub fn new(program: &Program, settings: &Settings, recorded_calls: u64) -> Self {
        let interval = settings.snapshot_interval.max(1);
        let rules = Rules {
            edits: BTreeMap::new(),
            fuel: settings.fuel.unwrap_or(u64::MAX),
            recorded_calls,
            snapshot_interval: interval,
            slice: program.fuel_per_slice(),
        };
        Self {
            rules,
            log: HostLog::default(),
            snapshots: Snapshots::new(settings),
            depths: DepthIndex::new(interval),
            furthest: Furthest::default(),
        }
    }

    /// Forgets all that comes after `machine`, which is at `log_position`.
    pub fn forget_after(&mut self, machine: &Replayer, log_position: &LogPosition) {
        self.rules.edits.split_off(&(machine.step + 1));
        self.rules.recorded_calls = u64::MAX;
        self.log.truncate(log_position);
        self.snapshots.forget_after(machine.step);
        self.depths.forget_after(machine.step);
        self.furthest = Furthest::of(machine);
    }
}
