//! Signals. A handler only sets a flag and ends the current wait. The main thread looks at the
//! flags between slices of fuel and around every wait, where it is safe to act on them.
//!
//! A signal is put off, and never swallowed. Once the output is written and the terminal restored,
//! the process dies of it or stops for it, so its parent sees what it would have seen with no
//! handler. That is how a shell knows to end a loop after Ctrl-C.

use std::io;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};

use nix::sys::signal::Signal::{self, *};
use rustix::process::{self, Resource, Rlimit, getpgrp, getsid};
use signal_hook::flag;
use signal_hook::low_level::pipe;

use super::disposition::{is_ignored, take_default_action};
use crate::host::Shutdown;

/// The signals by which a user, another process or a resource limit ends a process.
const FATAL: [Signal; 9] =
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];

/// What the handlers and the two threads tell each other.
#[derive(Default)]
struct Flags {
    /// Whether SIGINT has come. It is kept apart because the debugger can forget it.
    interrupted: Arc<AtomicBool>,
    /// The number of any other fatal signal that has come, or 0.
    terminated_by: Arc<AtomicUsize>,
    /// Whether the main thread has seen the request to end.
    noticed: AtomicBool,
    /// How many interrupts have been forgotten.
    forgotten: AtomicUsize,
    /// 1 if SIGTSTP has come. SIGCONT sets it to 0 again, as it would cancel a real stop.
    stop_requested: Arc<AtomicUsize>,
    /// Whether SIGCONT has come.
    continued: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(Flags::default);
static WAKE_UP: OnceLock<UnixStream> = OnceLock::new();

/// A request to end the process that the main thread has yet to see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnnoticedRequest {
    /// This tells it from earlier requests, which were noticed and then forgotten.
    forgotten_before: usize,
}

/// Whether [`catch`] has been called.
pub fn are_caught() -> bool {
    WAKE_UP.get().is_some()
}

/// The fatal signals that are ours to catch. One that the process inherited as ignored stays so.
pub fn fatal_signals() -> impl Iterator<Item = Signal> {
    FATAL.into_iter().filter(|&signal| !is_ignored(signal))
}

/// Installs the handlers, for the rest of the process's life.
pub fn catch() -> io::Result<()> {
    let (receiver, sender) = UnixStream::pair()?;
    receiver.set_nonblocking(true)?;
    let stop = (!is_ignored(SIGTSTP)).then_some(SIGTSTP);
    for signal in fatal_signals().chain(stop).chain([SIGCONT]) {
        let number = signal as i32;
        match signal {
            SIGINT => flag::register(number, FLAGS.interrupted.clone())?,
            SIGTSTP => flag::register_usize(number, FLAGS.stop_requested.clone(), 1)?,
            SIGCONT => {
                flag::register_usize(number, FLAGS.stop_requested.clone(), 0)?;
                flag::register(number, FLAGS.continued.clone())?
            }
            _ => flag::register_usize(number, FLAGS.terminated_by.clone(), signal as usize)?,
        };
        pipe::register(number, sender.try_clone()?)?;
    }
    WAKE_UP.get_or_init(|| receiver);
    Ok(())
}

/// A socket that gets a byte with each signal. Every wait includes it, so a signal that comes just
/// before a wait still ends it.
pub fn wake_up_socket() -> &'static UnixStream {
    WAKE_UP.get().expect("signals are caught before any wait")
}

/// The signal that asks the process to end, if one has come.
pub fn fatal_signal() -> Option<Signal> {
    match FLAGS.terminated_by.load(SeqCst) {
        0 => FLAGS.interrupted.load(SeqCst).then_some(SIGINT),
        number => Signal::try_from(number as i32).ok(),
    }
}

/// The shutdown that a signal has asked for, if any. The caller has to act on it, since the watchdog
/// no longer will.
pub fn notice_shutdown() -> Option<Shutdown> {
    let signal = fatal_signal()?;
    FLAGS.noticed.store(true, SeqCst);
    Some(if signal == SIGINT { Shutdown::Interrupted } else { Shutdown::Terminated(signal as u8) })
}

/// The request to end that [`notice_shutdown`] has yet to return, if there is one.
pub fn unnoticed_request() -> Option<UnnoticedRequest> {
    let request = UnnoticedRequest { forgotten_before: FLAGS.forgotten.load(SeqCst) };
    let is_waiting = fatal_signal().is_some() && !FLAGS.noticed.load(SeqCst);
    is_waiting.then_some(request)
}

/// Goes on as if SIGINT had not come.
pub fn forget_interrupt() {
    FLAGS.interrupted.store(false, SeqCst);
    FLAGS.forgotten.fetch_add(1, SeqCst);
    FLAGS.noticed.store(false, SeqCst);
}

/// Takes back [`forget_interrupt`], if it was ever called.
pub fn recall_interrupt() {
    if FLAGS.forgotten.load(SeqCst) > 0 {
        FLAGS.interrupted.store(true, SeqCst);
    }
}

/// Counts the loss of the terminal as SIGHUP. The real signal may come a moment later or never, and
/// the end of the process must not depend on which.
pub fn note_hang_up() {
    if !is_ignored(SIGHUP) {
        let _ = FLAGS.terminated_by.compare_exchange(0, SIGHUP as usize, SeqCst, SeqCst);
    }
}

/// Dies of the fatal signal that was put off. This returns if there is none, or if the system does
/// not let the process die of it.
pub fn die_of_pending_signal() {
    if let Some(signal) = fatal_signal() {
        // SIGQUIT would dump a core, which after cleaning up shows nothing of use.
        let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        take_default_action(signal);
    }
}

/// Whether Ctrl-Z asks the process to stop. It counts only under a shell that can say `fg`, and
/// such a shell gives each job a process group of its own.
pub fn is_stop_requested() -> bool {
    FLAGS.stop_requested.load(SeqCst) != 0 && getsid(None) != Ok(getpgrp())
}

/// Stops for Ctrl-Z, and returns when the job goes on.
///
/// The terminal has sent its signal to the whole job, so the rest of the job may have stopped
/// already. It may even have been continued, and then nobody would continue us.
pub fn stop_if_still_requested() {
    if FLAGS.stop_requested.swap(0, SeqCst) != 0 {
        take_default_action(SIGTSTP);
    }
}

/// Whether the process was stopped, by whatever means, and continued since the last call.
pub fn take_continuation() -> bool {
    FLAGS.continued.swap(false, SeqCst)
}

/// Stops the whole job, as the system does when a background job wants the terminal. A shell sees
/// only its own children, and would not continue a process that stopped alone inside a script.
pub fn stop_for_terminal() {
    if !is_ignored(SIGTTIN) {
        let _ = process::kill_current_process_group(process::Signal::TTIN);
    }
}
