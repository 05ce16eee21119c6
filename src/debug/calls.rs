//! The operands that a call has evaluated, at any step of a run.
//!
//! Compiled code knows nothing of operands, and following a whole run with the tiny machine would
//! be far too slow. But one call makes only a few steps of its own, however long it lasts. So the
//! scout finds the step at which the call began, and a [`Follower`] shadows its own steps from
//! there. The scout skips the calls that it makes:
//!
//! ```text
//! depth 3                 ....            ..........
//! depth 2           ......    ...      ...          ...
//! depth 1   call w w             return                return w|       the bar is the present
//!           ^ found by searching back, then followed: w, w, skip, skip, w
//! ```
//!
//! The *scout* and the *present* are the two machines of [`history`](super::history).
//!
//! The latest calls are cached. While the present moves one step at a time, they follow it directly
//! and the scout is not needed.

use std::collections::VecDeque;

use super::error::Error;
use super::history::{CallPattern, CallSearch, Replayer, Scout, Timeline};
use super::operands::{Chains, Follower, TestedOperand};
use super::step::Status;
use crate::Program;
use crate::host::Host;
use crate::kernel::Event;

/// Beyond this many, the call that was asked about longest ago is forgotten.
const MAX_CACHED_CALLS: usize = 32;

/// What is known of one call. A tail call ends it and begins another. At depth 0 it is `start`.
pub struct FollowedCall {
    depth: u64,
    /// The step that made the call.
    first_step: u64,
    /// The step up to which it has been followed.
    last_step: u64,
    activity: Activity,
    follower: Follower,
    /// All that it has evaluated until the step after `last_step`, in order.
    operands: Vec<TestedOperand>,
    /// For each of those, the step after which it was evaluated.
    operand_steps: Vec<u64>,
}

/// What a call is doing after its `last_step`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Running,
    /// It waits for a call that it has made.
    InCallee,
    /// The next step is its return or its tail call.
    Leaving,
}

impl FollowedCall {
    /// The call that `machine` has just made, or `start` if it is at step 0.
    fn begin(machine: &Replayer, program: &Program, chains: &Chains) -> Self {
        let follower = match machine.observation.map(|observation| observation.event) {
            Some(Event::Call(state) | Event::Tail(state)) => Follower::in_call(program, state),
            _ => Follower::at_start(program),
        };
        let mut call = Self {
            depth: machine.depth(),
            first_step: machine.step,
            last_step: machine.step,
            activity: Activity::Running,
            follower,
            operands: Vec::new(),
            operand_steps: Vec::new(),
        };
        call.collect_operands(machine, chains);
        call
    }

    /// The operands that lie between `step` and the next.
    pub fn operands_after(&self, step: u64) -> &[TestedOperand] {
        &self.operands[self.count_before(step)..self.count_before(step + 1)]
    }

    /// The operands before `step`, and the first `count` of those after it.
    pub fn operands_until(&self, step: u64, count: usize) -> &[TestedOperand] {
        &self.operands[..self.count_before(step) + count.min(self.operands_after(step).len())]
    }

    fn count_before(&self, step: u64) -> usize {
        self.operand_steps.partition_point(|&after| after < step)
    }

    /// Follows the step that `machine` has just made. The call must have been followed to the step
    /// before, unless it has been waiting ever since its `last_step`.
    fn follow(&mut self, machine: &Replayer, chains: &Chains) {
        let event = machine.observation.map(|observation| observation.event);
        match (self.activity, event) {
            (Activity::Leaving, _) => return,
            (Activity::Running, Some(Event::Return(_) | Event::Tail(_))) => {
                self.activity = Activity::Leaving;
                return;
            }
            (Activity::Running, Some(Event::Call(_))) => self.activity = Activity::InCallee,
            (Activity::Running, Some(event)) => self.follower.follow(event),
            (Activity::InCallee, Some(Event::Return(truth))) if machine.depth() == self.depth => {
                self.follower.skip_call(truth);
                self.activity = Activity::Running;
            }
            _ => {}
        }
        self.last_step = machine.step;
        if self.activity == Activity::Running {
            self.collect_operands(machine, chains);
        }
    }

    fn collect_operands(&mut self, machine: &Replayer, chains: &Chains) {
        if !machine.has_ended() {
            self.operands.extend(self.follower.operands_before_next_step(chains, machine.mass()));
            self.operand_steps.resize(self.operands.len(), machine.step);
        }
    }

    /// Follows the call as far as `step`, or until it leaves.
    fn follow_to(&mut self, step: u64, scout: &mut Scout, chains: &Chains) -> Result<(), Error> {
        while self.last_step < step {
            match self.activity {
                Activity::Leaving => break,
                Activity::Running => scout.go_to(self.last_step + 1)?,
                Activity::InCallee => {
                    let has_returned = scout.go_to_return(self.depth, self.last_step, step)?;
                    if !has_returned {
                        self.last_step = step;
                        break;
                    }
                }
            }
            self.follow(scout.machine(), chains);
        }
        Ok(())
    }
}

/// The calls that were last asked about, the latest first.
#[derive(Default)]
pub struct CallCache {
    cached: VecDeque<FollowedCall>,
}

impl CallCache {
    /// The call that the frame of `depth` is in at the present step, followed that far.
    pub fn at_depth(
        &mut self,
        depth: u64,
        timeline: &mut Timeline<impl Host>,
        chains: &Chains,
    ) -> Result<&FollowedCall, Error> {
        self.follow_present(timeline.present(), chains);
        let call = match self.take_cached(depth, timeline, chains)? {
            Some(call) => call,
            None => find_call(depth, timeline, chains)?,
        };
        self.cached.truncate(MAX_CACHED_CALLS - 1);
        self.cached.push_front(call);
        Ok(&self.cached[0])
    }

    /// Forgets all calls. After a cell has been set, they may go another way.
    pub fn clear(&mut self) {
        self.cached.clear();
    }

    /// Lets the calls that are one step behind the present catch up with it.
    fn follow_present(&mut self, present: &Replayer, chains: &Chains) {
        if present.is_blocked() {
            return;
        }
        for call in &mut self.cached {
            if call.last_step + 1 == present.step {
                call.follow(present, chains);
            }
        }
    }

    fn take_cached(
        &mut self,
        depth: u64,
        timeline: &mut Timeline<impl Host>,
        chains: &Chains,
    ) -> Result<Option<FollowedCall>, Error> {
        let step = timeline.present().step;
        // Calls of one depth follow each other, so only the last that has begun can be under way.
        let candidate = (self.cached.iter_mut().enumerate())
            .filter(|(_, call)| call.depth == depth && call.first_step <= step)
            .max_by_key(|(_, call)| call.first_step);
        let Some((index, call)) = candidate else { return Ok(None) };
        if call.last_step < step
            && call.activity != Activity::Leaving
            && !has_just_begun(depth, timeline.present())
        {
            call.follow_to(step, &mut timeline.scout()?, chains)?;
        }
        Ok(if call.last_step >= step { self.cached.remove(index) } else { None })
    }
}

/// Whether the present step is the first of the call at `depth`.
fn has_just_begun(depth: u64, present: &Replayer) -> bool {
    match &present.observation {
        Some(observation) => CallPattern::AnyCall(depth).matches(observation),
        None => present.step == 0 && present.status == Status::Paused,
    }
}

/// Finds where the call at `depth` began, and follows it from there to the present step.
fn find_call(
    depth: u64,
    timeline: &mut Timeline<impl Host>,
    chains: &Chains,
) -> Result<FollowedCall, Error> {
    let program = timeline.program().clone();
    if has_just_begun(depth, timeline.present()) {
        return Ok(FollowedCall::begin(timeline.present(), &program, chains));
    }
    let step = timeline.present().step;
    let mut scout = timeline.scout()?;
    let first_step = match depth {
        0 => 0,
        _ => CallSearch::new(CallPattern::AnyCall(depth), step, &mut scout).finish(&mut scout)?,
    };
    scout.go_to(first_step)?;
    let mut call = FollowedCall::begin(scout.machine(), &program, chains);
    call.follow_to(step, &mut scout, chains)?;
    Ok(call)
}
