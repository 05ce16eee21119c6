//! What the process has done to its terminal, and how to undo and redo it.
//!
//! A program changes a terminal in two ways: by the escape codes that it prints, and by asking for
//! keys, which turns echo and line editing off. Both are undone at the end. Ctrl-Z undoes them for
//! a while, which this file calls lending the terminal to the shell.
//!
//! The state is global because the terminal is, and because the panic hook and the watchdog must
//! reach it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use super::modes::Modes;
use super::system::{self, Descriptor, Event, KeyMode};
use crate::host::{Shutdown, Stream};

/// How long to wait before trying again for a terminal that is full, or that another job has.
const RETRY_DELAY: Duration = Duration::from_millis(50);

static SESSION: Mutex<Session> = Mutex::new(Session::NEW);
static CONTINUATIONS: AtomicUsize = AtomicUsize::new(0);

struct Session {
    modes: Modes,
    /// The stream that last reached the terminal. Our own codes take the same way.
    stream: Stream,
    /// This is there while the program wants keys and not lines.
    key_mode: Option<KeyMode>,
    /// Whether the shell has the terminal, with all our changes undone.
    is_lent: bool,
}

impl Session {
    const NEW: Self =
        Self { modes: Modes::NEW, stream: Stream::Error, key_mode: None, is_lent: false };

    fn lend(&mut self) {
        if self.is_lent {
            return;
        }
        self.send(&self.modes.undo());
        if let Some(key_mode) = &self.key_mode {
            key_mode.leave();
        }
        self.is_lent = true;
    }

    fn reclaim(&mut self) -> Result<(), Shutdown> {
        // A program that only prints may go on in the background.
        if self.modes.holds_screen() {
            match self.stream {
                Stream::Output => await_foreground(&io::stdout())?,
                Stream::Error => await_foreground(&io::stderr())?,
            }
        }
        if let Some(key_mode) = &self.key_mode {
            await_foreground(key_mode.terminal())?;
            key_mode.enter();
        }
        if self.is_lent {
            self.send(&self.modes.redo());
            self.is_lent = false;
        }
        Ok(())
    }

    fn restore(&mut self) {
        self.lend();
        *self = Self { modes: self.modes.undone(), ..Self::NEW };
    }

    /// Writes our own codes. If that fails there is no terminal left to care for.
    fn send(&self, mut codes: &[u8]) {
        while !codes.is_empty() {
            match system::write(self.stream, codes) {
                Ok(length @ 1..) => codes = &codes[length..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    system::wait(Event::Writable(self.stream), RETRY_DELAY);
                }
                _ => return,
            }
        }
    }
}

fn session() -> MutexGuard<'static, Session> {
    SESSION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sees to it that the terminal is restored after a panic or a signal.
pub fn begin() -> io::Result<()> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // Restoring comes first, or the message would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore_unless_busy();
            report(panic);
        }));
    });
    system::catch_signals(restore_unless_busy)
}

/// Leaves the terminal as it was found.
pub fn restore() {
    session().restore();
}

/// Does the same for a caller that could wait for the lock for ever.
fn restore_unless_busy() {
    if let Ok(mut session) = SESSION.try_lock() {
        session.restore();
    }
}

/// Undoes our changes until [`reclaim`].
pub fn lend() {
    session().lend();
}

/// Makes our changes again, after the process was stopped. That may mean waiting for `fg`.
pub fn reclaim() -> Result<(), Shutdown> {
    CONTINUATIONS.fetch_add(1, Relaxed);
    session().reclaim()
}

/// A number that grows whenever the process goes on after a stop. What it had drawn may be gone then.
pub fn continuations() -> usize {
    CONTINUATIONS.load(Relaxed)
}

/// Writes some of a program's bytes to the terminal, and notes the modes that they set.
pub fn show(stream: Stream, bytes: &[u8]) -> io::Result<usize> {
    let mut session = session();
    if session.is_lent {
        // The job was killed while stopped. The rest of a frame does not belong on the shell's screen.
        return Ok(bytes.len());
    }
    let length = system::write(stream, bytes)?;
    session.stream = stream;
    session.modes.observe(&bytes[..length]);
    Ok(length)
}

/// Moves to a new line, unless the cursor is at the start of one.
pub fn end_line() {
    if session().modes.is_mid_line() {
        let _ = show(Stream::Error, b"\n");
    }
}

/// Notes that the terminal has echoed Ctrl-C, if echo is on.
pub fn note_interrupt() {
    let mut session = session();
    if session.key_mode.is_none() {
        session.modes.observe(b"^C");
    }
}

/// Makes `terminal` give each key at once, without echo.
pub fn want_keys(terminal: &File) -> Result<(), Shutdown> {
    let mut session = session();
    if session.key_mode.is_none() {
        await_foreground(terminal)?;
        let key_mode = KeyMode::new(terminal).map_err(|_| Shutdown::HungUp)?;
        key_mode.enter();
        session.key_mode = Some(key_mode);
    }
    Ok(())
}

/// Makes `terminal` give whole lines again, with echo and editing.
pub fn want_lines(terminal: &File) -> Result<(), Shutdown> {
    await_foreground(terminal)?;
    if let Some(key_mode) = session().key_mode.take() {
        key_mode.leave();
    }
    Ok(())
}

/// Fails if a signal has asked the process to end.
pub fn check_shutdown() -> Result<(), Shutdown> {
    system::notice_shutdown().map_or(Ok(()), Err)
}

/// Stays stopped until the shell says `fg`.
///
/// The system would stop a background job by itself, in the middle of the call that needs the
/// terminal. But it restarts that call after every handler, so `kill` could never end the job.
pub fn await_foreground(terminal: &impl Descriptor) -> Result<(), Shutdown> {
    while !system::in_foreground(terminal) {
        check_shutdown()?;
        system::stop_for_terminal();
        // A job that has lost its shell is not stopped, and must not spin.
        system::wait(Event::Nothing, RETRY_DELAY);
    }
    Ok(())
}
