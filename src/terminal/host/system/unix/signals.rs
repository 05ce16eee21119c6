//! Signals. A handler only sets a flag and ends the current wait. The main thread looks at the
//! flags between slices of fuel and around every wait, where it is safe to act on them.

use std::io;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};

use rustix::process::{getpgrp, getsid};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGTTIN};
use signal_hook::flag;
use signal_hook::low_level::{pipe, raise};

use crate::host::Shutdown;

/// What the handlers and the two threads tell each other.
#[derive(Default)]
struct Flags {
    /// Whether SIGINT has come. It is kept apart because the debugger can forget it.
    interrupted: Arc<AtomicBool>,
    /// The number of any other signal that asks for the end, or 0.
    terminated_by: Arc<AtomicUsize>,
    /// Whether the main thread has seen the request to end.
    noticed: AtomicBool,
    /// How many interrupts have been forgotten.
    forgotten: AtomicUsize,
    /// Whether SIGTSTP has come.
    stop_requested: Arc<AtomicBool>,
    /// Whether SIGCONT has come.
    continued: Arc<AtomicBool>,
    /// Whether signals have their usual effect again.
    released: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(Flags::default);
static WAKE_UP: OnceLock<UnixStream> = OnceLock::new();

/// A request to end the process that the main thread has yet to see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnnoticedRequest {
    /// This tells it from earlier requests, which were noticed and then forgotten.
    forgotten_before: usize,
}

/// Takes back [`release_signals`], and returns whether there are handlers already.
pub fn rearm() -> bool {
    FLAGS.released.store(false, SeqCst);
    WAKE_UP.get().is_some()
}

/// Installs the handlers.
pub fn catch(on_terminal: bool) -> io::Result<()> {
    let (receiver, sender) = UnixStream::pair()?;
    receiver.set_nonblocking(true)?;
    // Without a terminal the others keep their meaning, also the one that `nohup` gave them.
    let others: &[i32] = if on_terminal { &[SIGHUP, SIGQUIT, SIGTSTP, SIGCONT] } else { &[] };
    for &signal in [SIGINT, SIGTERM].iter().chain(others) {
        flag::register_conditional_default(signal, FLAGS.released.clone())?;
        match signal {
            SIGINT => flag::register(signal, FLAGS.interrupted.clone()),
            SIGTSTP => flag::register(signal, FLAGS.stop_requested.clone()),
            SIGCONT => flag::register(signal, FLAGS.continued.clone()),
            _ => flag::register_usize(signal, FLAGS.terminated_by.clone(), signal as usize),
        }?;
        pipe::register(signal, sender.try_clone()?)?;
    }
    WAKE_UP.get_or_init(|| receiver);
    Ok(())
}

/// Gives signals their usual effect again.
pub fn release_signals() {
    FLAGS.released.store(true, SeqCst);
}

/// A socket that gets a byte with each signal. Every wait includes it, so a signal that comes just
/// before a wait still ends it.
pub fn wake_up_socket() -> &'static UnixStream {
    WAKE_UP.get().expect("signals are caught before any wait")
}

/// The signal that asks the process to end, if one has come.
pub fn fatal_signal() -> Option<i32> {
    match FLAGS.terminated_by.load(SeqCst) {
        0 => FLAGS.interrupted.load(SeqCst).then_some(SIGINT),
        signal => Some(signal as i32),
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

/// Whether Ctrl-Z was pressed since the last call. It counts only under a shell that can say `fg`,
/// and such a shell gives each job a process group of its own.
pub fn take_stop_request() -> bool {
    let was_requested = FLAGS.stop_requested.swap(false, SeqCst);
    was_requested && getsid(None) != Ok(getpgrp())
}

/// Whether the process was stopped, by whatever means, and continued since the last call.
pub fn take_continuation() -> bool {
    FLAGS.continued.swap(false, SeqCst)
}

/// Stops the process for Ctrl-Z.
pub fn stop_until_continued() {
    let _ = raise(SIGSTOP);
}

/// Stops as a background job does that wants the terminal.
pub fn stop_for_terminal() {
    let _ = raise(SIGTTIN);
}
