//! The arguments and the text of a host call.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::{events, on, parse};

const CALLS: &str = r#"start 1; do 1 {
    put(get());
    print("%d and %c\n", 6 * 7, 'y');
    print("");
    exit(arg(9, 2));
}"#;

/// The host calls in the text of a trace, without what stands before and after them.
fn host_calls(source: &str) -> Vec<String> {
    let trace = on(source, "trace", &["--events", "host"]).failure(0);
    let calls = trace.lines().map(|line| line.split_once("host ").unwrap().1);
    calls.map(|call| call.split(" | ").next().unwrap().trim_end().to_owned()).collect()
}

#[test]
fn the_text_form_shows_the_arguments_and_what_was_printed() {
    let expected = [
        "get = 120",
        "put(120) = 0",
        r#"print(42, 121) "42 and y\n" = 0"#,
        r#"print "" = 0"#,
        "arg(9, 2) = 0",
        "exit(0) = 0",
    ];
    assert_eq!(host_calls(CALLS), expected);
}

#[test]
fn json_has_them_as_fields() {
    let details = |event: &Value| json!([event["function"], event["arguments"], event["text"]]);
    let found: Vec<Value> = events(CALLS, &["--events", "host"]).iter().map(details).collect();
    let expected = [
        json!(["get", null, null]),
        json!(["put", [120], null]),
        json!(["print", [42, 121], "42 and y\n"]),
        json!(["print", null, ""]),
        json!(["arg", [9, 2], null]),
        json!(["exit", [0], null]),
    ];
    assert_eq!(found, expected);
}

#[test]
fn long_text_is_cut_for_people_and_whole_in_json() {
    let source = r#"start 1; do 1 { print("%5000d", 1); }"#;
    let expected = format!(r#"print(1) "{}"... = 0"#, " ".repeat(60));
    assert_eq!(host_calls(source), [expected]);
    assert_eq!(events(source, &["--events", "host"])[0]["text"], format!("{:5000}", 1));
}

#[test]
fn printed_text_cannot_act_on_the_terminal() {
    let source = "start 1; do 1 { print(\"\\e[2J\\\"\\\\\u{9b}\u{7f}\u{202e}é%c\", 255); }";
    let shown = r#"print(255) "\u{1b}[2J\"\\\u{9b}\u{7f}\u{202e}é�" = 0"#;
    assert_eq!(host_calls(source), [shown]);

    let json = on(source, "trace", &["--events=host", "--format=jsonl"]).failure(0);
    assert!(json.contains(r#""text":"\u001b[2J\"\\\u009b\u007f\u202eé�""#), "{json}");
    assert_eq!(parse(&json)[0]["text"], "\x1b[2J\"\\\u{9b}\u{7f}\u{202e}é\u{fffd}");
}
