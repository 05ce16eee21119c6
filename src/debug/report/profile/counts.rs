//! Counting a run's calls and steps as they happen.

use std::ops::AddAssign;

use rustc_hash::FxHashMap;

use super::stacks::{Frame, Stacks};
use crate::debug::names::Symbols;
use crate::fast::vm::Observation;
use crate::kernel::Event;

/// A program can call a new number each time. States beyond so many are counted together.
const MAX_STATES: usize = 1 << 20;

/// A number of steps, and how many of them were calls or tail calls.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub calls: u64,
    pub steps: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.steps += other.steps;
    }
}

/// The steps of one instruction. Their line is looked up only once, when the report is written.
#[derive(Clone)]
pub struct InstructionCounts {
    pub counts: Counts,
    /// The first of those steps, by which to find the line.
    pub example: Observation,
}

/// The counts of a run so far.
pub struct Profile<'a> {
    pub(super) symbols: &'a Symbols,
    /// Indexed by the instruction's place in the bytecode.
    pub(super) by_instruction: Vec<Option<InstructionCounts>>,
    pub(super) by_state: FxHashMap<Frame, Counts>,
    pub(super) stacks: Stacks,
}

impl<'a> Profile<'a> {
    /// The profile of a run that has not started.
    pub fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            by_instruction: Vec::new(),
            by_state: FxHashMap::default(),
            stacks: Stacks::new(),
        }
    }

    /// Counts a step. A call is a step of the state that it enters, and of the line that makes it.
    #[inline]
    pub fn count(&mut self, step: &Observation) {
        let is_call = matches!(step.event, Event::Call(_) | Event::Tail(_));
        let counts = Counts { calls: is_call.into(), steps: 1 };
        let frame = self.symbols.state_of(step).map_or(Frame::Start, Frame::State);
        *self.counts_of_instruction(step) += counts;
        *self.counts_of_state(frame) += counts;

        if is_call {
            self.stacks.enter(frame, step.depth);
        }
        self.stacks.count_step();
        if let Event::Return(_) = step.event {
            self.stacks.leave(step.depth);
        }
    }

    fn counts_of_instruction(&mut self, step: &Observation) -> &mut Counts {
        let index = step.pc.index();
        if index >= self.by_instruction.len() {
            self.by_instruction.resize(index + 1, None);
        }
        let first = || InstructionCounts { counts: Counts::default(), example: *step };
        &mut self.by_instruction[index].get_or_insert_with(first).counts
    }

    fn counts_of_state(&mut self, frame: Frame) -> &mut Counts {
        let has_room = self.by_state.len() < MAX_STATES || self.by_state.contains_key(&frame);
        self.by_state.entry(if has_room { frame } else { Frame::Others }).or_default()
    }
}
