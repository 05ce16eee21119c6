//! Ends a process that is too busy to notice a signal, once a second one comes.
//!
//! The main thread looks for signals between slices of fuel. Returns take no fuel, so unwinding a
//! very deep stack can keep it away for long. A thread does this work, because a signal handler may
//! not take the lock that restoring the terminal needs.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use nix::sys::signal::{SigSet, SigmaskHow};
use signal_hook::low_level::{exit, pipe};

use super::signals;

/// How long the main thread gets after the second signal. `timeout` sends its signal twice at once,
/// and that must not cost the last output.
const GRACE: Duration = Duration::from_secs(1);
const STACK_BYTES: usize = 1 << 17;

/// Starts the thread. The handlers that set the flags must be in place, so that they run first.
pub fn start(clean_up: fn()) -> io::Result<()> {
    let (receiver, sender) = UnixStream::pair()?;
    for signal in signals::fatal_signals() {
        pipe::register(signal as i32, sender.try_clone()?)?;
    }
    // The thread inherits this mask, and so runs no handlers. If it did, a job that is killed while
    // stopped could stop again before the flag was set.
    let mask = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let spawned = builder.spawn(move || watch(receiver, clean_up));
    mask.thread_set_mask()?;
    spawned.map(drop)
}

/// `receiver` gets one byte for each signal.
fn watch(mut receiver: UnixStream, clean_up: fn()) {
    let mut at_last_signal = None;
    while receiver.read_exact(&mut [0]).is_ok() {
        let request = signals::unnoticed_request();
        if request.is_some() && request == at_last_signal {
            thread::sleep(GRACE);
            if signals::unnoticed_request() == request
                && let Some(signal) = signals::fatal_signal()
            {
                clean_up();
                signals::die_of_pending_signal();
                exit(128 + signal as i32);
            }
        }
        at_last_signal = request;
    }
}
