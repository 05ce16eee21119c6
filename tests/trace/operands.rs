//! `--operands`

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::common::mass_with_input;
use crate::{SLIDE, events, on, parse};

/// The guard fails in state 2, and passes in state 1.
fn guarded(first_state: i64) -> String {
    format!("start {first_state};\nmain {{ a - 1 || W(0, 3) || f(2) }}")
}

fn is_operand(event: &Value) -> bool {
    event["event"] == "operand"
}

/// The step, the text, the value and the skips of each operand.
fn operands(source: &str) -> Vec<Value> {
    let brief = |it: &Value| json!([it["step"], it["text"], it["value"], it["skips"]]);
    events(source, &["--events", "operand"]).iter().map(brief).collect()
}

#[test]
fn a_guard_that_is_true_skips_the_rest_of_its_chain() {
    let expected = json!({
        "step": 1, "event": "operand", "state": 2, "depth": 1, "file": "test.mass", "line": 2,
        "text": "a - 1", "value": 1, "skips": 2,
    });
    let all = events(&guarded(2), &["--operands"]);
    let kinds: Vec<_> = all.iter().map(|event| &event["event"]).collect();
    assert_eq!(kinds, ["call", "operand", "return"]);
    assert_eq!(all[1], expected);
}

#[test]
fn the_text_form_puts_operands_between_the_steps() {
    let expected = "     \
     1  test.mass:1         call 1                                  | start 1;
     1  test.mass:2           operand `a - 1` is 0                  | main { a - 1 || W(0, 3) || f(2) }
     2  test.mass:2           R(0): 0 -> 3
     2  test.mass:2           operand `W(0, 3)` is 0
     3  test.mass:2         tail 2
     3  test.mass:2           operand `a - 1` is 1, skips 2
     4  test.mass:2         return 1
";
    assert_eq!(on(&guarded(1), "trace", &["--operands"]).failure(0), expected);
}

#[test]
fn an_operand_comes_after_those_inside_it_and_start_has_some_before_step_1() {
    let expected = [
        json!([0, "R(0)", 0, 0]),
        json!([0, "R(0) + 7", 7, 0]),
        json!([1, "a", 1, 0]),
        json!([1, "R(0)", 0, 1]),
        json!([1, "a && R(0) && R(1)", 0, 0]),
        json!([1, "a - 6", -5, 0]),
    ];
    assert_eq!(operands("start R(0) || R(0) + 7; main { a && R(0) && R(1) || a - 6 }"), expected);
}

#[test]
fn after_a_return_the_operands_are_the_callers_again() {
    let source = "start 1; main { a - 1 || f(2) && W(0, 1) }";
    let all = events(source, &["--events", "operand"]);
    let call = all.iter().find(|event| event["text"] == "f(2)").unwrap();
    assert_eq!(json!([call["step"], call["state"], call["depth"]]), json!([3, 1, 1]));
}

#[test]
fn the_other_events_and_their_numbers_stay_as_they_are() {
    let mut with_operands = events(SLIDE, &["--operands"]);
    with_operands.retain(|event| !is_operand(event));
    assert_eq!(with_operands, events(SLIDE, &[]));
}

#[test]
fn the_filters_apply() {
    let all = events(SLIDE, &["--operands"]);
    let check = |flags: &[&str], keeps: &dyn Fn(&Value) -> bool| {
        let expected: Vec<_> = all.iter().filter(|event| keeps(event)).cloned().collect();
        assert!((1..all.len()).contains(&expected.len()), "the case tells nothing");
        assert_eq!(events(SLIDE, &[&["--operands"], flags].concat()), expected);
    };
    let step = |event: &Value| event["step"].as_u64().unwrap();
    check(&["--events", "operand"], &is_operand);
    check(&["--events", "call"], &|event| event["event"] == "call");
    check(&["--state", "slide"], &|event| event["state"] == 2);
    check(&["--cell", "hole"], &|event| event["name"] == "hole");
    check(&["--from", "20"], &|event| step(event) >= 20);
    check(&["--steps", "7"], &|event| step(event) < 7 || step(event) == 7 && !is_operand(event));
}

#[test]
fn the_operands_before_a_fault_are_shown() {
    let text = on("start 1; main { a && R(0) || 1 / R(0) }", "trace", &["--operands"]).failure(3);
    assert!(text.find("`a && R(0)` is 0").unwrap() < text.find("division by zero").unwrap());
}

/// The run is long enough to be cut into many slices of fuel.
#[test]
fn every_call_in_a_game_runs_down_the_guards_to_its_own() {
    let words = ["trace", "--format=jsonl", "--operands", "--seed=1", "anon", "3", "3"];
    let mut calls = Vec::new();
    let mut guards_passed = Vec::new();
    for event in parse(&mass_with_input(&words, "jkq").failure(0)) {
        let state = event["state"].clone();
        if crate::is_call(&event) {
            calls.push(state);
        } else if is_operand(&event) && event["text"] == format!("a - {state}") {
            assert_eq!((&event["value"], &event["skips"]), (&json!(0), &json!(0)));
            guards_passed.push(state);
        }
    }
    assert!(calls.len() > 900, "{}", calls.len());
    assert_eq!(guards_passed, calls);
}
