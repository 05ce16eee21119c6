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
const LONGEST_TEXT: usize = 1 << 16;

/// Where a run is to stop, and what it is to look out for on the way.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// It stops at this step at the latest.
    pub step: u64,
    /// It stops at a return from this depth or less. A return from depth 1 ends every run.
    pub return_depth: u64,
    /// It stops at an event of one of these instructions.
    pub instructions: Option<&'a InstructionSet>,
    /// It notes the last such entry, and does not stop for it.
    pub entry: Option<Entry>,
}

impl Goal<'_> {
    /// The goal of reaching `step`, and nothing else.
    pub fn step(step: u64) -> Self {
        Self { step, return_depth: 1, instructions: None, entry: None }
    }
}

/// A kind of step that enters a state at some depth.
#[derive(Clone, Copy)]
pub enum Entry {
    /// A call that pushes a frame of this depth.
    NewFrame(u64),
    /// The same, or a tail call that reuses a frame of this depth.
    AnyCall(u64),
}

impl Entry {
    #[inline(always)]
    pub fn matches(self, observation: &Observation) -> bool {
        match (self, observation.event) {
            (Self::NewFrame(depth), Event::Call(_))
            | (Self::AnyCall(depth), Event::Call(_) | Event::Tail(_)) => observation.depth == depth,
            _ => false,
        }
    }
}

/// What the observer of one stretch of a run has been told, and what it has found.
pub struct Watch<'a> {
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
    /// The last step that matched the goal's entry.
    pub last_entry: Option<u64>,
    /// The last event that was looked at closely.
    examined: Option<Examined>,
    /// What the last host call was given.
    pub host_call: HostCallDetails,
}

#[derive(Clone, Copy)]
struct Examined {
    step: u64,
    observation: Observation,
}

impl<'a> Watch<'a> {
    /// Prepares to watch a machine that is at `step`, with a stack of `depth`.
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
            last_entry: None,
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

    /// The least [`Scrutiny`] that finds all that is looked for.
    pub fn scrutiny(&self) -> Scrutiny {
        if self.goal.instructions.is_some() || self.goal.entry.is_some() {
            Scrutiny::Everything
        } else if self.triggers.instructions.is_empty() {
            Scrutiny::Events
        } else {
            Scrutiny::Lines
        }
    }

    #[inline(always)]
    fn is_in_goal_instructions(&self, observation: &Observation) -> bool {
        self.goal.instructions.is_some_and(|set| set.contains(observation.pc))
    }

    #[inline(always)]
    fn is_goal_entry(&self, observation: &Observation) -> bool {
        self.goal.entry.is_some_and(|entry| entry.matches(observation))
    }

    /// Deals with an event that may matter, and returns whether the run is to go on.
    #[cold]
    #[inline(never)]
    fn examine(&mut self, observation: Observation) -> bool {
        self.examined = Some(Examined { step: self.step(), observation });
        if self.is_goal_entry(&observation) {
            self.last_entry = Some(self.step());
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
pub enum Scrutiny {
    /// It looks at what an event is, but not at the instruction that made it.
    Events,
    /// It also looks for the instructions of line breakpoints.
    Lines,
    /// It also looks for the instructions and the entry of the goal.
    Everything,
}

/// A [`Watch`] as an observer. `SCRUTINY` is a [`Scrutiny`], as a number.
pub struct Watching<'a, const SCRUTINY: u8>(pub Watch<'a>);

impl<const SCRUTINY: u8> Observer for Watching<'_, SCRUTINY> {
    #[inline(always)]
    fn observe(&mut self, observation: Observation) -> bool {
        let watch = &mut self.0;
        watch.steps_left -= 1;
        let may_matter = watch.steps_left == 0
            || match observation.event {
                Event::Write { address, .. } => watch.pages.needs_attention(address),
                Event::Call(state) | Event::Tail(state) => watch.triggers.may_have_state(state),
                Event::Return(_) => observation.depth <= watch.notable_depth,
                Event::Host { .. } => true,
            }
            || SCRUTINY >= Scrutiny::Lines as u8
                && watch.triggers.instructions.contains(observation.pc)
            || SCRUTINY >= Scrutiny::Everything as u8
                && (watch.is_in_goal_instructions(&observation)
                    || watch.is_goal_entry(&observation));
        !may_matter || watch.examine(observation)
    }

    #[inline(never)]
    fn host_call(&mut self, function: HostFunction, arguments: &[i64], text: &[u8]) {
        // The buffers are reused, since only the last host call of a stretch is ever asked about.
        let call = &mut self.0.host_call;
        arguments.clone_into(&mut call.arguments);
        if function.argument_count().is_some() {
            call.text = None;
        } else {
            text[..text.len().min(LONGEST_TEXT)].clone_into(call.text.get_or_insert_default());
        }
    }
}
