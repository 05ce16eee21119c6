//! Sources as editors and other systems save them.

use mass::{Engine, MemoryHost, Program};
use pretty_assertions::assert_eq;

use crate::{machine_with, output};

const CLEAN: &str =
    "# Greets.\ndo 1 {\n    print(\"é, \\\"日本\\\"\\n\");  # “quoted” — it's fine\n}\n";

/// `text` as it might be saved, and how many lines that adds at its start.
fn variants(text: &str) -> Vec<(String, usize)> {
    vec![
        (text.into(), 0),
        (format!("\u{feff}{text}"), 0),
        (text.replace('\n', "\r\n"), 0),
        (text.replace('\n', "\r"), 0),
        (text.replace('\n', " \t\n"), 0),
        (text.trim_end().into(), 0),
        (format!("{text}\x1a"), 0),
        (format!("\u{feff}#!/usr/bin/env -S mass run\r\n{text}"), 1),
        (format!("# \0 \x1b[2J \u{2028} \u{85} \\\n{text}"), 1),
    ]
}

fn printed(source: impl Into<Vec<u8>>) -> String {
    let program = Program::compile("test.mass", source).unwrap();
    assert_eq!(program.warnings(), "");
    let mut machine = machine_with(&program, MemoryHost::default(), Engine::Interpreter);
    machine.run(1);
    output(&machine).into()
}

fn report(source: impl Into<Vec<u8>>) -> String {
    Program::compile("test.mass", source).unwrap_err().to_string()
}

#[test]
fn they_compile_like_a_clean_one() {
    for (source, _) in variants(CLEAN) {
        assert_eq!(printed(&*source), "é, \"日本\"\n", "{source:?}");
    }
    for indent in ["\t", "\u{a0}", "\u{3000}", "\u{200b}"] {
        assert_eq!(printed(CLEAN.replace("    ", indent)), "é, \"日本\"\n", "{indent:?}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_windows_1252() {
    assert_eq!(printed(b"# caf\xe9\ndo 1 { print(\"caf\xe9 \x80\x97\"); }"), "café €—");
    assert!(report(b"do 1 { print(\x93hi\x94); }").contains("`“` is a typographic quote"));
}

#[test]
fn errors_point_at_the_same_character() {
    for (text, line, column) in [("do 1 { oops }\n", 1, 8), ("do 1 {\n\t\"é日\"; oops }\n", 2, 8)]
    {
        for (source, added) in variants(text) {
            let position = format!("test.mass:{}:{column}", line + added);
            let error = Program::compile("test.mass", &*source).unwrap_err();
            assert_eq!(error.location().unwrap().to_string(), position, "{source:?}");
            assert!(error.to_string().contains(&position), "{error}");
        }
    }
}

#[test]
fn the_mark_stands_under_the_mistake() {
    // A tab is shown as four columns, and each of these characters takes two.
    assert!(
        report("do 1 {\n\t\"日本\"; oops }")
            .contains("|     \"日本\"; oops }\n  |             ^^^^\n")
    );
}

#[test]
fn a_long_line_keeps_its_column() {
    assert!(
        report(format!("do 1 {{ {} oops }}", "1;".repeat(5_000))).contains("test.mass:1:10009")
    );
}

#[test]
fn utf16_is_named() {
    for text in [CLEAN.into(), format!("\u{feff}{CLEAN}")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert!(report(bytes).contains("`test.mass` is UTF-16 text; save it as UTF-8"));
        }
    }
}

#[test]
fn a_report_has_no_raw_escape_codes() {
    let sources = ["do 1 { \x1b[2J }", "do 1 { oops } # \x1b[2J\u{9b}\u{202e}", "use \"\\e[2J\";"];
    for source in sources {
        let report = Program::compile("\x1b[1m.mass", source).unwrap_err().to_string();
        assert!(!report.contains(['\x1b', '\u{9b}', '\u{202e}']), "{report:?}");
    }
}
