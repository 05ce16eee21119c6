//! The least depth of the stack in each interval of steps.
//!
//! A frame of depth 3 does nothing while the stack is deeper than 3. So a search for its steps
//! needs to replay only the intervals whose least depth is 3 or less:
//!
//! ```text
//! interval      0   1   2   3   4   5
//! least depth   0   7   4   3   9   5
//! replayed      *           *
//! ```
//!
//! An entry may be too low, which costs a needless replay, but it is never too high.

use std::ops::Range;

/// The least depth in each interval that the run has reached.
pub struct DepthIndex {
    /// The number of steps in an interval.
    interval: u64,
    /// Entry `i` covers the steps from `i * interval` to `(i + 1) * interval`, both included.
    least_depths: Vec<u64>,
}

impl DepthIndex {
    pub fn new(interval: u64) -> Self {
        Self { interval, least_depths: Vec::new() }
    }

    /// Notes the `least_depth` of a stretch that starts at step `start` and stays in its interval.
    pub fn note(&mut self, start: u64, least_depth: u64) {
        let index = self.interval_after(start);
        if self.least_depths.len() <= index {
            self.least_depths.resize(index + 1, u64::MAX);
        }
        self.least_depths[index] = self.least_depths[index].min(least_depth);
    }

    /// Forgets the intervals that lie wholly after `step`.
    pub fn forget_after(&mut self, step: u64) {
        self.least_depths.truncate(step.div_ceil(self.interval) as usize);
    }

    /// The first part of `steps` that lies in one interval, and in which the stack may be no deeper
    /// than `depth`. Here a range is the way from one step to another, so it includes its end.
    pub fn first_reaching(&self, depth: u64, steps: Range<u64>) -> Option<Range<u64>> {
        self.parts_reaching(depth, steps).next()
    }

    /// Like [`Self::first_reaching`], but the last such part.
    pub fn last_reaching(&self, depth: u64, steps: Range<u64>) -> Option<Range<u64>> {
        self.parts_reaching(depth, steps).next_back()
    }

    fn parts_reaching(
        &self,
        depth: u64,
        steps: Range<u64>,
    ) -> impl DoubleEndedIterator<Item = Range<u64>> {
        (self.interval_after(steps.start)..steps.end.div_ceil(self.interval) as usize)
            .filter(move |&index| self.least_depths[index] <= depth)
            .map(move |index| {
                let start = index as u64 * self.interval;
                start.max(steps.start)..start.saturating_add(self.interval).min(steps.end)
            })
            .filter(|part| !part.is_empty())
    }

    /// The index of the interval in which the run goes on from `step`.
    fn interval_after(&self, step: u64) -> usize {
        (step / self.interval) as usize
    }
}
