//! What a signal does to this process. `signal-hook` can add a handler, but it can neither tell
//! that a signal is ignored nor let one have its real default action, so this calls `sigaction`.
//!
//! # Safety
//!
//! Changing a disposition is unsafe because a handler may run at any moment. This file installs no
//! handler of its own. It only sets the default action, and puts back what it found.

#![allow(unsafe_code)]

use std::{mem, ptr};

use nix::libc;
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};

/// Whether `signal` is ignored, as `nohup` or a shell may have arranged before the process started.
pub fn is_ignored(signal: Signal) -> bool {
    // SAFETY: All zeros is a valid `sigaction`. With no new action, the call only fills in `action`.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal as libc::c_int, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Has `signal` do what it would have done with no handler: end the process, or stop it.
///
/// This returns when a stopped process goes on. It also returns if the system drops the signal, as
/// it does for the first process of a container.
pub fn take_default_action(signal: Signal) {
    let default = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
    // SAFETY: The default action runs no code of ours.
    let Ok(previous) = (unsafe { signal::sigaction(signal, &default) }) else { return };
    let _ = SigSet::from(signal).thread_unblock();
    let _ = signal::raise(signal);
    // SAFETY: This is the action that was in place a moment ago, as the system described it.
    let _ = unsafe { signal::sigaction(signal, &previous) };
}
