//! Finds the step at which a call began, however long ago that was.
//!
//! A machine only runs forwards. So the search replays one stretch after another, each earlier than
//! the last, until one of them holds such a step. The index of depths rules most intervals out.

use std::ops::Range;

use super::observer::{CallPattern, Goal};
use super::scout::Scout;
use crate::debug::error::Error;

/// A search backwards for the last call that matches a pattern. It can be done in slices.
pub struct CallSearch {
    pattern: CallPattern,
    /// The steps that the scout is replaying. No step after them matches.
    steps: Range<u64>,
    /// The step up to which it has replayed them.
    reached: u64,
    /// The last match up to there.
    found: Option<u64>,
}

impl CallSearch {
    /// Starts to look for the last call that matches, up to step `until`. There must be one.
    pub fn new(pattern: CallPattern, until: u64, scout: &mut Scout) -> Self {
        // Just before a frame is pushed, the stack is shallower than that frame.
        let depth = match pattern {
            CallPattern::NewFrame(depth) => depth - 1,
            CallPattern::AnyCall(depth) => depth,
        };
        let part = scout.depths().last_reaching(depth, 0..until);
        let part = part.expect("every frame was pushed at some step");
        scout.approach(part.start);
        let start = scout.machine().step;
        Self { pattern, steps: start..part.end, reached: start, found: None }
    }

    /// Searches for some milliseconds at most, and gives the step once it is found.
    pub fn proceed(&mut self, scout: &mut Scout) -> Result<Option<u64>, Error> {
        // The scout may have been used for something else since the last time.
        scout.go_to(self.reached)?;
        let stretch = scout
            .advance(Goal { sought_call: Some(self.pattern), ..Goal::step(self.steps.end) })?;
        self.found = stretch.last_sought_call.or(self.found);
        self.reached = scout.machine().step;
        if self.reached < self.steps.end {
            return Ok(None);
        }
        if self.found.is_none() {
            *self = Self::new(self.pattern, self.steps.start, scout);
        }
        Ok(self.found)
    }

    /// Searches until the step is found.
    pub fn finish(mut self, scout: &mut Scout) -> Result<u64, Error> {
        loop {
            if let Some(step) = self.proceed(scout)? {
                return Ok(step);
            }
        }
    }
}
