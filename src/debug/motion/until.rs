//! Where `until` stops.
//!
//! In the source a loop is part of the state that it is written in, but in the machine it is a call
//! with a frame of its own. `until` goes by the source, so that it can lead into a loop and out of
//! one. A *source frame* is a frame together with those of the loops that are running in it.

use crate::debug::frames::{calls_inner_state, owner_of};
use crate::debug::history::{InstructionSet, Replayer};
use crate::fast::vm::Pc;
use crate::kernel::Event;

/// The steps at which an `until` stops.
pub struct LineGoal {
    /// The instructions that make a step on one of the lines to stop at.
    pub instructions: InstructionSet,
    /// The depth of the outermost frame of the source frame.
    pub depth: u64,
}

impl LineGoal {
    /// Stops at `instructions` in the source frame of frame number `frame`, which must exist.
    pub fn new(instructions: Vec<Pc>, frame: u64, machine: &Replayer) -> Self {
        let image = &machine.core.image;
        let mut frames = machine.core.frames().skip(frame as usize);
        let owner = owner_of(image, frames.next().map(|frame| frame.state));
        let around = frames.take_while(|caller| {
            owner_of(image, Some(caller.state)) == owner && calls_inner_state(image, caller.point)
        });
        let depth = machine.depth() - frame - around.count() as u64;
        Self { instructions: instructions.into_iter().collect(), depth }
    }

    /// Whether the step that `machine` has just made is one to stop at.
    pub fn is_reached(&self, machine: &Replayer) -> bool {
        let Some(observation) = machine.observation else { return false };
        if !self.instructions.contains(observation.pc) {
            return false;
        }
        // The frame that made the step belongs to the source frame if only loops lead to it. A call
        // has pushed a frame on top of it, and a return has removed it.
        let frames_to_skip = match observation.event {
            Event::Call(_) => 2,
            Event::Return(_) => 0,
            _ => 1,
        };
        let frames_from_base = (machine.depth() + 1).saturating_sub(self.depth) as usize;
        let mut callers = machine.core.frames().take(frames_from_base).skip(frames_to_skip);
        callers.all(|caller| calls_inner_state(&machine.core.image, caller.point))
    }
}
