//! Runs that are stopped from outside.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::process::Signal;

use crate::common::pty::{Pty, UP};
use crate::common::signals::kill_with;
use crate::common::{MASS, Run, expect_output, finish};
use crate::{Studio, replay};

/// Starts to record a program that echoes a byte and then does `rest`, and waits for the echo.
fn started(rest: &str, flags: &[&str]) -> (Studio, Child) {
    let studio = Studio::new(&format!(r#"do 1 {{ print("got %c", get()); {rest} }}"#));
    let mut child = studio.recorder(flags).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"x").unwrap();
    expect_output(&mut child, "got x");
    (studio, child)
}

const WAYS_TO_LINGER: [&str; 5] =
    ["key(-1)", "get()", "sleep(1 << 40)", "loop { 0 }", "loop { key(1); time(); }"];

#[test]
fn a_killed_run_replays_all_that_was_seen_of_it_and_says_so() {
    for rest in WAYS_TO_LINGER {
        let (studio, mut child) = started(rest, &[]);
        child.kill().unwrap();
        child.wait().unwrap();
        let run = studio.replay();
        assert_eq!(run.stdout, "got x", "{rest}");
        assert!(run.failure(1).contains("'-' is cut short: it replays as far as"), "{rest}");
    }
}

#[test]
fn so_does_one_that_was_writing() {
    let (studio, mut child) = started(r#"for (i, 0, 1 << 60) { print("%d\n", i); }"#, &[]);
    let mut seen = vec![0; 200_000];
    child.stdout.as_mut().unwrap().read_exact(&mut seen).unwrap();
    child.kill().unwrap();
    seen.extend(child.wait_with_output().unwrap().stdout);
    assert!(studio.replay().bytes["got x".len()..].starts_with(&seen));
}

#[test]
fn a_signal_is_replayed_at_the_same_call() {
    let signals = [(Signal::INT, 130), (Signal::TERM, 143)];
    for (rest, (signal, status)) in WAYS_TO_LINGER.into_iter().zip(signals.into_iter().cycle()) {
        let (studio, child) = started(rest, &["--stats"]);
        let stats = String::from_utf8(kill_with(child, signal).stderr).unwrap();
        let run = replay(&studio.recording(), &["--stats"]);
        assert_eq!(run.stdout, "got x");
        assert_eq!(run.failure(status).split("time").next(), stats.split("time").next());
    }
}

#[test]
fn a_reader_that_went_away_ends_the_replay_too() {
    let (studio, mut child) = started("loop { put('y'); }", &[]);
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(studio.replay().success().starts_with("got xyyy"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_replayed() {
    for body in ["put('x');", "loop { put('x'); }"] {
        let studio = Studio::new(&format!("do 1 {{ {body} }}"));
        finish(studio.recorder(&[]).stdout(File::create("/dev/full").unwrap()), "").failure(1);
        let said = studio.replay().failure(1);
        assert!(said.contains("the recorded run failed here: cannot write the output"), "{said}");
    }
}

#[test]
fn a_recording_that_cannot_be_written_stops_the_run() {
    let studio = Studio::new("do 1 { loop { let byte = get(); byte < 0 || put(byte) } }");
    let script = r#"trap '' XFSZ; ulimit -f 400; exec "$0" run --record run.rec test.mass <data"#;
    let data = "0123456789".repeat(100_000);
    studio.0.file("data", &data);
    let mut shell = Command::new("sh");
    shell.args(["-c", script, MASS]).current_dir(studio.0.path());
    let run = Run::from(shell.output().unwrap());
    assert!(run.stdout.len() < data.len());
    assert!(run.failure(1).contains("cannot write the recording 'run.rec'"));

    let replayed = studio.replay();
    assert!(replayed.stdout.len() > 100_000 && data.starts_with(&replayed.stdout));
    assert!(replayed.failure(1).contains("cut short"));
}

#[test]
fn a_game_on_a_terminal_replays_to_the_same_screen() {
    let studio = Studio::new(
        r#"do 1 { print("\e[?25l%d %d:", tty(0), color()); loop { print(" %d", key(-1)); } }"#,
    );
    let paths = ["test.mass", "run.rec"].map(|name| studio.0.path().join(name));
    let [program, recording] = paths.each_ref().map(|path| path.to_str().unwrap());
    let mut game = Pty::mass(&["run", program, "--record", recording]);
    game.wait_for("1 1:");
    game.send(format!("a{UP}"));
    game.wait_for("1 1: 97 256");
    game.interrupt();

    fs::remove_file(program).unwrap();
    let mut again = Pty::mass(&["replay", recording]);
    assert_eq!(again.finish(), 130);
    again.assert_restored();
    assert_eq!(again.text(), game.text());
}
