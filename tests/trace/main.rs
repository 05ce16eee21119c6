//! `mass trace`, `mass profile`, `mass map` and `mass disasm`.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod events;
mod exits;
mod filters;
mod host_calls;
mod operands;
mod profile;
mod records;
mod replay;
#[cfg(unix)]
mod streams;
mod whole;

use common::{Folder, Run, command, finish};
use serde_json::Value;

/// Named cells, an array, locals, a loop, recursion and host calls.
const SLIDE: &str = r#"# Slides tiles.

option count in 1..9 = 2: "how many";
cell hole @ 15 = 7;   # Where the hole is.
# The tiles. Each has a number.
cell board[4] = [1, 2, 3, 4], word[] = "not # a comment";

do 2 slide(to) {
    board[to] = 0;
    hole -= 1;
}

do 3 fib(n) -> r { r = choose(n < 2, n, fib(n - 1) + fib(n - 2)); }

start play;
do 1 play {
    for (i, 0, count) { slide(i); }
    W(4, get());
    print("%d\n", fib(3));
}
"#;

/// Runs `mass SUBCOMMAND test.mass REST` on `source`, with `x` for input.
fn on(source: &str, subcommand: &str, rest: &[&str]) -> Run {
    let folder = Folder::new();
    folder.file("test.mass", source);
    finish(command(&[&[subcommand, "test.mass"], rest].concat()).current_dir(folder.path()), "x")
}

fn parse(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// The trace of a run that succeeds.
fn events(source: &str, rest: &[&str]) -> Vec<Value> {
    parse(&on(source, "trace", &[&["--format", "jsonl"], rest].concat()).failure(0))
}

fn is_call(event: &Value) -> bool {
    event["event"] == "call" || event["event"] == "tail"
}

/// The lines of a table or a listing, with single spaces.
fn rows(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[track_caller]
fn assert_has_rows(text: &str, expected: &[&str]) {
    let rows = rows(text);
    for row in expected {
        assert!(rows.iter().any(|it| it == row), "no row {row:?} in:\n{text}");
    }
}
