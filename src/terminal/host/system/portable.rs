//! The operating system's part where there is no Unix. The files in `unix/` document each function.
//!
//! Only a console's keys can be awaited with a time limit. Ctrl-C is caught only while keys are
//! being read, and ends the process at any other time.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;

use crate::host::{Shutdown, Stream};

/// There is no way to wait for a file, so one that would block is tried again after this long.
const RETRY_DELAY: Duration = Duration::from_millis(10);

/// Whether the console has reported Ctrl-C.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// The other keys that the console has reported, as the bytes that a Unix terminal would have sent.
static TYPED: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn typed() -> MutexGuard<'static, Vec<u8>> {
    TYPED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_in_key_mode() -> bool {
    terminal::is_raw_mode_enabled().unwrap_or(false)
}

/// Waits up to `limit` for the console's first event, and then takes all that it has.
fn collect_keys(mut limit: Duration) {
    while event::poll(limit).unwrap_or(false)
        && let Ok(event) = event::read()
    {
        limit = Duration::ZERO;
        if let Some(key) = event.as_key_press_event() {
            collect_key(key);
        }
    }
}

fn collect_key(key: KeyEvent) {
    // AltGr is reported as Alt with Control, and types ordinary characters.
    if key.modifiers & (KeyModifiers::ALT | KeyModifiers::CONTROL) == KeyModifiers::ALT {
        return;
    }
    let with_control = key.modifiers == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Char('c') if with_control => INTERRUPTED.store(true, SeqCst),
        KeyCode::Char(letter @ 'a'..='z') if with_control => typed().push(letter as u8 & 0x1f),
        KeyCode::Char(other) => typed().extend(other.to_string().bytes()),
        KeyCode::Enter => typed().push(b'\n'),
        KeyCode::Tab => typed().push(b'\t'),
        KeyCode::Esc => typed().push(0x1b),
        KeyCode::Backspace => typed().push(0x7f),
        KeyCode::Up => typed().extend(b"\x1b[A"),
        KeyCode::Down => typed().extend(b"\x1b[B"),
        KeyCode::Right => typed().extend(b"\x1b[C"),
        KeyCode::Left => typed().extend(b"\x1b[D"),
        _ => {}
    }
}

pub fn catch_signals(_clean_up: fn()) -> io::Result<()> {
    // Asking whether the console takes escape codes turns them on.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    Ok(())
}

pub fn notice_shutdown() -> Option<Shutdown> {
    if is_in_key_mode() {
        collect_keys(Duration::ZERO);
    }
    INTERRUPTED.load(SeqCst).then_some(Shutdown::Interrupted)
}

pub fn forget_interrupt() {
    INTERRUPTED.store(false, SeqCst);
}

pub fn recall_interrupt() {}

// A process cannot die of a signal here, so its status has to say what happened.
pub fn die_of_pending_signal() {}

// There is no job control, and a console that closes takes its processes with it.

pub fn is_stop_requested() -> bool {
    false
}

pub fn take_continuation() -> bool {
    false
}

pub fn stop_if_still_requested() {}

pub fn stop_for_terminal() {}

pub fn in_foreground(_terminal: &impl Descriptor) -> bool {
    true
}

pub fn has_hung_up(_terminal: &impl Descriptor) -> bool {
    false
}

pub fn note_hang_up() {}

/// Nothing here needs more of an open file than that it can be read or written.
pub trait Descriptor {}

impl<T> Descriptor for T {}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Nothing,
    Readable(&'a File),
    Writable(#[expect(dead_code)] Stream),
}

pub fn wait(event: Event<'_>, limit: Duration) -> bool {
    match event {
        Event::Nothing => {
            thread::sleep(limit);
            false
        }
        Event::Readable(file) if file.is_terminal() && is_in_key_mode() => {
            if typed().is_empty() {
                collect_keys(limit);
            }
            !typed().is_empty()
        }
        Event::Readable(_) | Event::Writable(_) => true,
    }
}

pub fn await_readable(_file: &impl Descriptor) {
    thread::sleep(RETRY_DELAY);
}

pub fn await_writable(_file: &impl Descriptor) {
    thread::sleep(RETRY_DELAY);
}

pub fn write(stream: Stream, bytes: &[u8]) -> io::Result<usize> {
    match stream {
        Stream::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Stream::Error => io::stderr().write_all(bytes),
    }?;
    Ok(bytes.len())
}

pub fn stdin() -> io::Result<File> {
    #[cfg(not(windows))]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    Ok(copy.into())
}

pub fn open(name: &[u8]) -> Option<File> {
    File::open(str::from_utf8(name).ok()?).ok()
}

pub fn open_keyboard() -> Option<File> {
    File::open("CONIN$").ok().filter(File::is_terminal)
}

pub fn read_keys(_terminal: &mut File, mut space: &mut [u8]) -> io::Result<usize> {
    let mut typed = typed();
    let length = space.write(&typed)?;
    typed.drain(..length);
    if length == 0 { Err(ErrorKind::WouldBlock.into()) } else { Ok(length) }
}

pub fn window_size() -> Option<(u16, u16)> {
    terminal::size().ok()
}

pub struct KeyMode(File);

impl KeyMode {
    pub fn new(terminal: &File) -> io::Result<Self> {
        terminal.try_clone().map(Self)
    }

    pub fn terminal(&self) -> &File {
        &self.0
    }

    pub fn enter(&self) {
        let _ = terminal::enable_raw_mode();
    }

    pub fn leave(&self) {
        let _ = terminal::disable_raw_mode();
    }
}
