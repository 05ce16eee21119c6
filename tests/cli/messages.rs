//! `--message-format`

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::common::{Folder, Run, command, finish};

const WRONG: &str = "# é\ndo 1 { put('x'); \"é\" + first; }\ndo 2 { argc() & 1 == 0 }\n";
const FAULTY: &str = "def half(n) = 2 / n;\ndo 1 { put(half(argc() - 1)); }\n";

/// Runs a command line in a folder where `t.mass` is `source`.
fn on(source: &str, line: &str) -> Run {
    let folder = Folder::new();
    folder.file("t.mass", source);
    run_in(&folder, line)
}

fn run_in(folder: &Folder, line: &str) -> Run {
    finish(command(&line.split(' ').collect::<Vec<_>>()).current_dir(folder.path()), "")
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[test]
fn every_subcommand_that_compiles_has_the_short_format_on_either_side() {
    let expected = "t.mass:2:24: error: unknown name `first`\nt.mass:3:";
    for name in ["check", "run", "test", "expand", "debug", "trace", "profile", "map", "disasm"] {
        for line in [
            format!("{name} --message-format short t.mass"),
            format!("{name} t.mass --message-format short"),
            format!("{name} t.mass --message-format=short"),
        ] {
            let errors = on(WRONG, &line).failure(2);
            assert!(errors.starts_with(expected), "{line}: {errors}");
            assert!(errors.lines().count() == 2 && errors.contains(": warning: "), "{errors}");
        }
    }
}

#[test]
fn a_fault_is_one_line_wherever_it_is_reported() {
    let folder = Folder::new();
    folder.file("t.mass", FAULTY);
    for line in [
        "run t.mass --record run.rec --message-format short",
        "run --message-format short t.mass",
        "replay run.rec --message-format short",
        "trace t.mass --output trace.txt --message-format short",
    ] {
        assert_eq!(run_in(&folder, line).failure(3), "t.mass:1:15: error: division by zero\n");
    }
}

#[test]
fn json_has_the_range_the_hint_and_the_related_place() {
    let found =
        objects(&on("cell x;\ncell x;\ndo 1 {}", "check t.mass --message-format json").failure(2));
    let expected = json!({
        "type": "diagnostic", "severity": "error", "message": "`x` is defined twice", "hint": null,
        "file": "t.mass", "line": 2, "column": 6, "end_line": 2, "end_column": 7,
        "related": [{
            "message": "the other one is here",
            "file": "t.mass", "line": 1, "column": 6, "end_line": 1, "end_column": 7,
        }],
    });
    assert_eq!(found, [expected]);

    let found = objects(&on(WRONG, "check t.mass --message-format json").failure(2));
    assert_eq!(found[1]["severity"], "warning");
    assert!(found[1]["hint"].is_string());
}

#[test]
fn a_short_fault_in_the_library_is_placed_at_its_caller() {
    let source = "use \"lib/strings.mass\" as strings;\ndo 1 { strings.length(-1) + 1 }";
    let line = on(source, "run t.mass --message-format short").failure(3);
    assert!(line.starts_with("t.mass:2:8: error: address -1 is out of range"), "{line}");
}

#[test]
fn json_has_the_stack_of_a_fault() {
    let found = objects(&on(FAULTY, "run t.mass --message-format json").failure(3));
    let [fault] = &found[..] else { panic!("{found:?}") };
    assert_eq!((&fault["type"], &fault["line"]), (&json!("fault"), &json!(1)));
    assert_eq!(fault["related"][0]["line"], 2);
    assert_eq!(fault["stack"][0]["state"], 1);
}

#[test]
fn an_error_without_a_position_follows_the_format_too() {
    let short = on("", "run nothing.mass --message-format short").failure(2);
    assert_eq!(short, "error: no file or bundled program is named 'nothing.mass'\n");
    let found = objects(&on("", "check nothing.mass --message-format json").failure(2));
    assert!(found[0]["file"].is_null() && found[0]["hint"].is_string(), "{found:?}");
}

#[test]
fn the_results_of_tests_follow_the_format() {
    let source = "test \"good\" {}\ntest \"bad\" { put('x'); assert_printed(\"y\"); }";
    let short = on(source, "test t.mass --message-format short").stdout;
    assert!(
        short.contains("\nt.mass:2:24: error: assertion failed: the output differs\n\n1 passed")
    );
    let found = objects(&on(source, "test t.mass --message-format json").stdout);
    assert_eq!((&found[0]["name"], &found[0]["passed"]), (&json!("good"), &json!(true)));
    assert_eq!((&found[1]["output"], &found[1]["expected"]), (&json!("x"), &json!("y")));
    assert_eq!(found[1]["fault"]["column"], 24);
    let summary =
        json!({ "type": "summary", "passed": 1, "failed": 1, "filtered_out": 0, "not_run": 0 });
    assert_eq!(found[2..], [summary]);
}

#[test]
fn no_format_quotes_a_file_that_is_not_mass() {
    let folder = Folder::new();
    folder.file("t.mass", r#"use "notes.txt";"#);
    folder.file("notes.txt", "do 1 { secret }");
    for format in ["short", "json"] {
        let errors = run_in(&folder, &format!("check t.mass --message-format {format}")).failure(2);
        assert!(errors.contains("notes.txt") && !errors.contains("secret"), "{errors}");
    }
}

#[test]
fn a_program_s_own_option_of_that_name_wins_after_it() {
    let source =
        r#"option message_format[9] = "": "mine"; do 1 { print("%s", message_format); 1 / 0 }"#;
    let run = on(source, "run --message-format short t.mass --message-format json");
    assert_eq!(run.stdout, "json");
    assert!(run.failure(3).starts_with("t.mass:1:"));
}
