//! The observer that counts a run's steps, and stops it where it should stop.
//!
//! It is compiled into the dispatch loop, so the speed of `continue` depends on it. For each event
//! it does one subtraction and one look into a table. Only if the table says that the event may
//! matter does it leave the loop to look closely.

use super::page_table::PageTable;
use super::triggers::{InstructionSet, Triggers};
use crate::debug::step::HostCallDetails;
use crate::fast::vm::{Observation, Observer};
use crate::kernel::{Event, HostFunction};

/// Of the text of a host call, no more bytes than this are kept.
const MAX_TEXT_BYTES: usize = 1 << 16;

/// Where a run is to stop, and what it is to look out for on the way.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// It stops at this step at the latest.
    pub step: u64,
    /// It stops at a return from this depth or less. A return from depth 1 ends every run.
    pub return_depth: u64,
    /// It stops at an event of one of these instructions.
    pub instructions: Option<&'a InstructionSet>,
    /// It notes the last call of this kind, and does not stop for it.
    pub sought_call: Option<CallPattern>,
}

impl Goal<'_> {
    /// The goal of reaching `step`, and nothing else.
    pub fn step(step: u64) -> Self {
        Self { step, return_depth: 1, instructions: None, sought_call: None }
    }
}

/// The calls that a search looks for.
#[derive(Clone, Copy)]
pub enum CallPattern {
    /// A call that pushes a frame of this depth.
    NewFrame(u64),
    /// The same, or a tail call that reuses a frame of this depth.
    AnyCall(u64),
}

impl CallPattern {
    #[inline(always)]
    pub fn matches(self, observation: &Observation) -> bool {
        match (self, observation.event) {
            (Self::NewFrame(depth), Event::Call(_))
            | (Self::AnyCall(depth), Event::Call(_) | Event::Tail(_)) => observation.depth == depth,
            _ => false,
        }
    }
}

/// The observer of one stretch: what it looks for, and what it has found.
pub struct StretchObserver<'a> {
    goal: Goal<'a>,
    triggers: &'a Triggers,
    pages: &'a mut PageTable,
    /// The number of steps that are left until the goal's step.
    steps_left: u64,
    /// A return from this depth or less is worth a close look: it ends the stretch, or it lowers
    /// `least_depth`.
    notable_depth: u64,
    /// The least depth of the stack so far.
    pub least_depth: u64,
    /// The last step that matched the goal's sought call.
    pub last_sought_call: Option<u64>,
    /// The last event that was looked at closely.
    examined: Option<Examined>,
    /// What the last host call was given.
    pub host_call: HostCallDetails,
}

/// An event that was looked at closely, with the number of its step.
#[derive(Clone, Copy)]
struct Examined {
    step: u64,
    observation: Observation,
}

impl<'a> StretchObserver<'a> {
    /// Prepares to observe a machine that is at `step`, with a stack of `depth`.
    pub fn new(
        goal: Goal<'a>,
        triggers: &'a Triggers,
        pages: &'a mut PageTable,
        step: u64,
        depth: u64,
    ) -> Self {
        Self {
            goal,
            triggers,
            pages,
            steps_left: goal.step - step,
            notable_depth: depth.max(goal.return_depth),
            least_depth: depth,
            last_sought_call: None,
            examined: None,
            host_call: HostCallDetails::default(),
        }
    }

    /// The step that the machine is at.
    pub fn step(&self) -> u64 {
        self.goal.step - self.steps_left
    }

    /// The event of that step. It is always known if the observer stopped the run, or if it is a
    /// host call.
    pub fn last_observation(&self) -> Option<Observation> {
        let examined = self.examined.filter(|examined| examined.step == self.step())?;
        Some(examined.observation)
    }

    /// The cheapest [`Checks`] that find all that is looked for.
    pub fn checks(&self) -> Checks {
        if self.goal.instructions.is_some() || self.goal.sought_call.is_some() {
            Checks::Everything
        } else if self.triggers.instructions.is_empty() {
            Checks::Events
        } else {
            Checks::Lines
        }
    }

    #[inline(always)]
    fn is_in_goal_instructions(&self, observation: &Observation) -> bool {
        self.goal.instructions.is_some_and(|set| set.contains(observation.pc))
    }

    #[inline(always)]
    fn is_sought_call(&self, observation: &Observation) -> bool {
        self.goal.sought_call.is_some_and(|pattern| pattern.matches(observation))
    }

    /// Deals with an event that may matter, and returns whether the run is to go on.
    #[cold]
    #[inline(never)]
    fn examine(&mut self, observation: Observation) -> bool {
        self.examined = Some(Examined { step: self.step(), observation });
        if self.is_sought_call(&observation) {
            self.last_sought_call = Some(self.step());
        }
        match observation.event {
            Event::Write { address, .. } => self.pages.mark_cell_dirty(address),
            Event::Return(_) => {
                self.least_depth = self.least_depth.min(observation.depth - 1);
                self.notable_depth = self.least_depth.max(self.goal.return_depth);
                if observation.depth <= self.goal.return_depth {
                    return false;
                }
            }
            _ => {}
        }
        self.steps_left > 0
            && !self.is_in_goal_instructions(&observation)
            && self.triggers.triggered_by(&observation).next().is_none()
    }
}

/// How much an observer looks for. Each kind gets a dispatch loop of its own, so that a run does
/// not pay for what it does not need.
#[derive(Clone, Copy)]
pub enum Checks {
    /// It looks at what an event is, but not at the instruction that made it.
    Events,
    /// It also looks for the instructions of line breakpoints.
    Lines,
    /// It also looks for the instructions and the sought call of the goal.
    Everything,
}

/// A [`StretchObserver`] whose [`Checks`] are fixed at compile time. `CHECKS` is a number because
/// an enum cannot be a generic parameter.
pub struct Specialised<'a, const CHECKS: u8>(pub StretchObserver<'a>);

impl<const CHECKS: u8> Observer for Specialised<'_, CHECKS> {
    #[inline(always)]
    fn observe(&mut self, observation: Observation) -> bool {
        let observer = &mut self.0;
        observer.steps_left -= 1;
        let may_matter = observer.steps_left == 0
            || match observation.event {
                Event::Write { address, .. } => observer.pages.needs_attention(address),
                Event::Call(state) | Event::Tail(state) => observer.triggers.may_have_state(state),
                Event::Return(_) => observation.depth <= observer.notable_depth,
                Event::Host { .. } => true,
            }
            || CHECKS >= Checks::Lines as u8
                && observer.triggers.instructions.contains(observation.pc)
            || CHECKS >= Checks::Everything as u8
                && (observer.is_in_goal_instructions(&observation)
                    || observer.is_sought_call(&observation));
        !may_matter || observer.examine(observation)
    }

    #[inline(never)]
    fn host_call(&mut self, function: HostFunction, arguments: &[i64], text: &[u8]) {
        // The buffers are reused, since only the last host call of a stretch is ever asked about.
        let call = &mut self.0.host_call;
        arguments.clone_into(&mut call.arguments);
        if function.argument_count().is_some() {
            call.text = None;
        } else {
            text[..text.len().min(MAX_TEXT_BYTES)].clone_into(call.text.get_or_insert_default());
        }
    }
}
