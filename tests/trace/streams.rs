//! Where a trace goes, and what stops it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::pty::Pty;
use crate::common::{Folder, command, mass};
use crate::{SLIDE, on, parse};

const ENDLESS: &str = "cell x; do 1 { x += 1; f(1) }";

#[test]
fn a_trace_ends_quietly_when_its_reader_goes_away() {
    let folder = Folder::new();
    let path = folder.file("endless.mass", ENDLESS);
    let mut child = command(&["trace", &path]).spawn().unwrap();
    assert_eq!(BufReader::new(child.stderr.take().unwrap()).lines().take(9).count(), 9);
    assert_eq!(child.wait().unwrap().code(), Some(0));

    for output in ["-", "/dev/fd/1"] {
        let mut child = command(&["trace", "--output", output, &path]).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(9).count(), 9);
        let left = child.wait_with_output().unwrap();
        assert_eq!((left.status.code(), left.stderr), (Some(0), vec![]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for (source, words) in [
        (ENDLESS, ["trace", "--output"]),
        (SLIDE, ["trace", "--output"]),
        (SLIDE, ["profile", "--output"]),
        (SLIDE, ["profile", "--folded"]),
    ] {
        let said = on(source, words[0], &[words[1], "/dev/full"]).failure(1);
        assert!(said.contains("cannot write '/dev/full': No space left"), "{said}");
    }
}

#[test]
fn no_flag_overwrites_the_program() {
    let folder = Folder::new();
    let path = folder.file("slide.mass", SLIDE);
    for [command, flag] in [["trace", "--output"], ["profile", "--output"], ["profile", "--folded"]]
    {
        assert!(mass(&[command, flag, &path, &path]).failure(2).contains("would overwrite"));
    }
    assert_eq!(fs::read_to_string(path).unwrap(), SLIDE);
}

#[test]
fn events_have_lines_of_their_own_in_order_with_the_output() {
    let source = r#"start 1; do 1 { eprint("one"); eprint("two\n"); }"#;
    let text = on(source, "trace", &["--format", "jsonl"]).failure(0);
    let lines: Vec<_> = text.lines().map(|line| line.split(',').next().unwrap()).collect();
    let [one, two, three, four] = [1, 2, 3, 4].map(|step| format!(r#"{{"step":{step}"#));
    assert_eq!(lines, [&one, "one", &two, "two", &three, &four]);
}

#[test]
fn the_trace_is_up_to_date_while_the_program_waits() {
    let folder = Folder::new();
    let path = folder.file("wait.mass", r#"cell x; do 1 { x = 5; print("?\n"); get(); }"#);
    let output = folder.file("trace", "");
    let mut child = command(&["trace", "--output", &output, &path]).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(fs::read_to_string(&output).unwrap().contains("host print"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn ctrl_c_stops_a_trace_that_shows_nothing_and_ends_a_profile() {
    let folder = Folder::new();
    let path = folder.file("spin.mass", r#"do 1 { print("\e[?25lready\n"); loop { 0 } }"#);
    for words in [&["trace", "--events=write", &path][..], &["profile", &path]] {
        let mut pty = Pty::mass(words);
        pty.wait_for("ready");
        pty.interrupt();
        pty.assert_restored();
        assert_eq!(pty.text().contains("in state 1)"), words[0] == "profile");
    }
}

#[test]
fn text_from_a_file_stays_text() {
    let odd = "\x1b[31m\u{9b}\x7f\u{202e}\x07";
    let source = format!(
        "option o: \"{odd}\";\ncell x, s[] = \"{odd}\"; # {odd}\n\
         do 1 {{ x = \"{odd}\"; }} # {odd} \"quoted\" \\\n"
    );
    let folder = Folder::new();
    let path = folder.file(&format!("a\"b\n{odd}.mass"), source);
    let shown = |words: &[&str]| {
        let run = command(&[words, &[&path]].concat()).stdin(Stdio::null()).output().unwrap();
        assert!(run.status.success(), "{run:?}");
        let text = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert!(
            !text.contains(|c| c != '\n' && char::is_control(c) || c == '\u{202e}'),
            "{text:?}"
        );
        assert!(text.contains("u{1b}[31m"), "{text}");
        text
    };
    for words in [&["trace"][..], &["profile", "--folded=-"], &["map"], &["disasm"]] {
        shown(words);
    }
    let file = parse(&shown(&["trace", "--format=jsonl"]))[1]["file"].clone();
    assert!(file.as_str().unwrap().ends_with(r#"a"b\n\u{1b}[31m\u{9b}\u{7f}\u{202e}\u{7}.mass"#));
    let dot = shown(&["map", "--dot"]);
    assert!(dot.contains(r#"a\"b\\n\\u{1b}"#) && dot.contains(r#" \"quoted\" \\"];"#), "{dot}");
}
