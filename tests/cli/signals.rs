//! Signals that end a run: nothing is lost, and the process dies of the signal itself.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;

use crate::Script;
use crate::common::pty::Pty;
use crate::common::signals::{kill_with, send};
use crate::common::{Folder, MASS, command, expect_output, mass};

/// Starts `mass` on pipes, and waits until it has printed `ready`.
fn start(words: &[&str]) -> Child {
    let mut child = command(words).spawn().unwrap();
    expect_output(&mut child, "ready");
    child
}

#[test]
fn a_signal_ends_any_wait() {
    // The last one fills the pipe, which nobody reads until the process has ended.
    for wait in ["loop {}", "get();", "key(-1);", "sleep(1 << 62);", "loop { put(0); }"] {
        for signal in [Signal::INT, Signal::TERM] {
            let script = Script::doing(&format!(r#"print("ready"); {wait}"#));
            let output = kill_with(start(&script.words(&["--stats"])), signal);
            assert!(output.stderr.starts_with(b"calls: "), "{wait}: {output:?}");
        }
    }
}

#[test]
fn no_signal_loses_output_or_the_end_of_a_recording() {
    // The program is nearly always in the middle of its buffer when the signal comes.
    let script = Script::doing(r#"print("ready"); loop { put('x'); for (i, 0, 100000) {} }"#);
    let folder = Folder::new();
    let recording = folder.file("run.rec", "");
    let signals = [
        Signal::INT,
        Signal::TERM,
        Signal::HUP,
        Signal::QUIT,
        Signal::ALARM,
        Signal::USR1,
        Signal::USR2,
        Signal::XCPU,
        Signal::XFSZ,
    ];
    for signal in signals {
        let output = kill_with(start(&script.words(&["--record", &recording])), signal);
        assert!(!output.status.core_dumped());
        // Nobody sent the replay a signal, so it only exits with the status that a shell showed.
        let replay = mass(&["replay", &recording]);
        assert_eq!(replay.bytes["ready".len()..], output.stdout, "{signal:?}");
        assert_eq!(replay.failure(128 + signal.as_raw()), "");
    }
}

#[test]
fn every_subcommand_that_runs_a_program_dies_of_the_signal() {
    let script = Script::doing(r#"print("ready"); sleep(1 << 62);"#);
    let folder = Folder::new();
    let commands = folder.file("commands", "continue");
    let subcommands = [&["run"][..], &["trace"], &["profile"], &["debug", "--script", &commands]];
    for subcommand in subcommands {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
            kill_with(start(&[subcommand, &[&script.path]].concat()), signal);
        }
    }
}

#[test]
fn a_replay_dies_of_a_signal_of_its_own() {
    // The output is more than a pipe holds, so the replay cannot end before the signal.
    let script = Script::doing(r#"print("ready"); for (i, 0, 1 << 20) { put('x'); }"#);
    let folder = Folder::new();
    let recording = folder.file("run.rec", "");
    script.run(&["--record", &recording]).success();
    kill_with(start(&["replay", &recording]), Signal::INT);
}

#[test]
fn a_program_that_exits_with_the_status_of_a_signal_only_exits() {
    for status in [129, 130, 143] {
        assert_eq!(Script::doing(&format!("exit({status});")).run(&[]).failure(status), "");
    }
}

#[test]
fn ctrl_c_ends_a_loop_in_the_shell() {
    let script = Script::doing(r#"print("round %c\n", arg(1, 0)); arg(1, 0) == '1' && key(-1)"#);
    let rounds = format!("for i in 1 2 3; do \"$MASS\" run '{}' $i; done", script.path);
    let mut pty = Pty::start(Pty::command("bash", &["-c", &rounds]), 80, 24);
    pty.wait_for("round 1");
    pty.interrupt();
    assert_eq!(pty.text().trim_end(), "round 1");
    pty.assert_restored();
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let script = Script::doing(r#"print("ready"); get(); print("done");"#);
    let signals = [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT, Signal::TSTP];
    let mut ignoring = Command::new("sh");
    ignoring.args(["-c", r#"trap '' INT TERM HUP QUIT TSTP; exec "$@""#, "sh"]);
    for (mut parent, signals) in [(ignoring, &signals[..]), (Command::new("nohup"), &[Signal::HUP])]
    {
        parent.arg(MASS).args(script.words(&[]));
        parent.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = parent.spawn().unwrap();
        expect_output(&mut child, "ready");
        for &signal in signals {
            send(&child, signal);
        }
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{output:?}");
        assert_eq!(output.stdout, b"done");
    }
}

#[test]
fn an_ignored_signal_stays_ignored_on_a_terminal_too() {
    let script = Script::doing(r#"print("ready"); exit(key(-1));"#);
    let mut pty = Pty::shell(&format!("trap '' INT HUP; exec \"$MASS\" run '{}'", script.path));
    pty.wait_for("ready");
    pty.signal(Signal::INT);
    pty.signal(Signal::HUP);
    pty.send("*");
    assert_eq!(pty.finish(), 42);
}
