//! Buffered input from a file, a pipe or a terminal, as bytes or as keys.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Read};
use std::time::Duration;

use super::escapes::{ESCAPE, Typed, first_typed};
use super::output::Output;
use super::session::{self, Deadline};
use super::system::{self, Event};
use crate::host::Shutdown;
use crate::host::keys::{END, TIMEOUT, first_key};

const CHUNK: usize = 1 << 16;
/// How long after an escape the rest of its sequence may come.
const SEQUENCE_GAP: Duration = Duration::from_millis(50);

pub struct Input {
    file: File,
    /// What to call it in a message.
    label: String,
    is_terminal: bool,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    ended: bool,
}

impl Input {
    pub fn new(file: File, label: &str) -> Self {
        Self {
            is_terminal: file.is_terminal(),
            file,
            label: label.to_owned(),
            buffer: vec![0; CHUNK].into(),
            start: 0,
            end: 0,
            ended: false,
        }
    }

    /// Whether `byte` has to read.
    pub fn may_wait(&self) -> bool {
        self.start == self.end && !self.ended
    }

    /// Whether `key` may have to read.
    pub fn key_may_wait(&self) -> bool {
        self.is_terminal || !self.ended && matches!(self.unread(), [] | [ESCAPE] | [ESCAPE, b'['])
    }

    /// The next byte. A terminal gives whole lines, with echo and editing.
    pub fn byte(&mut self, output: &mut Output) -> Result<i64, Shutdown> {
        if self.may_wait() {
            if self.is_terminal {
                session::want_lines()?;
            }
            output.flush()?;
            self.fill(Deadline::NEVER, |file, space| file.read(space))?;
        }
        let Some(&byte) = self.unread().first() else { return Ok(END) };
        self.start += 1;
        Ok(byte.into())
    }

    pub fn key(&mut self, milliseconds: Option<u64>, output: &mut Output) -> Result<i64, Shutdown> {
        let limit = milliseconds.map_or(Duration::MAX, Duration::from_millis);
        if self.is_terminal { self.typed_key(limit, output) } else { self.piped_key(limit, output) }
    }

    /// Within `limit`, how the bytes were split among writes makes no difference.
    fn piped_key(&mut self, limit: Duration, output: &mut Output) -> Result<i64, Shutdown> {
        while self.key_may_wait() {
            let begun = !self.unread().is_empty();
            let deadline = Deadline::after(if begun { limit.max(SEQUENCE_GAP) } else { limit });
            output.flush()?;
            if !self.fill(deadline, |file, space| file.read(space))? {
                if begun {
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
            match first_typed(self.unread()) {
                Typed::Key(key, length) => {
                    self.start += length;
                    return Ok(key);
                }
                Typed::Unknown(length) => self.start += length,
                Typed::Incomplete if self.unread().is_empty() => {
                    if !self.fill(deadline, system::read_keys)? {
                        return Ok(TIMEOUT);
                    }
                    if self.unread().is_empty() {
                        return Ok(END);
                    }
                }
                Typed::Incomplete => {
                    let before = self.unread().len();
                    if before < CHUNK {
                        self.fill(Deadline::after(SEQUENCE_GAP), system::read_keys)?;
                    }
                    if self.unread().len() == before {
                        self.start = self.end;
                        if before == 1 {
                            return Ok(ESCAPE.into());
                        }
                    }
                }
            }
        }
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Waits for more bytes or for their end. False if the deadline came first.
    fn fill(
        &mut self,
        deadline: Deadline,
        read: fn(&mut File, &mut [u8]) -> std::io::Result<usize>,
    ) -> Result<bool, Shutdown> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while session::wait(Event::Readable(&self.file), deadline)? {
            match read(&mut self.file, &mut self.buffer[self.end..]) {
                Ok(0) | Err(_) if self.is_terminal && system::hung_up(&self.file) => {
                    return Err(Shutdown::HungUp);
                }
                Ok(length) => {
                    self.end += length;
                    self.ended = length == 0;
                    return Ok(true);
                }
                Err(error) => match error.kind() {
                    ErrorKind::Interrupted | ErrorKind::WouldBlock => {}
                    _ => {
                        return Err(Shutdown::Failed(format!(
                            "cannot read {}: {error}",
                            self.label
                        )));
                    }
                },
            }
        }
        Ok(false)
    }
}
