//! Starting a move, and seeing it through.

use super::Debugger;
use crate::debug::error::Error;
use crate::debug::frames::own_frame;
use crate::debug::motion::{ActiveMove, Move, Progress, Run, StopReason};
use crate::debug::step::Status;
use crate::host::Host;

/// Moving.
impl<H: Host> Debugger<H> {
    /// Makes a move, however long that takes, unless the host suspends the run.
    pub fn run(&mut self, wanted: Move) -> Result<Progress, Error> {
        let mut progress = self.start(wanted)?;
        while progress == Progress::Running {
            progress = self.proceed();
        }
        Ok(progress)
    }

    /// Starts a move in place of any that is under way, and does its first slice.
    pub fn start(&mut self, wanted: Move) -> Result<Progress, Error> {
        self.active_move = Some(ActiveMove::begin(wanted, self.selected_frame, &mut self.run)?);
        Ok(self.proceed())
    }

    /// Does another slice of the move that is under way. A slice takes some milliseconds, besides
    /// the time that the host takes. It selects the running frame again, or in C the innermost one
    /// that is not the library's.
    ///
    /// Between two slices the run is at a real step, and can be looked at. On a move back, that
    /// step may lie before the one at which the move will end.
    pub fn proceed(&mut self) -> Progress {
        let Some(active_move) = &mut self.active_move else {
            return Progress::Stopped(StopReason::Arrived);
        };
        let progress = slice_of(active_move, &mut self.run);
        self.selected_frame = own_frame(self.run.present(), &self.run.symbols).unwrap_or(0);
        if let Progress::Stopped(_) = progress {
            self.active_move = None;
        }
        progress
    }

    /// Gives up the move that is under way. The run stays where that has got to.
    pub fn interrupt(&mut self) {
        self.active_move = None;
    }

    /// Whether a move is under way.
    pub fn is_moving(&self) -> bool {
        self.active_move.is_some()
    }
}

/// Does some milliseconds of a move.
fn slice_of(active_move: &mut ActiveMove, run: &mut Run<impl Host>) -> Progress {
    let end_of_slice = run.work() + run.timeline.rules().slice;
    let stop = loop {
        match active_move.proceed(run) {
            Ok(Some(stop)) => break stop,
            Err(error) => break StopReason::Failed(error),
            Ok(None) if run.present().status == Status::Waiting && active_move.needs_host() => {
                return Progress::Waiting;
            }
            Ok(None) if run.work() >= end_of_slice => return Progress::Running,
            Ok(None) => {}
        }
    };
    Progress::Stopped(match stop {
        StopReason::Arrived if run.is_at_end() => StopReason::End,
        StopReason::Arrived if run.step() == 0 && !run.is_past_step() => StopReason::Start,
        stop => stop,
    })
}
