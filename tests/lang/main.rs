//! The rules of the language, a MASS file each. A file's comments say what it must do: see
//! [`script`]. It runs on every engine, a call at a time, step by step, and as its own expansion.

mod runs;
mod script;

use std::fs;
use std::panic::catch_unwind;
use std::path::{Component, Path, PathBuf};

use mass::{Engine, Loader, Outcome, Program, Source};
use pretty_assertions::assert_eq;

use runs::Run;
use script::{Ending, Remark, Script};

macro_rules! topics {
    ($($topic:ident)*) => {
        $(#[test] fn $topic() { check_folder(stringify!($topic)); })*

        #[test]
        fn every_folder_is_a_topic() {
            let folders = entries(Path::new(ROOT)).into_iter().filter(|path| path.is_dir());
            let topics = [$(stringify!($topic)),*].map(|topic| Path::new(ROOT).join(topic));
            assert_eq!(folders.collect::<Vec<_>>(), topics);
        }
    };
}

topics! {
    call cells choosing exits expressions faults from_c host items kernel locals macros modules
    names options prelude records states syntax tail_calls tests warnings
}

const ROOT: &str = "tests/lang";

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Checks all the files of a topic. Those in its folders are only there to be used.
fn check_folder(topic: &str) {
    let files = entries(&Path::new(ROOT).join(topic)).into_iter().filter(|path| path.is_file());
    let fails = |path: &PathBuf| {
        eprintln!("{}", path.display());
        catch_unwind(|| check(&path.to_string_lossy(), &fs::read_to_string(path).unwrap())).is_err()
    };
    let failed: Vec<_> = files.filter(fails).collect();
    assert!(failed.is_empty(), "failed: {failed:#?}");
}

#[test]
fn a_file_that_is_wrong_fails() {
    let wrong = [
        "do 1 { put('1'); put('\\n'); } # out: 2",
        "do 1 {} # calls: 2",
        "do 1 { 1 / 0 } # out: nothing",
        "do 1 { x }\n#       ^ error: unknown name",
        "do 1 { x; y }\n#      ^ error: unknown name",
        "do 1 { 1 & 1 == 0 } # calls: 1",
        "do 1 {} # expects nothing",
    ];
    for text in wrong {
        assert!(catch_unwind(|| check("wrong.mass", text)).is_err(), "{text}");
    }
}

fn check(name: &str, text: &str) {
    let script = Script::read(text);
    if script.is_only_checked {
        return check_with_tests(name, &script);
    }
    let main = Source { name: name.into(), bytes: text.into() };
    let program = match Program::build(main, &mut Disk, script.max_memory) {
        Ok(program) => program,
        Err(error) => return check_remarks(&script, &error.to_string()),
    };
    check_remarks(&script, &program.warnings());

    let stepped = Run::stepped(&program, &script);
    check_run(&script, &stepped);
    Run::from_cold(&program, &script).assert_like(&stepped, "from cold");
    program.optimise_all();
    for engine in [Engine::Interpreter, Engine::Jit, Engine::Auto, Engine::Tiny] {
        for slice in [u64::MAX, 1] {
            let run = Run::fuelled(&program, &script, engine, slice);
            run.assert_like(&stepped, &format!("{engine:?}, {slice} calls at a time"));
            assert!(run.is_out_of_stack() || run.outcome == stepped.outcome, "{:?}", run.outcome);
        }
    }

    let expansion = program.expansion().unwrap();
    for (piece, is_wanted) in &script.in_expansion {
        assert!(expansion.contains(piece) == *is_wanted, "`{piece}` in:\n{expansion}");
    }
    let expanded = Program::compile("expansion", &*expansion).unwrap();
    assert!(expanded.warnings().is_empty() || !script.remarks.is_empty(), "{expansion}");
    Run::fuelled(&expanded, &script, Engine::Interpreter, u64::MAX)
        .assert_like(&stepped, &expansion);
}

/// Only the command compiles a program's tests.
#[cfg(feature = "cli")]
fn check_with_tests(path: &str, script: &Script) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mass"));
    let output = command.args(["check", path]).output().unwrap();
    check_remarks(script, &String::from_utf8_lossy(&output.stderr));
}

#[cfg(not(feature = "cli"))]
fn check_with_tests(path: &str, _: &Script) {
    eprintln!("skipped {path}: it needs the feature `cli`");
}

/// Compares all the errors and warnings in `report` with those expected.
fn check_remarks(script: &Script, report: &str) {
    let mut found = Remark::all_in(report);
    for wanted in &script.remarks {
        let position = found.iter().position(|remark| wanted.describes(remark));
        found.remove(position.unwrap_or_else(|| panic!("no {wanted:?} in:\n{report}")));
    }
    assert!(found.is_empty(), "unexpected: {found:?} in:\n{report}");
}

fn check_run(script: &Script, run: &Run) {
    assert_eq!(run.output, script.output, "it ended with {:?}", run.outcome);
    assert_eq!(run.errors, script.errors);
    match (&script.ending, &run.outcome) {
        (Ending::Outcome(wanted), found) => assert_eq!(found, wanted),
        (Ending::Fault(wanted), Outcome::Faulted(fault)) => {
            assert!(wanted.describes(&Remark::all_in(&fault.to_string())[0]), "{fault}");
            let report = fault.to_string();
            let frames = report.lines().skip_while(|line| !line.starts_with("stack")).skip(1);
            let frames: Vec<_> = frames.filter_map(|it| it.trim().split(" at ").next()).collect();
            assert!(script.stack.is_empty() || frames == script.stack, "{fault}");
        }
        (Ending::Fault(wanted), found) => panic!("{found:?} instead of {wanted:?}"),
    }
    assert_eq!(run.calls, script.calls.unwrap_or(run.calls), "calls");
    assert_eq!(run.depth, script.depth.unwrap_or(run.depth), "depth");
}

struct Disk;

impl Loader for Disk {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let mut name = PathBuf::new();
        for part in Path::new(from).with_file_name(path).components() {
            if part == Component::ParentDir { _ = name.pop() } else { name.push(part) }
        }
        Ok(fs::read(&name).ok().map(|bytes| Source { name: name.display().to_string(), bytes }))
    }
}
