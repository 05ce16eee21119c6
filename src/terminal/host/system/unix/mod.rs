//! The operating system's part on Unix.

mod files;
mod readiness;
mod signals;
mod tty;
mod watchdog;

use std::io;

pub use self::files::{open, stdin, write};
pub use self::readiness::{Event, has_hung_up, wait};
pub use self::signals::{
    forget_interrupt, notice_shutdown, release_signals, stop_for_terminal, stop_until_continued,
    take_continuation, take_stop_request,
};
pub use self::tty::{KeyMode, in_foreground, open_keyboard, read_keys, window_size};

/// Starts to catch signals. If the process ever has to be ended by force, `clean_up` runs first, on
/// another thread.
pub fn catch_signals(on_terminal: bool, clean_up: fn()) -> io::Result<()> {
    if !signals::rearm() {
        signals::catch(on_terminal)?;
        // A run can do without the watchdog, as it must where no more threads are allowed.
        let _ = watchdog::start(clean_up);
    }
    Ok(())
}
