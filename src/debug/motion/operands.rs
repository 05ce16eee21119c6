//! Moving from one moment to the next, and back.
//!
//! In C, most steps do not count as moments. No one knows how far away the next one is that does,
//! so there a move by steps is made in the same way, with the operands left out.

use std::ops::Range;

use super::run::Run;
use crate::debug::error::Error;
use crate::debug::operands::TestedOperand;
use crate::debug::step::Moment;
use crate::host::Host;

/// A move back counts the operands of no more steps than this at a time, which bounds its memory.
const MAX_WINDOW_STEPS: u64 = 1 << 16;

/// The moments that a move counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moments {
    Steps,
    StepsAndOperands,
}

/// A move forward by moments.
pub struct OperandsForward {
    pub moments: Moments,
    /// The number of moments still to go.
    pub left: u64,
}

impl OperandsForward {
    /// Goes on by one step at most, and returns whether the move is done.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Result<bool, Error> {
        if self.left == 0 || run.is_at_end() {
            return Ok(true);
        }
        if !run.present().is_blocked() && self.moments == Moments::StepsAndOperands {
            let ahead = operands_after_step(self.moments, run)?.split_off(run.operands_done.len());
            let count = ahead.len().min(usize::try_from(self.left).unwrap_or(usize::MAX));
            run.operands_done.extend(&ahead[..count]);
            self.left -= count as u64;
        }
        if self.left > 0 {
            let step = run.step();
            run.timeline.advance(step + 1);
            if run.step() > step {
                run.operands_done.clear();
                self.left -= u64::from(run.is_at_counted_step());
            }
        }
        Ok(self.left == 0)
    }
}

/// A move back by moments.
///
/// A machine only runs forward. So this replays a window of earlier steps and counts the moments in
/// it. If they are too few, it takes a window of twice the length before that one.
pub struct OperandsBack {
    moments: Moments,
    /// The number of moments still to go, from the end of the window if there is one.
    left: u64,
    phase: Phase,
}

enum Phase {
    /// The machine is still where the move began.
    Starting,
    /// The machine is going through the steps of `window`.
    Counting {
        window: Range<u64>,
        /// There is one for each of them so far.
        counts: Vec<Count>,
    },
    /// The machine is on its way to the moment at which the move ends.
    Arriving(Moment),
}

/// The moments from one step to the next.
#[derive(Clone, Copy)]
struct Count {
    is_step_counted: bool,
    operands: usize,
}

impl OperandsBack {
    pub fn new(count: u64, moments: Moments) -> Self {
        Self { moments, left: count, phase: Phase::Starting }
    }

    /// Runs for one stretch at most, and returns whether the move is done.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Result<bool, Error> {
        match &mut self.phase {
            Phase::Starting => return Ok(self.leave_step(run)),
            Phase::Counting { window, counts } => {
                let step = window.start + counts.len() as u64;
                if advance_to(step, run) {
                    let operands = operands_after_step(self.moments, run)?.len();
                    counts.push(Count { is_step_counted: run.is_at_counted_step(), operands });
                    if step + 1 == window.end {
                        let window = window.clone();
                        let counts = std::mem::take(counts);
                        self.leave_window(window, &counts, run);
                    }
                }
            }
            Phase::Arriving(moment) => {
                if advance_to(moment.step, run) {
                    run.operands_done = operands_after_step(self.moments, run)?;
                    run.operands_done.truncate(moment.operands);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Goes back over the operands since the present step, and returns whether the move ends there.
    fn leave_step(&mut self, run: &mut Run<impl Host>) -> bool {
        let step = run.step();
        if self.left == 0 {
            return true;
        }
        // A blocked machine is beyond all the operands of its step.
        if run.present().is_blocked() {
            self.count_in(step..step + 1, run);
            return false;
        }
        let done = run.operands_done.len();
        if done > 0 {
            let operands = if self.moments == Moments::Steps { 0 } else { done - 1 };
            let earlier = Count { is_step_counted: run.is_at_counted_step(), operands };
            let stop = self.pass(earlier);
            run.operands_done.truncate(stop.unwrap_or(0));
            if stop.is_some() {
                return true;
            }
        }
        if step == 0 {
            return true;
        }
        self.count_in(step - 1..step, run);
        false
    }

    /// Goes back over the moments of one step. If the move ends among them, this gives the number
    /// of operands that are done there.
    fn pass(&mut self, count: Count) -> Option<usize> {
        let moments = count.operands as u64 + u64::from(count.is_step_counted);
        if self.left <= moments {
            return Some(count.operands + 1 - self.left as usize);
        }
        self.left -= moments;
        None
    }

    /// Goes back over the moments of a window that has been counted, as far as the move leads.
    fn leave_window(&mut self, window: Range<u64>, counts: &[Count], run: &mut Run<impl Host>) {
        for (step, &count) in window.clone().rev().zip(counts.iter().rev()) {
            if let Some(operands) = self.pass(count).or((step == 0).then_some(0)) {
                run.timeline.approach(step);
                self.phase = Phase::Arriving(Moment { step, operands });
                return;
            }
        }
        let length = (2 * (window.end - window.start)).min(MAX_WINDOW_STEPS);
        self.count_in(window.start.saturating_sub(length)..window.start, run);
    }

    fn count_in(&mut self, window: Range<u64>, run: &mut Run<impl Host>) {
        run.operands_done.clear();
        run.timeline.approach(window.start);
        self.phase = Phase::Counting { window, counts: Vec::new() };
    }
}

/// Runs for one stretch at most towards `step`, and returns whether there is no further to go.
fn advance_to(step: u64, run: &mut Run<impl Host>) -> bool {
    run.timeline.advance(step);
    run.step() >= step || run.is_at_end()
}

/// The operands between the present step and the next, if they count.
fn operands_after_step(
    moments: Moments,
    run: &mut Run<impl Host>,
) -> Result<Vec<TestedOperand>, Error> {
    let running = run.present().core.frames().next().map(|frame| frame.state);
    if moments == Moments::Steps || running.is_some_and(|state| run.symbols.is_library(state)) {
        return Ok(Vec::new());
    }
    let step = run.step();
    let operands = run.call_at(run.present().depth())?.operands_after(step).to_vec();
    run.timeline.work.add_operands(operands.len());
    Ok(operands)
}
