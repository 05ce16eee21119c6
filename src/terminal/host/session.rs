//! What the process has done to its terminal, and the waiting and the signals that bear on it.
//!
//! The state is global because the terminal is, and because a panic hook must reach it.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::panic;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use super::modes::Modes;
use super::system::{self, Event, KeyMode};
use crate::host::{Shutdown, Stream};

/// The longest single wait. A terminal can vanish without a signal, so we look now and then.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

static SESSION: Mutex<Session> = Mutex::new(Session::NEW);
static SHOWS_OUTPUT: AtomicBool = AtomicBool::new(false);
static CONTINUATIONS: AtomicUsize = AtomicUsize::new(0);

struct Session {
    modes: Modes,
    /// The stream that last reached the terminal.
    stream: Stream,
    key_mode: Option<KeyMode>,
    /// Whether the shell has the terminal, with all our changes undone.
    lent: bool,
}

impl Session {
    const NEW: Self =
        Self { modes: Modes::NEW, stream: Stream::Error, key_mode: None, lent: false };

    fn lend(&mut self) {
        if !self.lent {
            send(self.stream, &self.modes.undo());
            self.key_mode.iter().for_each(KeyMode::leave);
            self.lent = true;
        }
    }

    fn reclaim(&mut self) -> Result<(), Shutdown> {
        CONTINUATIONS.fetch_add(1, Relaxed);
        let redo = self.modes.redo();
        // A program that only prints may go on in the background.
        if self.key_mode.is_some() || self.modes.takes_screen() {
            await_foreground()?;
        }
        self.key_mode.iter().for_each(KeyMode::enter);
        if self.lent {
            send(self.stream, &redo);
            self.lent = false;
        }
        Ok(())
    }

    fn restore(&mut self) {
        self.lend();
        *self = Self { modes: self.modes.undone(), ..Self::NEW };
    }
}

fn session() -> MutexGuard<'static, Session> {
    SESSION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes our own codes. If that fails there is no terminal left to care for.
fn send(stream: Stream, mut bytes: &[u8]) {
    while !bytes.is_empty()
        && let Ok(length @ 1..) = system::write(stream, bytes)
    {
        bytes = &bytes[length..];
    }
}

pub fn begin(on_terminal: bool) -> io::Result<()> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // Restoring comes first, or the message would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore_unless_busy();
            report(panic);
        }));
    });
    SHOWS_OUTPUT.store(io::stdout().is_terminal(), Relaxed);
    system::catch_signals(on_terminal)
}

/// Grows when the process goes on after a stop. What it had drawn may be gone then.
pub fn continuations() -> usize {
    CONTINUATIONS.load(Relaxed)
}

/// Leaves the terminal as it was found.
pub fn restore() {
    session().restore();
}

/// The same, where waiting for the session could be waiting for ever.
pub fn restore_unless_busy() {
    if let Ok(mut session) = SESSION.try_lock() {
        session.restore();
    }
}

pub fn end_line() {
    if session().modes.is_mid_line() {
        let _ = show(Stream::Error, b"\n");
    }
}

/// Writes a program's bytes to the terminal, and notes the modes that they set.
pub fn show(stream: Stream, bytes: &[u8]) -> io::Result<usize> {
    let mut session = session();
    if session.lent {
        // Killed while stopped: the rest of a frame does not belong on the shell's screen.
        return Ok(bytes.len());
    }
    let length = system::write(stream, bytes)?;
    session.stream = stream;
    session.modes.observe(&bytes[..length]);
    Ok(length)
}

/// Makes `terminal` give each key at once, without echo.
pub fn want_keys(terminal: &File) -> Result<(), Shutdown> {
    let mut session = session();
    if session.key_mode.is_none() {
        await_foreground()?;
        let mode = KeyMode::new(terminal).map_err(|_| Shutdown::HungUp)?;
        session.key_mode.insert(mode).enter();
    }
    Ok(())
}

/// Makes the terminal give lines again.
pub fn want_lines() -> Result<(), Shutdown> {
    await_foreground()?;
    session().key_mode.take().iter().for_each(KeyMode::leave);
    Ok(())
}

/// The system would stop a background job by itself, but in a way that no `kill` gets through.
fn await_foreground() -> Result<(), Shutdown> {
    while !system::in_foreground() {
        check_ending()?;
        system::stop_for_terminal();
    }
    Ok(())
}

pub fn check_ending() -> Result<(), Shutdown> {
    system::ending().map_or(Ok(()), Err)
}

/// Notes that the terminal has echoed Ctrl-C, if echo is on.
pub fn note_interrupt() {
    let mut session = session();
    if session.key_mode.is_none() {
        session.modes.observe(b"^C");
    }
}

/// Acts on the signals that have come.
pub fn attend() -> Result<(), Shutdown> {
    check_ending()?;
    if system::take_pause_request() {
        session().lend();
        system::pause();
        session().reclaim()?;
    } else if system::take_continuation() {
        session().reclaim()?;
    }
    if SHOWS_OUTPUT.load(Relaxed) && system::hung_up(&io::stdout()) {
        return Err(Shutdown::HungUp);
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn after(duration: Duration) -> Self {
        Self(Instant::now().checked_add(duration))
    }

    fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}

/// Waits for `event`, attending to signals. False if the deadline came first.
pub fn wait(event: Event<'_>, deadline: Deadline) -> Result<bool, Shutdown> {
    loop {
        attend()?;
        if system::wait(event, deadline.left().min(LONGEST_WAIT)) {
            return Ok(true);
        }
        if deadline.left().is_zero() {
            return Ok(false);
        }
    }
}
