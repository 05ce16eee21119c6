//! Buffered output. One buffer serves both streams, so that their bytes keep their order.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use super::session::{self, Deadline};
use super::system::{self, Event};
use crate::host::{Shutdown, Stream};

const CAPACITY: usize = 1 << 16;
/// How long output may wait while the program computes: long enough for a frame to be finished.
const STALE: Duration = Duration::from_millis(30);
/// How long a process that was told to end waits for a reader that takes nothing.
const GRACE: Duration = Duration::from_millis(500);

pub struct Output {
    pending: Vec<u8>,
    stream: Stream,
    first_seen: Option<Instant>,
    output_is_terminal: bool,
    error_is_terminal: bool,
}

impl Output {
    pub fn new(output_is_terminal: bool, error_is_terminal: bool) -> Self {
        let (pending, stream) = (Vec::new(), Stream::Output);
        Self { pending, stream, first_seen: None, output_is_terminal, error_is_terminal }
    }

    /// Takes all of `bytes`, or none.
    #[inline]
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Shutdown> {
        if self.must_flush_before(stream) {
            self.flush()?;
            self.stream = stream;
        }
        if self.pending.try_reserve(bytes.len()).is_err() {
            return Err(self.failure(&ErrorKind::OutOfMemory.into()));
        }
        self.pending.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    pub fn must_flush_before(&self, stream: Stream) -> bool {
        stream != self.stream || self.pending.len() >= CAPACITY
    }

    pub fn flush(&mut self) -> Result<(), Shutdown> {
        self.flush_with(|writable| session::wait(writable, Deadline::NEVER))
    }

    pub fn flush_if_stale(&mut self) -> Result<(), Shutdown> {
        if self.pending.is_empty()
            || self.first_seen.get_or_insert_with(Instant::now).elapsed() < STALE
        {
            return Ok(());
        }
        self.flush()
    }

    /// The last flush. A signal does not cut it short while the reader keeps reading.
    pub fn drain(&mut self) -> Result<(), Shutdown> {
        let result = self.flush();
        if matches!(result, Err(Shutdown::Interrupted | Shutdown::Terminated(_))) {
            // The first wait may end at once, for the very signal that brought us here.
            let _ = self.flush_with(|writable| Ok((0..2).any(|_| system::wait(writable, GRACE))));
        }
        self.pending.clear();
        result
    }

    pub fn discard_if_for_terminal(&mut self) {
        if self.is_terminal() {
            self.pending.clear();
        }
    }

    /// Waiting before each write keeps a full pipe from making the process deaf to signals.
    fn flush_with(
        &mut self,
        wait: impl Fn(Event<'_>) -> Result<bool, Shutdown>,
    ) -> Result<(), Shutdown> {
        self.first_seen = None;
        let mut written = 0;
        let result = loop {
            let rest = &self.pending[written..];
            if rest.is_empty() {
                break Ok(());
            }
            match wait(Event::Writable(self.stream)) {
                Ok(true) => {}
                other => break other.map(drop),
            }
            let write = if self.is_terminal() { session::show } else { system::write };
            match write(self.stream, rest) {
                Ok(0) => break Err(self.failure(&ErrorKind::WriteZero.into())),
                Ok(length) => written += length,
                Err(error) => match error.kind() {
                    ErrorKind::Interrupted | ErrorKind::WouldBlock => {}
                    _ => break Err(self.failure(&error)),
                },
            }
        };
        self.pending.drain(..written);
        result
    }

    fn is_terminal(&self) -> bool {
        match self.stream {
            Stream::Output => self.output_is_terminal,
            Stream::Error => self.error_is_terminal,
        }
    }

    #[cold]
    fn failure(&self, error: &io::Error) -> Shutdown {
        match (error.kind(), self.stream) {
            (ErrorKind::BrokenPipe, _) => Shutdown::PipeClosed,
            (kind, _) if self.is_terminal() && kind != ErrorKind::OutOfMemory => Shutdown::HungUp,
            (_, Stream::Output) => Shutdown::Failed(format!("cannot write the output: {error}")),
            (_, Stream::Error) => {
                Shutdown::Failed(format!("cannot write to standard error: {error}"))
            }
        }
    }
}
