//! The run that is being debugged: all that a move acts on.

use crate::debug::breakpoints::{Breakpoints, Hit};
use crate::debug::calls::{CallCache, FollowedCall};
use crate::debug::dialect::Author;
use crate::debug::error::Error;
use crate::debug::expression::Compiler;
use crate::debug::history::{Goal, Replayer, Timeline};
use crate::debug::names::Symbols;
use crate::debug::operands::TestedOperand;
use crate::debug::step::Status;
use crate::host::Host;

/// A timeline, with the breakpoints that can stop it and the operands between its steps.
pub struct Run<H> {
    pub timeline: Timeline<H>,
    pub symbols: Symbols,
    pub breakpoints: Breakpoints,
    pub compiler: Compiler,
    pub calls: CallCache,
    /// The operands that have been moved past since the present step. The machine itself is always
    /// at the step: nothing in it changes until the next.
    pub operands_done: Vec<TestedOperand>,
}

impl<H: Host> Run<H> {
    pub fn new(timeline: Timeline<H>) -> Self {
        Self {
            symbols: Symbols::new(timeline.program()),
            breakpoints: Breakpoints::default(),
            compiler: Compiler::new(&timeline.program().image),
            calls: CallCache::default(),
            operands_done: Vec::new(),
            timeline,
        }
    }

    pub fn present(&self) -> &Replayer {
        self.timeline.present()
    }

    pub fn step(&self) -> u64 {
        self.present().step
    }

    /// Whether the run is beyond its last step: at an operand, or blocked before the next step.
    pub fn is_past_step(&self) -> bool {
        !self.operands_done.is_empty() || self.present().is_blocked()
    }

    /// Whether the last step is one that moves count. In C they pass over all but the program's own.
    pub fn is_at_counted_step(&self) -> bool {
        self.present().observation.is_none_or(|step| self.symbols.author(&step) == Author::Program)
    }

    pub fn is_at_end(&self) -> bool {
        matches!(self.present().status, Status::Ended(_) | Status::EndOfRecording)
    }

    /// The time that all moves have taken, in steps.
    pub fn work(&self) -> u64 {
        self.timeline.work.steps
    }

    /// The call that the frame of `depth` is in.
    pub fn call_at(&mut self, depth: u64) -> Result<&FollowedCall, Error> {
        self.calls.at_depth(depth, &mut self.timeline, self.symbols.chains())
    }

    /// Runs towards `goal` for one stretch, and tests the breakpoints where that ends.
    pub fn advance_to_hit(&mut self, goal: Goal) -> Option<Hit> {
        let start = self.step();
        self.breakpoints.refresh_index(&mut self.timeline);
        self.timeline.advance_to_trigger(goal);
        if self.step() == start {
            return None;
        }
        self.breakpoints.hit(&mut self.timeline, &self.symbols, &mut self.compiler)
    }
}
