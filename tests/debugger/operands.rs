//! Moving by operand, and the list of a call's operands.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::common::{Folder, mass};
use crate::{SQUARES, answers, check, debug};

const GUARDED: &str = "start 1;\nmain { a - 1 || W(0, 3) || f(2) }";

#[test]
fn an_operand_says_its_value_and_what_it_skips() {
    let expected = [
        "step 1: call state 1",
        "step 1, operand 1: `a - 1` is 0 (false)",
        "step 3, operand 1: `a - 1` is 1 (true), skips 2",
        "step 2, operand 1: `W(0, 3)` is 0 (false)",
        "step 2: cell 0: 0 -> 3 in state 1",
    ];
    check(GUARDED, "step;;operand;;o 4;;reverse-operand 2;;ro", &expected);
}

#[test]
fn both_ways_it_visits_every_line_of_the_trace() {
    let folder = Folder::new();
    let program = folder.file("test.mass", SQUARES);
    let trace = mass(&["trace", "--operands", "--format=jsonl", &program]).stderr;
    let mut expected = Vec::new();
    let mut operands = 0;
    for event in trace.lines().map(|line| line.parse::<Value>().unwrap()) {
        operands = if event["event"] == "operand" { operands + 1 } else { 0 };
        expected.push(match operands {
            0 => format!("step {}", event["step"]),
            _ => format!("step {}, operand {operands}", event["step"]),
        });
    }
    let positions = |script: String| -> Vec<String> {
        let all = answers(debug(SQUARES, &script));
        all.iter().filter_map(|answer| Some(answer.split_once(':')?.0.to_owned())).collect()
    };
    assert_eq!(positions("o;;".repeat(expected.len())), expected);
    let mut backwards = positions(format!("c{}", ";;ro".repeat(expected.len() - 1)));
    backwards.reverse();
    assert_eq!(backwards, expected);
}

#[test]
fn the_list_has_a_mark_for_each_operand() {
    let source = "start 1;\nmain {\n(a - 2 || R(0) && R(1)) &&\n(a - 1 || R(2) || R(3) && R(4))\n}";
    let expected = "
     true  test.mass:3  a - 2 || R(0) && R(1)
     true  test.mass:3    a - 2
  skipped  test.mass:3    R(0) && R(1)
  running  test.mass:4  a - 1 || R(2) || R(3) && R(4)
    false  test.mass:4    a - 1
>   false  test.mass:4    R(2)
  to come  test.mass:4    R(3) && R(4)
";
    let output = debug(source, "step;;operand 4;;operands").success();
    assert_eq!(&output[output.find("\n     true").unwrap()..], expected);
    check("start 1; main { 0 }", "step;;ops", &["there is no && or || here"]);
}

#[test]
fn the_list_spells_an_operand_as_the_source_does_if_it_has_a_text_of_its_own() {
    let source = "cell hp = 3;\nstart 1;\ndo 1 {\nif (hp > 0 && hp < 2) { hp = 0; }\nheal(4);\n}\n\
                  do 2 heal(by) { hp += by; }";
    let expected = "
  running  test.mass:3  do 1 { ...
    false  test.mass:3    a - 1
    false  test.mass:4    if (hp > 0 && hp < 2) { hp = 0; }
     true  test.mass:4      hp > 0
    false  test.mass:4      hp < 2
  skipped  test.mass:4      hp = 0
";
    let output = debug(source, "step 2;;operands").success();
    assert!(output.contains(expected), "{output}");
    // The call is two operands.
    assert!(output.contains("  W(4097, 4)\n") && output.contains("  f(2)\n"), "{output}");
}
