//! Buffered output. One buffer serves both streams, so that their bytes keep their order.

use std::io::{self, ErrorKind, IsTerminal};
use std::time::{Duration, Instant};

use super::session;
use super::system::{self, Event};
use super::waiting::{self, Deadline};
use crate::host::{Shutdown, Stream};

/// The buffer is flushed once it holds this many bytes.
const CAPACITY: usize = 1 << 16;
/// How long output may wait while the program computes. It is long enough to finish a frame.
const STALE: Duration = Duration::from_millis(30);
/// How long a process that was told to end waits for a reader that takes nothing.
const GRACE: Duration = Duration::from_millis(500);

/// Standard output and standard error.
pub struct Output {
    /// The bytes that are yet to be written. They are all for `stream`.
    pending: Vec<u8>,
    stream: Stream,
    /// When [`Output::flush_if_stale`] first saw the pending bytes. Writes do not read the clock.
    pending_since: Option<Instant>,
    output_is_terminal: bool,
    error_is_terminal: bool,
}

impl Output {
    /// An empty buffer.
    pub fn new() -> Self {
        Self {
            pending: Vec::new(),
            stream: Stream::Output,
            pending_since: None,
            output_is_terminal: io::stdout().is_terminal(),
            error_is_terminal: io::stderr().is_terminal(),
        }
    }

    /// Whether `stream` led to a terminal at the start.
    pub fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Output => self.output_is_terminal,
            Stream::Error => self.error_is_terminal,
        }
    }

    /// Takes all of `bytes`, or fails and takes none.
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

    /// How many bytes for `stream` can be taken with neither a flush nor more memory.
    pub fn room(&self, stream: Stream) -> usize {
        let limit = if stream == self.stream { self.pending.capacity().min(CAPACITY) } else { 0 };
        limit.saturating_sub(self.pending.len())
    }

    /// Whether a write to `stream` would first flush the buffer.
    #[inline]
    pub fn must_flush_before(&self, stream: Stream) -> bool {
        stream != self.stream || self.pending.len() >= CAPACITY
    }

    /// Writes all pending bytes. If a signal ends this early, the rest stays pending.
    pub fn flush(&mut self) -> Result<(), Shutdown> {
        self.flush_with(|writable| waiting::wait(writable, Deadline::Never))
    }

    /// Flushes if the pending bytes have waited long enough.
    pub fn flush_if_stale(&mut self) -> Result<(), Shutdown> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let since = *self.pending_since.get_or_insert_with(Instant::now);
        if since.elapsed() >= STALE { self.flush() } else { Ok(()) }
    }

    /// Flushes for the last time. A signal does not cut this short while the reader keeps reading.
    pub fn drain(&mut self) -> Result<(), Shutdown> {
        let result = self.flush();
        if matches!(result, Err(Shutdown::Interrupted | Shutdown::Terminated(_))) {
            // The first wait may end at once, for the very signal that brought us here.
            let _ = self.flush_with(|writable| {
                Ok(system::wait(writable, GRACE) || system::wait(writable, GRACE))
            });
        }
        self.pending.clear();
        result
    }

    /// Drops the pending bytes if they would go to a terminal.
    pub fn discard_if_for_terminal(&mut self) {
        if self.is_terminal(self.stream) {
            self.pending.clear();
        }
    }

    /// Calls `wait` before each write, so that a full pipe cannot make the process deaf to signals.
    /// The flush ends early if `wait` returns false.
    fn flush_with(
        &mut self,
        wait: impl Fn(Event<'_>) -> Result<bool, Shutdown>,
    ) -> Result<(), Shutdown> {
        self.pending_since = None;
        let mut written = 0;
        let mut write_all = || {
            while written < self.pending.len() && wait(Event::Writable(self.stream))? {
                written += self.write_some(&self.pending[written..])?;
            }
            Ok(())
        };
        let result = write_all();
        self.pending.drain(..written);
        result
    }

    /// Makes one write, and returns how many bytes it took. None at all means "try again".
    fn write_some(&self, bytes: &[u8]) -> Result<usize, Shutdown> {
        let write = if self.is_terminal(self.stream) { session::show } else { system::write };
        match write(self.stream, bytes) {
            Ok(0) => Err(self.failure(&ErrorKind::WriteZero.into())),
            Ok(length) => Ok(length),
            Err(error) => match error.kind() {
                ErrorKind::Interrupted | ErrorKind::WouldBlock => Ok(0),
                _ => Err(self.failure(&error)),
            },
        }
    }

    /// What a failed write means for the run.
    #[cold]
    fn failure(&self, error: &io::Error) -> Shutdown {
        if error.kind() == ErrorKind::BrokenPipe {
            return Shutdown::PipeClosed;
        }
        if self.is_terminal(self.stream) && error.kind() != ErrorKind::OutOfMemory {
            return Shutdown::HungUp;
        }
        Shutdown::Failed(match self.stream {
            Stream::Output => format!("cannot write the output: {error}"),
            Stream::Error => format!("cannot write to standard error: {error}"),
        })
    }
}
