//! Ctrl-Z, `fg`, `bg` and `kill`, under a shell with job control.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::thread;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};

use crate::Script;
use crate::common::pty::{CTRL_C, CTRL_Z, Pty};
use crate::common::signals::send;
use crate::common::{command, expect_output};
use crate::terminal::TAKE_SCREEN;

/// Starts `script` as a job and stops it. The shell then waits for Enter, and does `next`.
/// Unlike an interactive shell, it does not repair the terminal's settings by itself.
fn stopped(script: &Script, next: &str) -> Pty {
    let path = &script.path;
    let mut pty =
        Pty::shell(&format!("set -m; \"$MASS\" run '{path}'; echo shell; read x; {next}"));
    pty.wait_for("ready");
    pty.send(CTRL_Z);
    pty.wait_for("shell");
    pty.assert_restored();
    pty.send("\r");
    pty
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    for wait in ["loop {}", "key(-1);", "sleep(1 << 62);"] {
        let script = Script::doing(&format!("{TAKE_SCREEN} {wait}"));
        let mut pty = stopped(&script, "trap : INT; fg");
        pty.wait_until("the program's modes", |pty| {
            let screen = pty.screen();
            screen.alternate_screen() && screen.hide_cursor() && screen.bold()
        });
        assert!(!pty.has_first_settings());
        pty.send(CTRL_C);
        assert_eq!(pty.finish(), 130);
        pty.assert_restored();
    }
}

#[test]
fn keys_work_after_bg_and_fg() {
    let script = Script::doing(&format!("{TAKE_SCREEN} exit(key(-1));"));
    let mut pty = stopped(&script, "bg; wait; fg");
    pty.wait_until("the program's screen", |pty| pty.screen().alternate_screen());
    pty.send("*");
    assert_eq!(pty.finish(), 42);
    pty.assert_restored();
}

#[test]
fn a_stopped_job_can_be_killed() {
    let script = Script::doing(&format!("{TAKE_SCREEN} key(-1);"));
    let mut pty = stopped(&script, "kill %1; bg; wait %1");
    assert_eq!(pty.finish(), 143);
    pty.assert_restored();
}

#[test]
fn the_shell_sees_the_job_stopped_by_ctrl_z_itself() {
    let script = Script::doing(&format!("{TAKE_SCREEN} exit(key(-1));"));
    let mut pty = Pty::shell(&format!("set -m; \"$MASS\" run '{}'; echo is $?; fg", script.path));
    pty.wait_for("ready");
    pty.send(CTRL_Z);
    let status = format!("is {}", 128 + Signal::TSTP.as_raw());
    pty.wait_until(&status, |pty| String::from_utf8_lossy(pty.transcript()).contains(&status));
    pty.send("*");
    assert_eq!(pty.finish(), 42);
}

#[test]
fn a_script_in_the_background_stops_as_a_whole_and_goes_on_after_fg() {
    for read in ["key(-1)", "get()"] {
        let script = Script::doing(&format!(r#"print("got %c\n", {read});"#));
        let job = format!(r#"sh -c '"$MASS" run "{}"; echo after'"#, script.path);
        // `wait` returns when the shell sees the job stop.
        let mut pty = Pty::shell(&format!("set -m; {job} & wait; echo stopped; fg >/dev/null"));
        pty.wait_for("stopped");
        pty.send("x\r");
        assert_eq!(pty.finish(), 0);
        assert!(pty.text().contains("got x\nafter"), "{}", pty.text());
    }
}

#[test]
fn a_continue_that_overtakes_a_stop_cancels_it() {
    // The recording holds the source, which is more than a pipe does. So `mass` is stuck in writing
    // it while both signals come, and nobody would continue it if it stopped afterwards.
    let script = Script::new(&format!("#{}\ndo 1 {{ sleep(1); }}", " ".repeat(1 << 21)));
    let mut job = command(&script.words(&["--record", "/dev/stdout"]));
    let mut child = job.process_group(0).spawn().unwrap();
    expect_output(&mut child, "MASS recording");
    send(&child, Signal::TSTP);
    // To write this much, it must have come back from the system and run the first handler.
    let mut recording = child.stdout.take().unwrap();
    recording.read_exact(&mut vec![0; 1 << 20]).unwrap();
    send(&child, Signal::CONT);

    thread::spawn(move || io::copy(&mut recording, &mut io::sink()));
    let ends_or_stops = WaitIdOptions::EXITED | WaitIdOptions::STOPPED | WaitIdOptions::NOWAIT;
    waitid(WaitId::Pid(Pid::from_child(&child)), ends_or_stops).unwrap();
    // This changes nothing unless it has stopped.
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_job_that_waits_for_a_line_in_the_background_can_be_killed() {
    let script = Script::doing(r#"print("ready"); get();"#);
    let mut pty = stopped(&script, "bg; echo running; wait; kill %1; bg; wait %1");
    pty.wait_for("running");
    // The line wakes the job, which must stop and leave it to the shell.
    pty.send("line\r");
    assert_eq!(pty.finish(), 143);
}

#[test]
fn without_a_shell_ctrl_z_does_nothing() {
    let script = Script::doing(&format!("{TAKE_SCREEN} exit(key(-1));"));
    let mut pty = Pty::mass(&script.words(&[]));
    pty.wait_for("ready");
    pty.send(format!("{CTRL_Z}*"));
    assert_eq!(pty.finish(), 42);
}
