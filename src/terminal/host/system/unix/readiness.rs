//! Waits until a file can be read or written, or until a signal comes.

use std::fs::File;
use std::io::Read;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::files::descriptor;
use super::signals;
use crate::host::Stream;

/// What to wait for.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// Only time passes.
    Nothing,
    /// The file has bytes, or has ended.
    Readable(&'a File),
    /// The stream has room, or has lost its reader.
    Writable(Stream),
}

/// Returns whether `event` came within `limit`. A signal ends the wait early.
pub fn wait(event: Event<'_>, limit: Duration) -> bool {
    let mut wake_up = signals::wake_up_socket();
    let awaited = match event {
        Event::Nothing => PollFd::new(wake_up, PollFlags::empty()),
        Event::Readable(file) => PollFd::new(file, PollFlags::IN),
        Event::Writable(stream) => PollFd::from_borrowed_fd(descriptor(stream), PollFlags::OUT),
    };
    let mut both = [awaited, PollFd::new(wake_up, PollFlags::IN)];
    let _ = poll(&mut both, Timespec::try_from(limit).ok().as_ref());
    let [has_come, was_woken] = both.map(|polled| !polled.revents().is_empty());
    if was_woken {
        let _ = wake_up.read(&mut [0; 64]);
    }
    has_come
}

/// Whether the other end of `terminal` is gone.
pub fn has_hung_up(terminal: &impl AsFd) -> bool {
    let mut polled = [PollFd::new(terminal, PollFlags::empty())];
    let _ = poll(&mut polled, Some(&Timespec::default()));
    polled[0].revents().contains(PollFlags::HUP)
}
