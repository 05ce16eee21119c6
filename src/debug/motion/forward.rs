//! Running forward until something stops the run.

use super::moves::StopReason;
use super::run::Run;
use super::until::LineGoal;
use crate::debug::history::Goal;
use crate::host::Host;

/// A run to a hit of a breakpoint, or to a return.
pub struct Forward {
    /// Breakpoints count only after this step.
    after: u64,
    /// The run goes no further than this step. A move back relies on that, since the breakpoint
    /// whose hit it has found may be removed before it gets there.
    end: u64,
    /// The run stops at the hit that makes this 0.
    hits_left: u64,
    /// It stops at a return from this depth. The depth is 0 if no return is to stop it.
    return_depth: u64,
    until: Option<LineGoal>,
}

impl Forward {
    /// Runs to hit number `count`, from 1, among those after step `after` and up to step `end`.
    pub fn to_hit(count: u64, after: u64, end: u64) -> Self {
        Self { after, end, hits_left: count, return_depth: 0, until: None }
    }

    /// Runs until the frame of `depth` returns, or to the next hit.
    pub fn to_return(depth: u64) -> Self {
        Self { after: 0, end: u64::MAX, hits_left: 1, return_depth: depth, until: None }
    }

    pub fn until(until: LineGoal) -> Self {
        Self {
            after: 0,
            end: u64::MAX,
            hits_left: 1,
            return_depth: until.depth,
            until: Some(until),
        }
    }

    /// Runs for one stretch, and says why if the run is to stop there.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Option<StopReason> {
        let start = run.step();
        if start < self.after {
            run.timeline.advance(self.after);
            return run.is_at_end().then_some(StopReason::End);
        }
        let goal = Goal {
            return_depth: self.return_depth.max(1),
            instructions: self.until.as_ref().map(|until| &until.instructions),
            ..Goal::step(self.end)
        };
        if let Some(hit) = run.advance_to_hit(goal) {
            self.hits_left -= 1;
            if self.hits_left == 0 || hit.error.is_some() {
                return Some(StopReason::at(hit));
            }
        }
        let has_returned = run.present().depth() < self.return_depth;
        let is_at_line = self.until.as_ref().is_some_and(|until| until.is_reached(run.present()));
        let is_at_end = run.is_at_end() || run.step() >= self.end;
        (is_at_end || has_returned || is_at_line).then_some(StopReason::Arrived)
    }
}
