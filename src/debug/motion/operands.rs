//! Moving from one operand to the next, and back.

use std::ops::Range;

use super::run::Run;
use crate::debug::error::Error;
use crate::debug::operands::TestedOperand;
use crate::debug::step::Moment;
use crate::host::Host;

/// A move back counts the operands of no more steps than this at a time, which bounds its memory.
const MAX_WINDOW_STEPS: u64 = 1 << 16;

/// A move forward by moments.
pub struct OperandsForward {
    /// The number of moments still to go.
    pub left: u64,
}

impl OperandsForward {
    /// Goes on by one step at most, and returns whether the move is done.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Result<bool, Error> {
        if self.left == 0 || run.is_at_end() {
            return Ok(true);
        }
        if !run.present().is_blocked() {
            let ahead = operands_after_step(run)?.split_off(run.operands_done.len());
            let count = ahead.len().min(usize::try_from(self.left).unwrap_or(usize::MAX));
            run.operands_done.extend(&ahead[..count]);
            self.left -= count as u64;
        }
        if self.left > 0 {
            let step = run.step();
            run.timeline.advance(step + 1);
            if run.step() > step {
                run.operands_done.clear();
                self.left -= 1;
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
        /// For each of them so far, the number of operands after it.
        operand_counts: Vec<usize>,
    },
    /// The machine is on its way to the moment at which the move ends.
    Arriving(Moment),
}

impl OperandsBack {
    pub fn new(count: u64) -> Self {
        Self { left: count, phase: Phase::Starting }
    }

    /// Runs for one stretch at most, and returns whether the move is done.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Result<bool, Error> {
        match &mut self.phase {
            Phase::Starting => return Ok(self.leave_step(run)),
            Phase::Counting { window, operand_counts } => {
                let step = window.start + operand_counts.len() as u64;
                if advance_to(step, run) {
                    operand_counts.push(operands_after_step(run)?.len());
                    if step + 1 == window.end {
                        let window = window.clone();
                        let operand_counts = std::mem::take(operand_counts);
                        self.leave_window(window, &operand_counts, run);
                    }
                }
            }
            Phase::Arriving(moment) => {
                if advance_to(moment.step, run) {
                    run.operands_done = operands_after_step(run)?;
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
        let count = done.min(usize::try_from(self.left).unwrap_or(usize::MAX));
        run.operands_done.truncate(done - count);
        self.left -= count as u64;
        if self.left == 0 || step == 0 {
            return true;
        }
        self.count_in(step - 1..step, run);
        false
    }

    /// Goes back over the moments of a window that has been counted, as far as the move leads.
    fn leave_window(
        &mut self,
        window: Range<u64>,
        operand_counts: &[usize],
        run: &mut Run<impl Host>,
    ) {
        for (step, &operands) in window.clone().rev().zip(operand_counts.iter().rev()) {
            let moments = operands as u64 + 1;
            if self.left <= moments || step == 0 {
                let operands = moments.saturating_sub(self.left) as usize;
                run.timeline.approach(step);
                self.phase = Phase::Arriving(Moment { step, operands });
                return;
            }
            self.left -= moments;
        }
        // Each step is a moment, so no more steps than that are needed.
        let length = (2 * (window.end - window.start)).min(self.left).min(MAX_WINDOW_STEPS);
        self.count_in(window.start.saturating_sub(length)..window.start, run);
    }

    fn count_in(&mut self, window: Range<u64>, run: &mut Run<impl Host>) {
        run.operands_done.clear();
        run.timeline.approach(window.start);
        self.phase = Phase::Counting { window, operand_counts: Vec::new() };
    }
}

/// Runs for one stretch at most towards `step`, and returns whether there is no further to go.
fn advance_to(step: u64, run: &mut Run<impl Host>) -> bool {
    run.timeline.advance(step);
    run.step() >= step || run.is_at_end()
}

/// The operands between the present step and the next.
fn operands_after_step(run: &mut Run<impl Host>) -> Result<Vec<TestedOperand>, Error> {
    let step = run.step();
    let operands = run.call_at(run.present().depth())?.operands_after(step).to_vec();
    run.timeline.work.add_operands(operands.len());
    Ok(operands)
}
