//! States, lines and cells to stop at.

use crate::{SQUARES, answers, check, check_refused, debug};

/// The steps at which `breakpoint` stops. Going back must find the same.
#[track_caller]
fn stops(source: &str, breakpoint: &str) -> Vec<u64> {
    let steps = |script: String| -> Vec<u64> {
        let all = answers(debug(source, &script));
        let hits = all.iter().filter_map(|answer| answer.split_once(" 1, step "));
        hits.map(|(_, rest)| rest.split(':').next().unwrap().parse().unwrap()).collect()
    };
    let forward = steps(format!("{breakpoint}{}", ";;continue".repeat(9)));
    let mut backward = steps(format!("c;;{breakpoint}{}", ";;reverse-continue".repeat(9)));
    backward.reverse();
    assert_eq!(forward, backward);
    forward
}

#[test]
fn at_a_state() {
    assert_eq!(stops(SQUARES, "break square"), [9, 17]);
    assert_eq!(stops(SQUARES, "b 1000 if n == 2"), [17]);
    assert_eq!(stops(SQUARES, "break square if i == 1"), [9]);
    assert_eq!(stops(SQUARES, "break for in state 1"), [6, 14, 22]);
    assert_eq!(stops("cell n = 7; main { a < 9 && f(a + n) }", "break 8"), [3]);
}

#[test]
fn at_a_line_once_for_each_visit() {
    assert_eq!(stops(SQUARES, "break test.mass:4"), [7, 15]);
    assert_eq!(stops(SQUARES, "break test:9 if(total)"), [18]);
    assert_eq!(stops(SQUARES, "break :6"), [24]);
    let moved = "breakpoint 1: test.mass:3 (line 1 makes no step)";
    check(SQUARES, "break test.mass:1", &[moved]);
}

#[test]
fn a_line_has_the_steps_of_the_macros_on_it() {
    let source = "cell x;\ndef bump = { x += 1; x += 1; };\ndo 1 {\n let k = 5;\n bump;\n bump;\n}";
    assert_eq!(stops(source, "break :6 if k == 5"), [6]);
    assert_eq!(stops(source, "break :2"), [4]);
}

#[test]
fn at_a_change() {
    assert_eq!(stops(SQUARES, "watch total"), [12, 20]);
    assert_eq!(stops(SQUARES, "watch 4096 if total > 1"), [20]);
    assert_eq!(stops(SQUARES, "watch r"), [10, 16, 18]);
    let source = "cell t[3]; do 1 { t[0] = 0; t[1] = 1; t[2] = 2; keep(t, 3, t[1] = 5); }";
    assert_eq!(stops(source, "watch t"), [4, 5, 6, 8]);
    assert_eq!(stops(source, "watch t[1 + 1]"), [5]);
}

#[test]
fn at_a_host_call() {
    let source = "cell x; do 1 { put('a'); x = 1; put('b'); get(); }";
    assert_eq!(stops(source, "break host put"), [3, 5]);
    assert_eq!(stops(source, "break put if x"), [5]);
    check(source, "b get", &["breakpoint 1: host get"]);
}

#[test]
fn a_count_passes_over_hits() {
    let second = "breakpoint 1, step 14: tail call state 1001 (for in state 1)";
    check(SQUARES, "break 1001;;continue 2", &[second]);
    check(SQUARES, "c;;break 1001;;reverse-continue 2", &[second]);
    check(SQUARES, "break 1001;;c 4", &["step 25: the program ended with status 0"]);
}

#[test]
fn they_can_be_listed_and_deleted() {
    let script = "b square;;w total if total > 1;;b :4;;delete 1;;info";
    check(
        SQUARES,
        script,
        &["watchpoint 2: total (4096) if total > 1", "breakpoint 3: test.mass:4"],
    );
    check(SQUARES, "b square;;w total;;d;;c", &["5", "step 25: the program ended with status 0"]);
}

#[test]
fn a_condition_that_fails_stops_the_run() {
    let stop =
        "breakpoint 1 (its condition fails: division by zero), step 9: call state 1000 (square)";
    check(SQUARES, "break square if 1 / total;;c", &[stop]);
}

#[test]
fn mistakes_are_named() {
    for (command, reason) in [
        ("break sqare", "did you mean 'square'?"),
        ("break host prnt", "did you mean 'print'?"),
        ("break 77", "there is no state 77"),
        ("break other.mass:3", "has no file 'other.mass'"),
        ("break test.mass:0", "there is no line 0"),
        ("break test.mass:11", "there is no line 11"),
        ("break square if", "usage: break"),
        ("break square if n = 2", "`==` compares"),
        ("break square if m", "unknown name `m`"),
        ("watch table[4]", "index 4 is out of range"),
        ("watch -1", "address -1 is out of range"),
        ("delete 1", "there is no breakpoint 1"),
    ] {
        check_refused(SQUARES, command, reason);
    }
}
