//! Deep and long programs take no stack, and no more than their share of time and text.

use std::thread;

use mass::format_source;

use crate::format;

const DEEP: usize = 9_000;

#[test]
fn deep_nesting_is_formatted_on_a_small_stack() {
    let nests = [
        ("{ x; ", " }"),
        ("{\n", "}"),
        ("(", " + 1)"),
        ("(1 +\n", ")"),
        ("g(1, ", ")"),
        ("- ", ""),
        ("row[", "]"),
        ("if (x) { y; } else ", ""),
    ];
    let check = move || {
        for (before, after) in nests {
            let source = format!("main {{ {}{{}}{} }}", before.repeat(DEEP), after.repeat(DEEP));
            let formatted = format(&source);
            assert!(formatted.len() < DEEP * 300, "{before}: {}", formatted.len());
            assert!(format(&formatted) == formatted, "{before}");
        }
    };
    thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn nesting_past_the_limit_is_an_error() {
    let source = format!("main {}{}", "{".repeat(20_000), "}".repeat(20_000));
    let error = format_source("test.mass", source).unwrap_err();
    assert!(error.message().contains("deeper than the limit"), "{error}");
}

#[test]
fn one_very_long_line_is_wrapped() {
    let long = |piece: &str| piece.repeat(20_000);
    let source = format!(
        "cell t[] = [{}]; def sum = {}0; {} main {{ {} }}",
        long("1, "),
        long("x + "),
        long("def d = 1; "),
        long("x; "),
    );
    let formatted = format(&source);
    assert!(formatted.lines().all(|line| line.len() <= 100));
    assert!(format(&formatted) == formatted);
}

#[test]
fn a_file_is_not_formatted_past_the_limit_of_a_source() {
    let comment = "#".repeat((16 << 20) - 1000);
    let source = format!("{comment}\nmain{{{}}}", "x;".repeat(400));
    let error = format_source("test.mass", source).unwrap_err();
    assert_eq!(error.message(), "formatting would take `test.mass` over the limit of 16 MiB");
}

#[test]
fn a_file_with_too_many_tokens_is_refused() {
    let error = format_source("test.mass", ";".repeat(4_000_001)).unwrap_err();
    assert_eq!(error.message(), "`test.mass` is over the formatter's limit of 4000000 tokens");
}
