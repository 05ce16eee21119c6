//! What a trace says, held against the machine.

use std::fs;

use mass::{Config, Engine, Machine, MemoryHost, Program};
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::common::{Folder, mass_with_input};
use crate::{SLIDE, events, is_call, on, parse};

/// Traces a program as far as `fuel` goes, and compares that with unwatched runs.
#[track_caller]
fn check_against_runs(source: &str, arguments: &[&str], input: &str, fuel: u64) {
    let folder = Folder::new();
    let (path, output) = (folder.file("test.mass", source), folder.file("trace", ""));
    let machine_flags = ["--seed", "5", "--no-sleep", "--fuel", &fuel.to_string(), &path];
    let command =
        |words: &[&str]| mass_with_input(&[words, &machine_flags, arguments].concat(), input);
    let traced = command(&["trace", "--format", "jsonl", "--output", &output]);
    assert_eq!(traced, command(&["run"]));
    let events = parse(&fs::read_to_string(&output).unwrap());

    let program = Program::compile("test.mass", source).unwrap();
    for engine in [Engine::Interpreter, Engine::Jit] {
        let mut config = Config::default();
        (config.seed, config.engine, config.name) = (5, engine, path.clone().into());
        config.arguments = arguments.iter().map(|&word| word.into()).collect();
        let mut machine = Machine::new(&program, MemoryHost::new(input), &config).unwrap();
        let mut cells = machine.mass().to_vec();
        for write in events.iter().filter(|event| event["event"] == "write") {
            let cell = &mut cells[write["address"].as_u64().unwrap() as usize];
            assert_eq!(write["old"], *cell, "{write}");
            *cell = write["new"].as_i64().unwrap();
        }
        assert!(cells != machine.mass(), "the program writes nothing");
        machine.run(fuel);
        assert!(cells == machine.mass(), "the last MASS differs on {engine:?}");
        assert_eq!(events.iter().filter(|event| is_call(event)).count() as u64, machine.calls());
    }
    check_nesting(&events);
}

/// Steps count from 1, and each event is in the state that calls and returns have led to.
fn check_nesting(events: &[Value]) {
    let mut stack = Vec::new();
    for (event, step) in events.iter().zip(1..) {
        if event["event"] == "tail" {
            stack.pop();
        }
        if is_call(event) {
            stack.push(&event["state"]);
        }
        assert_eq!(event["step"], step);
        assert_eq!(event["depth"], stack.len(), "{event}");
        assert_eq!(&event["state"], stack.last().copied().unwrap_or(&Value::Null), "{event}");
        assert!(event["line"].is_u64(), "{event}");
        if event["event"] == "return" {
            stack.pop();
        }
    }
}

#[test]
fn writes_give_the_last_mass_and_calls_number_the_fuel() {
    for fuel in [3, 7, 1000] {
        check_against_runs(SLIDE, &[], "x", fuel);
    }
    for source in [
        "do 1 { W(9, 1); keep(0, 40, { W(3, 4); W(39, random(99)); f(2) }); W(8, R(3)); } do 2 { W(9, 2); }",
        "main { W(a, a) || a < 6 && f(a + 1) + f(a + 2) + W(0, R(0) + a) }",
        "cell x; do 1 { x = 1; x = 2 / (x - 1); }",
        "cell x; do 1 { x = 1; exit(7); }",
        "cell x; do 1 { x = 1; f(x + 8); }",
        "cell x; start (x = 2) + x; do 2 { x = -1 << 63; }",
    ] {
        check_against_runs(source, &[], "", 1000);
    }
}

#[test]
fn so_it_is_for_the_bundled_programs() {
    check_against_runs(include_str!("../../programs/anon.mass"), &["3", "3"], "hjklhjklq", 9000);
    check_against_runs(include_str!("../../programs/life-ioccc.mass"), &[], "", 3000);
}

#[test]
fn text_is_indented_by_depth_and_has_names_and_source_lines() {
    let run = on(SLIDE, "trace", &["--from", "5", "--steps", "12"]);
    let expected = "     \
     5  test.mass:17          call 1000 (for in play)               | for (i, 0, count) { slide(i); }
     6  test.mass:17            to (4118): 0 -> 0
     7  test.mass:17            call 2 (slide)
     8  test.mass:9               board[0] (4097): 1 -> 0           | board[to] = 0;
     9  test.mass:10              hole (15): 7 -> 6                 | hole -= 1;
    10  test.mass:11            return 0                            | }
    11  test.mass:17            i (4123): 0 -> 1                    | for (i, 0, count) { slide(i); }
    12  test.mass:17          tail 1000 (for in play)
";
    assert_eq!(run.failure(0), expected);
}

#[test]
fn json_has_the_documented_fields() {
    let source = "cell hole @ 15 = 7;\ndo 1 move {\nhole -= 1;\nW(4, get());\n1 }";
    let here = |step: u8, event: &str, line: u8, more: Value| {
        let mut object = json!({
            "step": step, "event": event, "state": 1, "state_name": "move", "depth": 1,
            "file": "test.mass", "line": line,
        });
        object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        object
    };
    let expected = [
        json!({
            "step": 1, "event": "host", "state": null, "depth": 0, "line": 0,
            "function": "argc", "value": 1,
        }),
        here(2, "call", 2, json!({})),
        here(3, "write", 3, json!({"address": 15, "old": 7, "new": 6, "name": "hole"})),
        here(4, "host", 4, json!({"function": "get", "value": 120})),
        here(5, "write", 4, json!({"address": 4, "old": 0, "new": 120})),
        here(6, "return", 5, json!({"truth": true})),
    ];
    assert_eq!(events(source, &[]), expected);
}

#[test]
fn the_smallest_declaration_names_a_cell() {
    let source = "cell all[9] @ 0, row[3] @ 3, middle @ 4, none[0] @ 5;
                  start 1; do 1 { W(2, 1); W(3, 1); W(4, 1); W(5, 1); W(6, 1); W(9, 1); }";
    let writes = events(source, &["--events", "write"]);
    let names: Vec<_> = writes.iter().map(|write| write["name"].as_str().unwrap_or("")).collect();
    assert_eq!(names, ["all[2]", "row[0]", "middle", "row[2]", "all[6]", ""]);
}

#[test]
fn neither_depth_nor_a_long_line_makes_long_lines() {
    let source = format!("start 1; do 1 {{ {} f(1) + 1 }}", "1 + 1; ".repeat(1000));
    let trace = on(&source, "trace", &["--steps", "5000"]).failure(0);
    assert!(trace.lines().all(|line| line.len() < 200));
    assert!(trace.ends_with(" [5000] call 1\n"));
}

#[test]
fn a_fault_is_reported_after_the_steps_that_led_to_it() {
    let text = on("cell x = 1; do 1 { x = 0; 1 / x }", "trace", &[]).failure(3);
    assert!(text.find("x (4096): 1 -> 0").unwrap() < text.find("division by zero").unwrap());
}
