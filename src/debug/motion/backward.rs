//! Running backward to a hit of a breakpoint.
//!
//! A machine only runs forward. So this scans one window of steps after another, each from a
//! snapshot and each earlier than the last, and counts the hits in it. To find hit 4, going back:
//!
//! ```text
//! snapshots   S-------S-------S----|
//! hits           x  x   x x x    x
//! scanned                     ====>      1 hit, so 3 are left to find
//!                     ======>            3 hits, so it is the first of these
//! ```

use super::moves::StopReason;
use super::run::Run;
use crate::debug::history::Goal;
use crate::host::Host;

/// The scan of one window, with what is left to find.
pub struct Backward {
    /// The move ends at this step if too few hits lie from there on.
    limit: u64,
    /// The hit to stop at, counted back from the end of the window, from 1.
    wanted: u64,
    /// The window is the steps after this one, up to `end`.
    start: u64,
    end: u64,
    /// The number of hits so far that lie after `start` and after `failure`.
    hits: u64,
    last_hit: Option<Arrival>,
    /// The last condition in the window that failed. No move back goes past it.
    failure: Option<Arrival>,
}

/// A step to end a move at, and the reason to give.
#[derive(Clone)]
pub struct Arrival {
    pub step: u64,
    pub stop: StopReason,
}

/// Where a move back ends.
pub enum Found {
    Step(Arrival),
    /// It ends at hit number `count`, from 1, among those after step `after` and up to step `end`.
    Hit {
        count: u64,
        after: u64,
        end: u64,
    },
}

impl Backward {
    /// Looks for hit number `wanted`, going back from step `end` to step `limit`, both included.
    /// `end` must be above 0.
    pub fn new(wanted: u64, end: u64, limit: u64, run: &mut Run<impl Host>) -> Self {
        run.timeline.rewind(end - 1);
        let start = run.step().max(limit.saturating_sub(1));
        Self { limit, wanted, start, end, hits: 0, last_hit: None, failure: None }
    }

    /// Scans one stretch, and says where the move ends once that is known.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Option<Found> {
        if run.step() < self.start {
            run.timeline.advance(self.start);
        } else if let Some(hit) = run.advance_to_hit(Goal::step(self.end)) {
            let has_failed = hit.error.is_some();
            let arrival = Some(Arrival { step: run.step(), stop: StopReason::at(hit) });
            if has_failed {
                self.failure = arrival;
                self.hits = 0;
            } else {
                self.last_hit = arrival;
                self.hits += 1;
            }
        }
        if run.step() < self.end && !run.is_at_end() {
            return None;
        }

        if self.hits >= self.wanted {
            let after = self.failure.as_ref().map_or(self.start, |failure| failure.step);
            return Some(match &self.last_hit {
                Some(last_hit) if self.wanted == 1 => Found::Step(last_hit.clone()),
                _ => Found::Hit { count: self.hits - self.wanted + 1, after, end: self.end },
            });
        }
        if let Some(failure) = &self.failure {
            return Some(Found::Step(failure.clone()));
        }
        if self.start == 0 || self.start < self.limit {
            return Some(Found::Step(Arrival { step: self.limit, stop: StopReason::Arrived }));
        }
        *self = Self::new(self.wanted - self.hits, self.start, self.limit, run);
        None
    }
}
