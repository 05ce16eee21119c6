//! The flags that choose which steps are shown.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::{SLIDE, events, is_call, on};

#[track_caller]
fn check(flags: &[&str], keeps: impl Fn(&Value) -> bool) {
    let all = events(SLIDE, &[]);
    let expected: Vec<_> = all.iter().filter(|event| keeps(event)).cloned().collect();
    assert!((1..all.len()).contains(&expected.len()), "the case tells nothing");
    assert_eq!(events(SLIDE, flags), expected);
}

fn step(event: &Value) -> u64 {
    event["step"].as_u64().unwrap()
}

#[test]
fn by_step() {
    check(&["--steps", "7"], |event| step(event) <= 7);
    check(&["--from", "30"], |event| step(event) >= 30);
    check(&["--from", "7", "--steps", "7"], |event| step(event) == 7);
    assert_eq!(on(SLIDE, "trace", &["--steps", "0"]).success(), "");
    assert!(on(SLIDE, "trace", &["--from=9", "--steps=3"]).failure(0).starts_with("warning"));
}

#[test]
fn by_state() {
    check(&["--state", "2"], |event| event["state"] == 2);
    check(&["--state", "play"], |event| event["state"] == 1);
    check(&["--state", "for in play"], |event| event["state"] == 1000);
    check(&["--state", "slide,3"], |event| event["state"] == 2 || event["state"] == 3);
    check(&["--inside", "play"], |event| event["state"] == 1 || event["state"] == 1000);
}

#[test]
fn by_cell() {
    let name = |event: &Value| event["name"].as_str().unwrap_or("").to_owned();
    check(&["--cell", "hole"], |event| name(event) == "hole");
    check(&["--cell", "board"], |event| name(event).starts_with("board["));
    check(&["--cell", "board[1]"], |event| name(event) == "board[1]");
    check(&["--cell", "n"], |event| name(event) == "n");
    check(&["--cell", "4", "--cell", "15"], |it| it["address"] == 4 || it["address"] == 15);
}

#[test]
fn by_kind_and_all_together() {
    check(&["--events", "call,tail"], is_call);
    check(&["--events", "host"], |event| event["event"] == "host");
    check(&["--events", "write", "--state", "slide", "--from", "10"], |event| {
        event["event"] == "write" && event["state"] == 2 && step(event) >= 10
    });
}

#[test]
fn steps_end_an_endless_program_and_keep_its_output() {
    let run = on("start 1; do 1 { put('x'); f(1) }", "trace", &["--steps=6", "--events=return"]);
    assert_eq!(run.success(), "xxx");
}

#[test]
fn the_program_takes_its_own_flags() {
    assert_eq!(events(SLIDE, &["--count", "4", "--cell", "hole"]).len(), 4);
}

#[test]
fn what_does_not_exist_is_named() {
    for (flag, message) in [
        ("--cell=hoel", "no cell is named 'hoel'; did you mean 'hole'?"),
        ("--cell=board[4]", "an index of 'board' is a number below 4"),
        ("--cell=hole[0]", "'hole' is not an array"),
        ("--cell=-1", "there is no cell -1"),
        ("--cell=\x1b[31m", r"no cell is named '\u{1b}[31m'"),
        ("--state=slid", "no state is named 'slid'; did you mean 'slide'?"),
        ("--state=77", "there is no state 77"),
        ("--events=jump", "possible values: call, tail, return, write, host"),
    ] {
        let said = on(SLIDE, "trace", &[flag]).failure(2);
        assert!(said.contains(message), "{said}");
    }
}
