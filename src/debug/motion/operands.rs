//! Moving from one operand to the next, and back.

use super::run::Run;
use crate::debug::error::Error;
use crate::debug::operands::TestedOperand;
use crate::host::Host;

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
pub struct OperandsBack {
    /// The number of moments still to go.
    left: u64,
    /// The step whose last operand is the next moment, while the machine is on its way there.
    target: Option<u64>,
}

impl OperandsBack {
    pub fn new(count: u64) -> Self {
        Self { left: count, target: None }
    }

    /// Runs for one stretch at most, and returns whether the move is done.
    pub fn proceed(&mut self, run: &mut Run<impl Host>) -> Result<bool, Error> {
        if let Some(target) = self.target {
            run.timeline.advance(target);
            if run.step() < target && !run.is_at_end() {
                return Ok(false);
            }
            run.operands_done = operands_after_step(run)?;
            self.left -= 1;
            self.target = None;
        }
        if self.left == 0 {
            return Ok(true);
        }
        let target = if run.present().is_blocked() {
            run.step()
        } else {
            let done = run.operands_done.len();
            let count = done.min(usize::try_from(self.left).unwrap_or(usize::MAX));
            run.operands_done.truncate(done - count);
            self.left -= count as u64;
            if self.left == 0 || run.step() == 0 {
                return Ok(true);
            }
            run.step() - 1
        };
        run.operands_done.clear();
        run.timeline.approach(target);
        self.target = Some(target);
        Ok(false)
    }
}

/// The operands between the present step and the next.
fn operands_after_step(run: &mut Run<impl Host>) -> Result<Vec<TestedOperand>, Error> {
    let step = run.step();
    let operands = run.call_at(run.present().depth())?.operands_after(step).to_vec();
    run.timeline.work.add_operands(operands.len());
    Ok(operands)
}
