//! The steps from which a run can be replayed, kept in bounded memory.

use std::rc::Rc;

use super::emulator::SavedScreen;
use super::host_log::LogPosition;
use super::meter::{CountedBytes, MemoryMeter};
use super::replayer::SavedMachine;
use crate::debug::settings::Settings;

/// All that there is to a run at one step, before any cell is set there.
pub struct Snapshot {
    pub machine: SavedMachine,
    pub log_position: LogPosition,
    pub screen: Option<Rc<SavedScreen>>,
    pub _counted: CountedBytes,
}

/// The snapshots of a run. When they outgrow their limits, the least useful are dropped.
pub struct Snapshots {
    /// They are in the order of their steps, and the one of step 0 is always there.
    all: Vec<Snapshot>,
    pub meter: MemoryMeter,
    max_count: usize,
    max_bytes: usize,
}

impl Snapshots {
    /// The caller must add the snapshot of step 0 before it asks for any.
    pub fn new(settings: &Settings) -> Self {
        Self {
            all: Vec::new(),
            meter: MemoryMeter::default(),
            max_count: settings.max_snapshots,
            max_bytes: settings.max_snapshot_bytes,
        }
    }

    /// The last one that is not after `step`.
    pub fn latest(&self, step: u64) -> &Snapshot {
        &self.all[self.count_up_to(step) - 1]
    }

    /// Adds one for a step that has none, and drops others if they no longer fit.
    pub fn insert(&mut self, snapshot: Snapshot) {
        let step = snapshot.machine.step;
        let mut max_bytes = self.max_bytes;
        if self.meter.bytes() > max_bytes {
            // One copy of a large machine must not crowd out all the others.
            max_bytes = max_bytes.saturating_add(snapshot.machine.unshared_bytes());
        }
        self.all.insert(self.count_up_to(step), snapshot);
        while (self.all.len() > self.max_count || self.meter.bytes() > max_bytes)
            && let Some(index) = self.least_useful(step)
        {
            self.all.remove(index);
        }
    }

    pub fn forget_after(&mut self, step: u64) {
        self.all.truncate(self.count_up_to(step));
    }

    fn count_up_to(&self, step: u64) -> usize {
        self.all.partition_point(|snapshot| snapshot.machine.step <= step)
    }

    /// The index of the snapshot to drop. It is never the first, the last or the one at `now`.
    ///
    /// The choice lets the gaps grow with the square root of their distance from `now`. So a short
    /// way back stays quick, and no way is very slow.
    fn least_useful(&self, now: u64) -> Option<usize> {
        let step_of = |index: usize| self.all[index].machine.step;
        (1..self.all.len() - 1).filter(|&index| step_of(index) != now).min_by_key(|&index| {
            let gap = u128::from(step_of(index + 1) - step_of(index - 1));
            gap * gap / u128::from(step_of(index).abs_diff(now))
        })
    }
}
