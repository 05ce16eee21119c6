//! The operating system's part on Unix.

mod disposition;
mod files;
mod readiness;
mod signals;
mod tty;
mod watchdog;

use std::io;

/// An open file, pipe or terminal.
pub use std::os::fd::AsFd as Descriptor;

pub use self::files::{open, stdin, write};
pub use self::readiness::{Event, await_readable, await_writable, has_hung_up, wait};
pub use self::signals::{
    die_of_pending_signal, forget_interrupt, is_stop_requested, note_hang_up, notice_shutdown,
    recall_interrupt, stop_for_terminal, stop_if_still_requested, take_continuation,
};
pub use self::tty::{KeyMode, in_foreground, open_keyboard, read_keys, window_size};

/// Starts to catch signals. If the process ever has to be ended by force, `clean_up` runs first, on
/// another thread.
pub fn catch_signals(clean_up: fn()) -> io::Result<()> {
    if !signals::are_caught() {
        signals::catch()?;
        // A run can do without the watchdog, as it must where no more threads are allowed.
        let _ = watchdog::start(clean_up);
    }
    Ok(())
}
