//! Ends a process with a signal.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Output};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGTTIN};

/// `mass` leaves a signal ignored if it inherits it so, as it would if the tests ran under `nohup`
/// or in a script's background. A signal that has a handler here is never inherited as ignored.
pub fn let_children_take_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGTTIN] {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// Sends `signal` to `child`.
pub fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).expect("the process is there");
}

/// Sends `signal`, checks that `child` dies of it, and returns the output that was not read yet.
/// Until the child is dead its input stays open, and nobody reads its output.
#[track_caller]
pub fn kill_with(mut child: Child, signal: Signal) -> Output {
    let _open_input = child.stdin.take();
    send(&child, signal);
    child.wait().unwrap();
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.signal(), Some(signal.as_raw()), "{}: {errors}", output.status);
    output
}
