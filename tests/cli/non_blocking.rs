//! Standard streams that a parent has made non-blocking.

use std::io::{self, PipeWriter, Read, Write};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use rustix::io::ioctl_fionbio;

use crate::Script;
use crate::common::{Folder, Run, command, mass, mass_with_input};

/// The other end is this slow to start, so that `mass` meets a pipe that is full or empty. Correct
/// code passes whatever the timing.
const DELAY: Duration = Duration::from_millis(300);

/// Runs `mass` with both output streams on one non-blocking pipe, which is full at the start.
/// Returns the status and what was written.
fn run_into_full_pipe(words: &[&str]) -> (i32, String) {
    let (mut reader, mut writer) = io::pipe().unwrap();
    let filled = fill(&mut writer);
    let mut child = command(words)
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    thread::sleep(DELAY);
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    let status = child.wait().unwrap().code().unwrap();
    (status, String::from_utf8_lossy(&bytes[filled..]).into_owned())
}

/// Makes the pipe non-blocking, fills it, and returns how many bytes that took.
fn fill(writer: &mut PipeWriter) -> usize {
    ioctl_fionbio(&*writer, true).unwrap();
    let mut filled = 0;
    while let Ok(length) = writer.write(&[0; 4096]) {
        filled += length;
    }
    filled
}

/// Runs `mass` with `input` on a non-blocking pipe, which is empty at the start.
fn run_from_empty_pipe(words: &[&str], input: &[u8]) -> Run {
    let (reader, mut writer) = io::pipe().unwrap();
    ioctl_fionbio(&reader, true).unwrap();
    let child = command(words).stdin(reader).spawn().unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            thread::sleep(DELAY);
            writer.write_all(input)
        });
        child.wait_with_output().unwrap().into()
    })
}

#[test]
fn every_subcommand_waits_for_room_to_write() {
    let long = Script::doing(&r#"print("a line of some length\n");"#.repeat(4000));
    let warns = Script::doing(r#"print("%d", argc() & 1 == 0);"#);
    let faults = Script::doing("trap(\"broken\");");
    let folder = Folder::new();
    let recording = folder.file("run.rec", "");
    long.run(&["--record", &recording]).success();
    let commands = folder.file("commands", "continue");

    let command_lines = [
        &["list"][..],
        &["--help"],
        &["--no-such-flag"],
        &["completions", "bash"],
        &["check", &warns.path],
        &["source", &long.path],
        &["expand", &long.path],
        &["map", &long.path],
        &["disasm", &long.path],
        &["run", &long.path],
        &["run", &faults.path],
        &["replay", &recording],
        &["trace", "--output", "-", &long.path],
        &["profile", &long.path],
        &["debug", "--script", &commands, &long.path],
    ];
    thread::scope(|scope| {
        for words in command_lines {
            scope.spawn(move || {
                let usual = mass(words);
                let (status, text) = run_into_full_pipe(words);
                assert_eq!(status, usual.status, "{words:?}");
                assert!(text == usual.stdout + &usual.stderr, "{words:?} wrote something else");
            });
        }
    });
}

#[test]
fn every_subcommand_waits_for_its_input() {
    let source =
        format!("{}do 1 {{ print(\"ran\"); }}", "# More than a pipe holds.\n".repeat(9999));
    let copy = Script::doing("loop { let byte = get(); byte < 0 || put(byte) }");
    let folder = Folder::new();
    let recording = folder.file("run.rec", "");
    copy.feed(&["--record", &recording], &source).success();
    let recording = std::fs::read(recording).unwrap();

    let cases = [
        (&["run", "-"][..], source.as_bytes()),
        (&["check", "-"], source.as_bytes()),
        (&["source", "-"], source.as_bytes()),
        (&["expand", "-"], source.as_bytes()),
        (&["map", "-"], source.as_bytes()),
        (&["disasm", "-"], source.as_bytes()),
        (&["trace", "--output", "-", "-"], source.as_bytes()),
        (&["profile", "--output", "-", "-"], source.as_bytes()),
        (&["run", &copy.path], source.as_bytes()),
        (&["replay", "-"], &recording),
        (&["debug", "--script", "-", &copy.path], b"print 6 * 7\n"),
    ];
    thread::scope(|scope| {
        for (words, input) in cases {
            scope.spawn(move || {
                let usual = mass_with_input(words, input).success();
                let output = run_from_empty_pipe(words, input).success();
                assert!(output == usual, "{words:?} wrote something else");
            });
        }
    });
}
