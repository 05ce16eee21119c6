//! The standard streams and files, without the standard library's buffers.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;

use rustix::fs::{Mode, OFlags};
use rustix::stdio;

use crate::host::Stream;

/// The file descriptor of `stream`.
pub fn descriptor(stream: Stream) -> BorrowedFd<'static> {
    match stream {
        Stream::Output => stdio::stdout(),
        Stream::Error => stdio::stderr(),
    }
}

/// Makes one write, and returns how many bytes it took.
pub fn write(stream: Stream, bytes: &[u8]) -> io::Result<usize> {
    Ok(rustix::io::write(descriptor(stream), bytes)?)
}

/// A copy of standard input.
pub fn stdin() -> io::Result<File> {
    Ok(stdio::stdin().try_clone_to_owned()?.into())
}

/// Opens a file for reading. Unlike `File::open`, this does not wait for a named pipe to get a
/// writer, since no signal could end that wait.
pub fn open(name: &[u8]) -> Option<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    rustix::fs::open(OsStr::from_bytes(name), flags, Mode::empty()).ok().map(File::from)
}
