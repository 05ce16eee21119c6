//! Waits until a file can be read or written, or until a signal comes.
//!
//! `poll` does the waiting, except on Apple's systems. There it does not work on `/dev/tty`, so
//! `select` takes its place.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::select::{FD_SETSIZE, FdSet, select};
use nix::sys::time::{TimeVal, TimeValLike};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::tcgetattr;

use super::files::descriptor;
use super::signals;
use crate::host::Stream;

const POLL_WORKS_ON_TERMINALS: bool = !cfg!(target_vendor = "apple");
/// A longer limit than this is cut down, since `select` may refuse it.
const LONGEST_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);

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

/// A file, and what is to be done with it. It is ready once that would not block.
#[derive(Clone, Copy)]
enum Interest<'a> {
    Read(BorrowedFd<'a>),
    Write(BorrowedFd<'a>),
}

/// Returns whether `event` came within `limit`. A signal ends the wait early.
pub fn wait(event: Event<'_>, limit: Duration) -> bool {
    let mut wake_up = signals::wake_up_socket();
    let signal = Interest::Read(wake_up.as_fd());
    let [was_woken, has_come] = match event {
        Event::Nothing => [await_any([signal], limit)[0], false],
        Event::Readable(file) => await_any([signal, Interest::Read(file.as_fd())], limit),
        Event::Writable(stream) => await_any([signal, Interest::Write(descriptor(stream))], limit),
    };
    if was_woken {
        let _ = wake_up.read(&mut [0; 64]);
    }
    has_come
}

/// Waits as a blocking read would, though it may return early.
pub fn await_readable(file: &impl AsFd) {
    await_any([Interest::Read(file.as_fd())], LONGEST_LIMIT);
}

/// Waits as a blocking write would, though it may return early.
pub fn await_writable(file: &impl AsFd) {
    await_any([Interest::Write(file.as_fd())], LONGEST_LIMIT);
}

/// Whether the other end of `terminal` is gone.
pub fn has_hung_up(terminal: &impl AsFd) -> bool {
    if !POLL_WORKS_ON_TERMINALS {
        return tcgetattr(terminal).is_err();
    }
    let mut polled = [PollFd::new(terminal, PollFlags::empty())];
    let _ = poll(&mut polled, Some(&Timespec::default()));
    polled[0].revents().contains(PollFlags::HUP)
}

/// Waits up to `limit` for any of `interests`, and returns which of them are ready.
fn await_any<const N: usize>(interests: [Interest<'_>; N], limit: Duration) -> [bool; N] {
    let limit = limit.min(LONGEST_LIMIT);
    let fits_select = |&(Interest::Read(file) | Interest::Write(file)): &Interest| {
        usize::try_from(file.as_raw_fd()).is_ok_and(|number| number < FD_SETSIZE)
    };
    if !POLL_WORKS_ON_TERMINALS && interests.iter().all(fits_select) {
        by_select(interests, limit)
    } else {
        by_poll(interests, limit)
    }
}

fn by_poll<const N: usize>(interests: [Interest<'_>; N], limit: Duration) -> [bool; N] {
    let mut polled = interests.map(|interest| match interest {
        Interest::Read(file) => PollFd::from_borrowed_fd(file, PollFlags::IN),
        Interest::Write(file) => PollFd::from_borrowed_fd(file, PollFlags::OUT),
    });
    let _ = poll(&mut polled, Timespec::try_from(limit).ok().as_ref());
    polled.map(|polled| !polled.revents().is_empty())
}

fn by_select<const N: usize>(interests: [Interest<'_>; N], limit: Duration) -> [bool; N] {
    let mut readable = FdSet::new();
    let mut writable = FdSet::new();
    for interest in interests {
        match interest {
            Interest::Read(file) => readable.insert(file),
            Interest::Write(file) => writable.insert(file),
        }
    }
    let mut limit = TimeVal::microseconds(limit.as_nanos().div_ceil(1000) as i64);
    match select(None, &mut readable, &mut writable, None, &mut limit) {
        Ok(_) => interests.map(|interest| match interest {
            Interest::Read(file) => readable.contains(file),
            Interest::Write(file) => writable.contains(file),
        }),
        // As with `poll`, a bad file counts as ready. Using it then gives an error to report.
        Err(Errno::EBADF) => [true; N],
        Err(_) => [false; N],
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};

    use portable_pty::{PtySize, native_pty_system};

    use super::super::files::open;
    use super::*;

    type Wait = fn([Interest<'_>; 2], Duration) -> [bool; 2];
    const MOMENT: Duration = Duration::from_millis(1);

    fn ways() -> Vec<Wait> {
        if POLL_WORKS_ON_TERMINALS { vec![by_select, by_poll] } else { vec![by_select] }
    }

    #[test]
    fn a_pipe_is_ready_with_bytes_with_room_or_at_its_end() {
        for wait in ways() {
            let (reader, mut writer) = io::pipe().unwrap();
            let read = Interest::Read(reader.as_fd());
            assert_eq!(wait([read, read], MOMENT), [false, false]);
            assert_eq!(wait([read, Interest::Write(writer.as_fd())], MOMENT), [false, true]);

            rustix::io::ioctl_fionbio(&writer, true).unwrap();
            while writer.write(&[0; 4096]).is_ok() {}
            assert_eq!(wait([read, Interest::Write(writer.as_fd())], MOMENT), [true, false]);

            drop(writer);
            io::copy(&mut &reader, &mut io::sink()).unwrap();
            assert_eq!(wait([read, read], LONGEST_LIMIT), [true, true]);
        }
    }

    #[test]
    fn a_terminal_is_ready_once_a_line_is_typed() {
        for wait in ways() {
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let terminal =
                open(pty.master.tty_name().unwrap().as_os_str().as_encoded_bytes()).unwrap();
            let (idle, _writer) = io::pipe().unwrap();
            let both = [Interest::Read(terminal.as_fd()), Interest::Read(idle.as_fd())];
            assert_eq!(wait(both, MOMENT), [false, false]);

            let mut keyboard = pty.master.take_writer().unwrap();
            keyboard.write_all(b"x\r").unwrap();
            assert_eq!(wait(both, LONGEST_LIMIT), [true, false]);
        }
    }
}
