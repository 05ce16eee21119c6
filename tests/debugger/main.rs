//! `mass debug`, from a script, at a prompt and on a terminal. `tests/debug_api` has the library
//! that it is a view on.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod breakpoints;
mod expressions;
mod frames;
mod moving;
mod operands;
#[cfg(unix)]
mod picture;
#[cfg(unix)]
mod prompt;
mod properties;
mod records;
mod replay;
#[cfg(unix)]
mod screen;
mod scripts;

use common::{Folder, Run, mass_with_input};

/// Steps 5 to 12 are the first round of its loop.
const SQUARES: &str = "\
cell total, table[4];
do 1 {
    for (i, 1, 3) {
        total += square(i);
    }
    print(\"%d\\n\", total);
}
do square(n) -> r {
    r = n * n;
}
";

/// Debugs `source`, as `test.mass`. In `script`, `;;` ends a line.
fn debug_with(source: &str, script: &str, more: &[&str], input: &str) -> Run {
    let folder = Folder::new();
    let program = folder.file("test.mass", source);
    let script = folder.file("script", script.replace(";;", "\n"));
    mass_with_input(&[&["debug", "--script", &script, &program], more].concat(), input)
}

fn debug(source: &str, script: &str) -> Run {
    debug_with(source, script, &[], "")
}

/// The output less the quoted lines of source.
#[track_caller]
fn answers(run: Run) -> Vec<String> {
    run.success().lines().filter(|line| !line.starts_with("  ")).map(String::from).collect()
}

/// The last answers to `script`.
#[track_caller]
fn check(source: &str, script: &str, expected: &[&str]) {
    let all = answers(debug(source, script));
    pretty_assertions::assert_eq!(&all[all.len().saturating_sub(expected.len())..], expected);
}

/// The last command of `script` must be refused, with `reason`.
#[track_caller]
fn check_refused(source: &str, script: &str, reason: &str) {
    let message = debug(source, script).failure(2);
    assert!(message.contains(reason) && message.lines().count() == 1, "{script}: {message}");
}
