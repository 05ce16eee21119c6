//! `mass trace`, `mass profile` and `mass map` on C.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::debugging::{LIST, without_numbers};
use crate::support::Project;

fn report(command: &str, flags: &[&str]) -> String {
    let project = Project::new(LIST);
    project.mass(&[&[command, "--output", "report"], flags, &["main.c"]].concat()).success();
    std::fs::read_to_string(project.folder.path().join("report")).unwrap()
}

fn events(flags: &[&str]) -> Vec<Value> {
    let trace = report("trace", &[&["--format", "jsonl"], flags].concat());
    trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn descriptions(flags: &[&str]) -> Vec<String> {
    events(flags)
        .iter()
        .map(|event| without_numbers(event["description"].as_str().unwrap()))
        .collect()
}

/// The lines of a table, with one space between their columns.
fn rows(text: &str) -> Vec<String> {
    text.lines()
        .map(|line| without_numbers(&Vec::from_iter(line.split_whitespace()).join(" ")))
        .collect()
}

#[test]
fn a_trace_has_only_the_programs_own_lines() {
    let trace = report("trace", &[]);
    assert!(
        trace.lines().all(|line| line.split_whitespace().nth(1).unwrap().starts_with("main.c:")),
        "{trace}"
    );
    let rows = rows(&trace);
    assert!(rows[0].contains("main.c:26 call main(argc = 1, "), "{trace}");
    assert!(rows[rows.len() - 1].ends_with("main.c:41 return 0 from main | }"), "{trace}");
}

#[test]
fn all_steps_are_numbered_without_gaps_and_hold_the_usual_ones() {
    let all = events(&["--all-steps"]);
    assert!(all.iter().zip(1..).all(|(event, step)| event["step"] == step));
    let usual = events(&[]);
    assert!(usual.len() * 4 < all.len());
    assert!(usual.iter().all(|event| all.contains(event)));
}

#[test]
fn a_write_keeps_its_cell_and_gains_its_variable() {
    let [write] = &events(&["--cell", "board[3]"])[..] else { panic!("there is one write") };
    assert_eq!(write["name"], "board[3]");
    assert_eq!([&write["old"], &write["new"]], [6, 7_i64 << 32 | 6]);
    assert_eq!(events(&["--cell", &write["address"].to_string()]).len(), 2);
}

#[test]
fn a_variable_is_traced_wherever_it_is_written() {
    assert_eq!(
        descriptions(&["--cell", "count"]),
        ["count = 0", "main::count = 1 (was 0)", "main::count = 2 (was 1)"]
    );
    let last = descriptions(&["--cell", "word[2]"]).pop().unwrap();
    assert_eq!(last, "main::word[2] = 122 'z' (was 0 '\\0')");
    let refusal = Project::new(LIST).mass(&["trace", "--cell", "list->x", "main.c"]).failure(2);
    assert!(refusal.contains("is not a variable or a part of one"), "{refusal}");
}

#[test]
fn the_last_step_that_is_asked_for_is_described() {
    let first = events(&[])[0]["step"].to_string();
    assert_eq!(descriptions(&["--steps", &first]), ["call main(argc = 1, argv = @ (stack))"]);
}

#[test]
fn the_operands_of_a_trace_are_those_of_the_source() {
    let operands = events(&["--events", "operand"]);
    let texts: Vec<&str> = operands.iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert_eq!(texts, ["n < 2", "n > 20", "n < 2", "n > 20", "n < 2"]);
}

#[test]
fn a_profile_counts_the_librarys_lines_together() {
    let profile = report("profile", &["--top", "0"]);
    let (states, lines) = profile.rsplit_once("\n\n").unwrap();
    assert!(
        rows(states).iter().any(|row| row.starts_with("3 ") && row.ends_with("(fact) main.c:11")),
        "{states}"
    );
    let elsewhere: Vec<&str> =
        lines.lines().skip(1).filter(|line| !line.contains("main.c:")).collect();
    assert!(matches!(elsewhere[..], [only] if only.ends_with("(the library)")), "{lines}");
}

#[test]
fn a_map_has_declarations_and_leaves_out_the_librarys_insides() {
    let map = Project::new(LIST).mass(&["map", "main.c"]).success();
    let rows = rows(&map);
    for row in [
        "@ 2 short small -3 main.c:9",
        "@ 8388608 (stack)",
        "frame + 8 8 char word[8] main main.c:29",
    ] {
        assert!(rows.contains(&row.into()), "no {row:?} in:\n{map}");
    }
    assert!(
        map.contains("(heap)") && map.contains(" printf ") && !map.contains("__start"),
        "{map}"
    );
}
