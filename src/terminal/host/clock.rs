//! The time that a program sees, and its sleep.

use std::time::{Duration, Instant};

use super::output::Output;
use super::system::Event;
use super::waiting::{self, Deadline};
use crate::host::Shutdown;

/// What `sleep` does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sleep {
    /// It waits.
    Wait,
    /// It returns at once, and only moves the clock on.
    Skip,
}

/// The clock behind `time` and `sleep`.
pub struct Clock {
    started: Instant,
    sleep: Sleep,
    /// The milliseconds of sleep that have been skipped.
    skipped: u64,
}

impl Clock {
    /// A clock that shows 0.
    pub fn start(sleep: Sleep) -> Self {
        Self { started: Instant::now(), sleep, skipped: 0 }
    }

    /// The milliseconds since the start.
    pub fn now(&self) -> i64 {
        let elapsed = i64::try_from(self.started.elapsed().as_millis()).unwrap_or(i64::MAX);
        elapsed.saturating_add_unsigned(self.skipped)
    }

    /// Shows the pending output and sleeps. The time that showing takes is part of the sleep.
    pub fn sleep(&mut self, milliseconds: u64, output: &mut Output) -> Result<(), Shutdown> {
        let deadline = Deadline::after(Duration::from_millis(milliseconds));
        output.flush()?;
        match self.sleep {
            Sleep::Wait => _ = waiting::wait(Event::Nothing, deadline)?,
            Sleep::Skip => self.skipped = self.skipped.saturating_add(milliseconds),
        }
        Ok(())
    }
}
