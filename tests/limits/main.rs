//! Each limit works just below it and refuses just past it. Every test here runs in a process with
//! 2 GiB of address space, on a thread with 2 MiB of stack.
//!
//! The slow ones run with `cargo test --test limits -- --ignored`.

#![cfg(target_os = "linux")]

#[cfg(feature = "cli")]
#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "cli")]
mod command;
mod expansion;
mod growth;
mod native;
mod nesting;
mod notation;
mod running;
mod source;

use std::ffi::OsStr;
use std::process::Command;
use std::{env, thread};

use mass::{Config, Engine, Machine, MemoryHost, Outcome, Program};

const IS_CONFINED: &str = "MASS_TEST_IS_CONFINED";

/// A command that has 2 GiB of address space.
fn capped(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 2097152 && exec "$0" "$@""#]).arg(program);
    command
}

/// Starts the calling test again in a capped process, and there runs `test` on a small stack.
fn confined(test: impl FnOnce() + Send + 'static) {
    if env::var_os(IS_CONFINED).is_some() {
        return thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
    }
    let child = capped(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--include-ignored"])
        .env(IS_CONFINED, "1")
        .output()
        .unwrap();
    let [out, errors] = [&child.stdout, &child.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(out.contains("ok. 1 passed"), "{}\n{out}\n{errors}", child.status);
}

/// The pieces that `piece` makes for 0 up to `count`, joined.
fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

/// A program that prints the value of `expression`.
fn showing(expression: &str) -> String {
    format!(r#"do 1 {{ print("%d", {expression}); }}"#)
}

#[track_caller]
fn compiled(source: &str) -> Program {
    Program::compile("limit.mass", source).unwrap()
}

/// The outcome and the output on each engine.
fn runs(program: &Program) -> [(Outcome, String); 2] {
    [Engine::Interpreter, Engine::Jit].map(|engine| {
        let mut config = Config::default();
        config.engine = engine;
        let mut machine = Machine::new(program, MemoryHost::default(), &config).unwrap();
        (machine.run(u64::MAX), String::from_utf8_lossy(machine.host().output()).into())
    })
}

#[track_caller]
fn prints(source: &str, output: impl ToString) -> Program {
    let program = compiled(source);
    for run in runs(&program) {
        assert_eq!(run, (Outcome::Exited(0), output.to_string()));
    }
    program
}

#[track_caller]
fn faults(source: &str, cause: &str) {
    for (outcome, _) in runs(&compiled(source)) {
        let Outcome::Faulted(fault) = outcome else { panic!("{outcome:?}") };
        is_a_clear_report(&fault.to_string(), cause);
    }
}

#[track_caller]
fn is_refused(source: &str, cause: &str) {
    is_a_clear_report(&Program::compile("limit.mass", source).unwrap_err().to_string(), cause);
}

/// It starts with the cause, and does not grow with the input.
#[track_caller]
fn is_a_clear_report(report: &str, cause: &str) {
    assert!(report.len() < 100_000, "a report of {} bytes", report.len());
    assert!(report.lines().next().unwrap().contains(cause), "{report}");
}
