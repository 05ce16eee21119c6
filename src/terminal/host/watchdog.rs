//! Ends a process that is too busy to notice a signal, once a second one comes.
//!
//! Signals are looked at between slices of fuel, and returns take none. A thread does this work
//! because a signal handler may not touch the session.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use nix::sys::signal::{SigSet, SigmaskHow};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{exit, pipe};

use super::{session, system};
use crate::host::Shutdown;

/// `timeout` sends its signal twice at once, and that must not cost the last output.
const GRACE: Duration = Duration::from_secs(1);
const STACK_BYTES: usize = 1 << 17;

/// To be called after the handlers that set the flags are in place, so that those run first.
pub fn start() -> io::Result<()> {
    let (signals, bell) = UnixStream::pair()?;
    pipe::register(SIGINT, bell.try_clone()?)?;
    pipe::register(SIGTERM, bell)?;
    // The thread inherits the mask. If it ran handlers, a job that is killed while stopped could
    // stop again before the flag was set.
    let mask = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| watch(signals));
    mask.thread_set_mask()?;
    spawned.map(drop)
}

fn watch(mut signals: UnixStream) {
    let unnoticed = || system::unnoticed_ending().map(|(number, _)| number);
    let mut earlier = None;
    while signals.read_exact(&mut [0]).is_ok() {
        let present = unnoticed();
        if present.is_some() && present == earlier {
            thread::sleep(GRACE);
            if let Some((number, stop)) = system::unnoticed_ending()
                && Some(number) == present
            {
                session::restore_unless_busy();
                exit(
                    128 + if let Shutdown::Terminated(signal) = stop {
                        signal.into()
                    } else {
                        SIGINT
                    },
                );
            }
        }
        earlier = present;
    }
}
