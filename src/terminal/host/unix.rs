//! The operating system's part, on Unix. A signal only sets a flag and ends the current wait.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{getpgrp, getsid};
use rustix::stdio;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGTTIN};
use signal_hook::flag;
use signal_hook::low_level::{pipe, raise};

use super::watchdog;
use crate::host::{Shutdown, Stream};

#[derive(Default)]
struct Flags {
    interrupted: Arc<AtomicBool>,
    /// The number of another signal that asks for the end, or 0.
    ending: Arc<AtomicUsize>,
    /// Whether the request to end has been seen, and how many were forgotten before it.
    noticed: AtomicBool,
    forgotten: AtomicUsize,
    pause: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
    /// Whether signals have their usual effect again.
    released: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(Flags::default);
/// Gets a byte with each signal, so that one that comes just before a wait still ends it.
static ALARM: OnceLock<UnixStream> = OnceLock::new();

pub fn catch_signals(on_terminal: bool) -> io::Result<()> {
    FLAGS.released.store(false, SeqCst);
    if ALARM.get().is_some() {
        return Ok(());
    }
    let (alarm, bell) = UnixStream::pair()?;
    alarm.set_nonblocking(true)?;
    // Without a terminal the others keep their meaning, also the one that `nohup` gave them.
    let others: &[i32] = if on_terminal { &[SIGHUP, SIGQUIT, SIGTSTP, SIGCONT] } else { &[] };
    for &signal in [SIGINT, SIGTERM].iter().chain(others) {
        flag::register_conditional_default(signal, FLAGS.released.clone())?;
        match signal {
            SIGINT => flag::register(signal, FLAGS.interrupted.clone()),
            SIGTSTP => flag::register(signal, FLAGS.pause.clone()),
            SIGCONT => flag::register(signal, FLAGS.continued.clone()),
            _ => flag::register_usize(signal, FLAGS.ending.clone(), signal as usize),
        }?;
        pipe::register(signal, bell.try_clone()?)?;
    }
    ALARM.get_or_init(|| alarm);
    // A run can do without it, as where no more threads are allowed.
    let _ = watchdog::start();
    Ok(())
}

pub fn release_signals() {
    FLAGS.released.store(true, SeqCst);
}

pub fn ending() -> Option<Shutdown> {
    requested_end().inspect(|_| FLAGS.noticed.store(true, SeqCst))
}

/// A request to end that `ending` has yet to see, with a number that tells it from earlier ones.
pub fn unnoticed_ending() -> Option<(usize, Shutdown)> {
    let number = FLAGS.forgotten.load(SeqCst);
    requested_end().filter(|_| !FLAGS.noticed.load(SeqCst)).map(|stop| (number, stop))
}

fn requested_end() -> Option<Shutdown> {
    match FLAGS.ending.load(SeqCst) {
        0 => FLAGS.interrupted.load(SeqCst).then_some(Shutdown::Interrupted),
        signal => Some(Shutdown::Terminated(signal as u8)),
    }
}

pub fn forget_interrupt() {
    FLAGS.interrupted.store(false, SeqCst);
    FLAGS.forgotten.fetch_add(1, SeqCst);
    FLAGS.noticed.store(false, SeqCst);
}

/// Whether Ctrl-Z was pressed. It counts only under a shell that can say `fg`, and such a shell
/// gives each job a process group of its own.
pub fn take_pause_request() -> bool {
    FLAGS.pause.swap(false, SeqCst) && getsid(None) != Ok(getpgrp())
}

/// Whether the process has been stopped, by whatever means, and goes on.
pub fn take_continuation() -> bool {
    FLAGS.continued.swap(false, SeqCst)
}

pub fn pause() {
    let _ = raise(SIGSTOP);
}

/// Stops as a background job does that wants the terminal.
pub fn stop_for_terminal() {
    let _ = raise(SIGTTIN);
    // A job that has lost its shell is not stopped, and must not spin.
    wait(Event::Nothing, Duration::from_millis(50));
}

pub fn in_foreground() -> bool {
    let streams = [stdio::stdin(), stdio::stdout(), stdio::stderr()];
    let owner = streams.into_iter().find_map(|stream| termios::tcgetpgrp(stream).ok());
    owner.is_none_or(|owner| owner == getpgrp())
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Nothing,
    Readable(&'a File),
    Writable(Stream),
}

/// Whether `event` came within `limit`. A signal ends the wait early.
pub fn wait(event: Event<'_>, limit: Duration) -> bool {
    let mut alarm = ALARM.get().expect("signals are caught before any wait");
    let awaited = match event {
        Event::Nothing => PollFd::new(alarm, PollFlags::empty()),
        Event::Readable(file) => PollFd::new(file, PollFlags::IN),
        Event::Writable(stream) => PollFd::from_borrowed_fd(descriptor(stream), PollFlags::OUT),
    };
    let mut both = [awaited, PollFd::new(alarm, PollFlags::IN)];
    let _ = poll(&mut both, Timespec::try_from(limit).ok().as_ref());
    let [came, rang] = both.map(|polled| !polled.revents().is_empty());
    if rang {
        let _ = alarm.read(&mut [0; 64]);
    }
    came
}

pub fn hung_up(terminal: &impl AsFd) -> bool {
    let mut polled = [PollFd::new(terminal, PollFlags::empty())];
    let _ = poll(&mut polled, Some(&Timespec::default()));
    polled[0].revents().contains(PollFlags::HUP)
}

fn descriptor(stream: Stream) -> BorrowedFd<'static> {
    match stream {
        Stream::Output => stdio::stdout(),
        Stream::Error => stdio::stderr(),
    }
}

pub fn write(stream: Stream, bytes: &[u8]) -> io::Result<usize> {
    Ok(rustix::io::write(descriptor(stream), bytes)?)
}

pub fn stdin() -> io::Result<File> {
    Ok(stdio::stdin().try_clone_to_owned()?.into())
}

pub fn keyboard() -> Option<File> {
    File::open("/dev/tty").ok()
}

/// Does not block, as opening a named pipe would: the waiting is left to [`wait`].
pub fn open(name: &[u8]) -> Option<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    rustix::fs::open(OsStr::from_bytes(name), flags, Mode::empty()).ok().map(File::from)
}

pub fn read_keys(terminal: &mut File, space: &mut [u8]) -> io::Result<usize> {
    terminal.read(space)
}

pub fn size() -> Option<(u16, u16)> {
    termios::tcgetwinsize(stdio::stdout()).ok().map(|size| (size.ws_col, size.ws_row))
}

/// Keys without Enter and without echo. Unlike in raw mode, `\n`, Ctrl-C and Ctrl-Z still work.
pub struct KeyMode {
    terminal: File,
    original: Termios,
}

impl KeyMode {
    pub fn new(terminal: &File) -> io::Result<Self> {
        Ok(Self { original: termios::tcgetattr(terminal)?, terminal: terminal.try_clone()? })
    }

    pub fn enter(&self) {
        let mut settings = self.original.clone();
        settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ECHONL;
        settings.input_modes |= InputModes::ICRNL;
        settings.special_codes[SpecialCodeIndex::VMIN] = 1;
        settings.special_codes[SpecialCodeIndex::VTIME] = 0;
        self.set(&settings);
    }

    pub fn leave(&self) {
        self.set(&self.original);
    }

    /// Keys typed ahead are kept. In the background, the settings are the shell's.
    fn set(&self, settings: &Termios) {
        if in_foreground() {
            let _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, settings);
        }
    }
}
