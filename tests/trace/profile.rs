//! A profile counts what a trace shows.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;

use crate::{SLIDE, assert_has_rows, events, is_call, on, rows};

type Counts = BTreeMap<String, (u64, u64)>;

/// The calls and steps in a table, by the first word of its fourth column.
fn table(text: &str) -> Counts {
    let row = |row: &String| {
        let words: Vec<_> = row.split(' ').collect();
        (words[3].to_owned(), (words[0].parse().unwrap(), words[1].parse().unwrap()))
    };
    rows(text)[1..].iter().map(row).collect()
}

fn folded(source: &str, rest: &[&str]) -> Vec<(String, u64)> {
    let text = on(source, "profile", &[&["--folded", "-"], rest].concat()).stdout;
    let stacks = text.lines().filter_map(|line| line.rsplit_once(' '));
    stacks.map(|(stack, steps)| (stack.to_owned(), steps.parse().unwrap())).collect()
}

#[test]
fn the_tables_agree_with_the_trace() {
    let events = events(SLIDE, &[]);
    let (mut states, mut lines) = (Counts::new(), Counts::new());
    for event in &events {
        let (state, line) = (event["state"].to_string(), format!("test.mass:{}", event["line"]));
        for (calls, steps) in [states.entry(state).or_default(), lines.entry(line).or_default()] {
            *calls += u64::from(is_call(event));
            *steps += 1;
        }
    }
    let run = on(SLIDE, "profile", &[]);
    assert_eq!(run.stdout, "2\n");
    let parts: Vec<_> = run.stderr.split("\n\n").collect();
    let calls = events.iter().filter(|event| is_call(event)).count();
    assert_eq!(parts[0], format!("calls: {calls}\nsteps: {}", events.len()));
    assert_eq!((table(parts[1]), table(parts[2])), (states, lines));
}

#[test]
fn the_busiest_rows_come_first_and_the_rest_are_summed() {
    let source = "start 1; do 1 { f(2); f(3) } do 2 { W(0, 1); } do 3 busy { W(0, 1); W(0, 2); }";
    let text = on(source, "profile", &["--top", "1"]).failure(0);
    assert_has_rows(&text, &["1 4 50.0% 3 (busy) test.mass:1", "2 4 50.0% (2 more)"]);
}

#[test]
fn a_line_in_a_macro_has_a_row_for_each_line_that_used_it() {
    let source =
        "cell x;\ndef bump = x += 1;\ndef twice = { bump; bump; };\ndo 1 {\nbump;\ntwice;\n}";
    let expected = [
        "calls steps share line macro used at source",
        "0 2 33.3% test.mass:2 test.mass:3, test.mass:6 def bump = x += 1;",
        "0 1 16.7% test.mass:2 test.mass:5 def bump = x += 1;",
    ];
    assert_has_rows(&on(source, "profile", &[]).failure(0), &expected);
}

#[test]
fn folded_stacks_follow_calls_and_tail_calls() {
    let source = "do 1 top { f(2); f(3) } do 2 { W(0, 1); f(3) } do 3 leaf { W(0, 2); }";
    let expected = [
        ("(start)", 1),
        ("top (1)", 1),
        ("top (1);state (2)", 2),
        ("top (1);leaf (3)", 3),
        ("leaf (3)", 3),
    ];
    assert_eq!(folded(source, &[]), expected.map(|(stack, steps)| (stack.to_owned(), steps)));
}

#[test]
fn a_very_deep_stack_is_cut_and_no_step_is_lost() {
    let source =
        "cell n; start 1; do 1 { f(2); n = 0; } do 2 { n += 1; n < 5000 && f(2); n += 1; }";
    let stacks = folded(source, &[]);
    assert_eq!(stacks.len(), 257);
    assert_eq!(stacks[0], ("state (1)".to_owned(), 3));
    assert!(stacks[1..256].iter().all(|(_, steps)| *steps == 4));
    assert!(stacks[256].0.ends_with("state (2);(others)"));
    assert_eq!(stacks[256].1, 4 * (5000 - 255));
}

#[test]
fn a_run_that_faults_or_is_stopped_still_has_a_profile() {
    let endless = "start 1; do 1 { f(1) }";
    assert!(on(endless, "profile", &["--fuel", "50"]).failure(3).contains("calls: 50\nsteps: 50"));
    assert!(on(endless, "profile", &["--steps", "9"]).failure(0).contains("calls: 9\nsteps: 9"));
    assert_eq!(on(endless, "profile", &["--steps", "0"]).failure(0), "calls: 0\nsteps: 0\n");
}
