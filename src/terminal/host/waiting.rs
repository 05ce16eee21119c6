//! Waiting for input, for room to write or for time to pass, while still answering signals.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::session;
use super::system::{self, Event};
use crate::host::Shutdown;

/// The longest single wait. A terminal can vanish without a signal, so we look now and then.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// This is asked only once, since a terminal that has vanished no longer counts as one.
static OUTPUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

/// The time at which a wait gives up.
#[derive(Clone, Copy)]
pub enum Deadline {
    At(Instant),
    Never,
}

impl Deadline {
    /// A duration that is too long for the clock never ends.
    pub fn after(duration: Duration) -> Self {
        Instant::now().checked_add(duration).map_or(Self::Never, Self::At)
    }

    fn time_left(self) -> Duration {
        match self {
            Self::At(end) => end.saturating_duration_since(Instant::now()),
            Self::Never => Duration::MAX,
        }
    }
}

/// Notes whether standard output is a terminal. From now on, losing that terminal ends the run.
pub fn watch_for_hang_up() {
    LazyLock::force(&OUTPUT_IS_TERMINAL);
}

/// Acts on the signals that have come. After Ctrl-Z, this returns when the job goes on.
pub fn handle_signals() -> Result<(), Shutdown> {
    session::check_shutdown()?;
    if system::is_stop_requested() {
        session::lend();
        system::stop_if_still_requested();
        session::reclaim()?;
    } else if system::take_continuation() {
        session::reclaim()?;
    }
    if *OUTPUT_IS_TERMINAL && system::has_hung_up(&io::stdout()) {
        return Err(Shutdown::HungUp);
    }
    Ok(())
}

/// Waits for `event`, and returns false if the deadline came first.
pub fn wait(event: Event<'_>, deadline: Deadline) -> Result<bool, Shutdown> {
    loop {
        handle_signals()?;
        if system::wait(event, deadline.time_left().min(LONGEST_WAIT)) {
            return Ok(true);
        }
        if deadline.time_left().is_zero() {
            return Ok(false);
        }
    }
}
