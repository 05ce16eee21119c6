//! A measure of the time that moves take. The library has no clock, so this is what divides a long
//! move into slices.

use super::replayer::Replayer;

/// An amount of time, as the number of steps that a machine could make in it.
#[derive(Default)]
pub struct Work {
    pub steps: u64,
}

impl Work {
    /// Stopping and starting a machine costs about this many steps.
    const STOP: u64 = 30;
    /// Restoring a machine costs about this many, and one more for each frame.
    const RESTORE: u64 = 1000;
    /// Finding an operand with the tiny machine costs about this many.
    const OPERAND: u64 = 10;

    pub fn add_stretch(&mut self, steps: u64) {
        self.steps += Self::STOP + steps;
    }

    pub fn add_restore(&mut self, machine: &Replayer) {
        self.steps += Self::RESTORE + machine.depth();
    }

    pub fn add_operands(&mut self, count: usize) {
        self.steps += Self::OPERAND * count as u64;
    }

    /// One operation of an expression costs about as much as a step.
    pub fn add_evaluation(&mut self, operations: u64) {
        self.steps += operations;
    }
}
