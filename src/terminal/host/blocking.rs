//! Plain reading and writing of a stream that may be non-blocking.
//!
//! Whether a pipe or a terminal blocks is shared by all the processes that have it, and some
//! parents, such as Node.js, turn it off. Turning it on again would upset them, so we wait instead.

use std::io::{self, ErrorKind, Read, Write};

use super::system::{self, Descriptor};

/// A reader or writer that waits where the one inside it fails with [`ErrorKind::WouldBlock`].
pub struct Blocking<T>(pub T);

impl<T> Blocking<T> {
    /// Does `operation`, and does it again after `wait` for as long as it would block.
    fn retry<R>(
        &mut self,
        wait: fn(&T),
        mut operation: impl FnMut(&mut T) -> io::Result<R>,
    ) -> io::Result<R> {
        loop {
            match operation(&mut self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => wait(&self.0),
                result => return result,
            }
        }
    }
}

impl<T: Read + Descriptor> Read for Blocking<T> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        self.retry(system::await_readable, |reader| reader.read(space))
    }
}

impl<T: Write + Descriptor> Write for Blocking<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(system::await_writable, |writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(system::await_writable, T::flush)
    }
}
