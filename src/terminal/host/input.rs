//! Buffered input from a file, a pipe or a terminal, as bytes or as keys.
//!
//! Whatever may wait for input flushes the output first, so that a prompt shows.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::time::Duration;

use super::ascii::ESCAPE;
use super::keyboard::{Decoded, decode, decode_unfinished};
use super::output::Output;
use super::session;
use super::system::{self, Event};
use super::waiting::{self, Deadline};
use crate::host::Shutdown;
use crate::host::keys::{END, TIMEOUT, first_key};

const CAPACITY: usize = 1 << 16;
/// How long after an escape byte the rest of its sequence may come.
const SEQUENCE_GAP: Duration = Duration::from_millis(50);

/// One source of input.
pub struct Input {
    file: File,
    /// What a message calls it.
    label: String,
    is_terminal: bool,
    /// The bytes from `start` up to `end` have been read from the file and not yet handed on.
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    /// Whether the last read met the end of the file.
    has_ended: bool,
}

impl Input {
    /// Messages will call `file` by `label`.
    pub fn new(file: File, label: &str) -> Self {
        Self {
            is_terminal: file.is_terminal(),
            file,
            label: label.to_owned(),
            buffer: vec![0; CAPACITY].into(),
            start: 0,
            end: 0,
            has_ended: false,
        }
    }

    /// Whether the file was a terminal at the start.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether [`Input::byte`] has to read from the file.
    pub fn byte_may_wait(&self) -> bool {
        self.start == self.end && !self.has_ended
    }

    /// Whether [`Input::key`] may have to read from the file.
    pub fn key_may_wait(&self) -> bool {
        let may_grow_into_arrow = matches!(self.unread(), [] | [ESCAPE] | [ESCAPE, b'[']);
        self.is_terminal || (may_grow_into_arrow && !self.has_ended)
    }

    /// The next byte, or `END`. A terminal gives whole lines, with echo and editing.
    pub fn byte(&mut self, output: &mut Output) -> Result<i64, Shutdown> {
        if self.byte_may_wait() {
            if self.is_terminal {
                session::want_lines(&self.file)?;
            }
            output.flush()?;
            self.fill(Deadline::Never, File::read)?;
        }
        let Some(&byte) = self.unread().first() else { return Ok(END) };
        self.start += 1;
        Ok(byte.into())
    }

    /// Passes over the first `count` of the unread bytes.
    pub fn skip(&mut self, count: usize) {
        self.start += count;
    }

    /// The next key, `END`, or `TIMEOUT` if none comes within so many milliseconds.
    pub fn key(&mut self, milliseconds: Option<u64>, output: &mut Output) -> Result<i64, Shutdown> {
        let limit = milliseconds.map_or(Duration::MAX, Duration::from_millis);
        if self.is_terminal { self.typed_key(limit, output) } else { self.piped_key(limit, output) }
    }

    /// Within `limit`, it makes no difference how the writer split the bytes among its writes.
    fn piped_key(&mut self, limit: Duration, output: &mut Output) -> Result<i64, Shutdown> {
        while self.key_may_wait() {
            let has_begun = !self.unread().is_empty();
            let deadline = Deadline::after(if has_begun { limit.max(SEQUENCE_GAP) } else { limit });
            output.flush()?;
            if !self.fill(deadline, File::read)? {
                if has_begun {
                    break;
                }
                return Ok(TIMEOUT);
            }
        }
        let (key, length) = first_key(self.unread());
        self.start += length;
        Ok(key)
    }

    fn typed_key(&mut self, limit: Duration, output: &mut Output) -> Result<i64, Shutdown> {
        let deadline = Deadline::after(limit);
        // Echo goes off before a prompt shows, so that a quick answer is not echoed.
        session::want_keys(&self.file)?;
        output.flush()?;
        loop {
            if self.unread().is_empty() {
                if !self.fill(deadline, system::read_keys)? {
                    return Ok(TIMEOUT);
                }
                if self.has_ended {
                    return Ok(END);
                }
            }
            let mut decoded = decode(self.unread());
            if decoded == Decoded::Incomplete && !self.sequence_goes_on()? {
                decoded = decode_unfinished(self.unread());
            }
            match decoded {
                Decoded::Key { key, length } => {
                    self.start += length;
                    return Ok(key);
                }
                Decoded::Ignored { length } => self.start += length,
                Decoded::Incomplete => {}
            }
        }
    }

    /// Waits a moment for more of a sequence that has begun, and returns whether any came.
    fn sequence_goes_on(&mut self) -> Result<bool, Shutdown> {
        let before = self.unread().len();
        if before < CAPACITY {
            self.fill(Deadline::after(SEQUENCE_GAP), system::read_keys)?;
        }
        Ok(self.unread().len() > before)
    }

    /// The bytes that have been read from the file and not yet handed on.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Waits for more bytes or for their end, and returns false if the deadline came first.
    fn fill(
        &mut self,
        deadline: Deadline,
        read: fn(&mut File, &mut [u8]) -> io::Result<usize>,
    ) -> Result<bool, Shutdown> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        while waiting::wait(Event::Readable(&self.file), deadline)? {
            if self.is_terminal && !system::in_foreground(&self.file) {
                // The job was sent to the background during the wait. These bytes are the shell's.
                session::await_foreground(&self.file)?;
                continue;
            }
            match read(&mut self.file, &mut self.buffer[self.end..]) {
                Ok(0) | Err(_) if self.is_terminal && system::has_hung_up(&self.file) => {
                    return Err(Shutdown::HungUp);
                }
                Ok(length) => {
                    self.end += length;
                    self.has_ended = length == 0;
                    return Ok(true);
                }
                Err(error) => {
                    if !matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) {
                        let message = format!("cannot read {}: {error}", self.label);
                        return Err(Shutdown::Failed(message));
                    }
                }
            }
        }
        Ok(false)
    }
}
