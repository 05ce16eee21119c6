//! Random programs print the same on every engine as they do when the system's `cc` compiles them.
//!
//! `MASS_CASES` is the number of programs, and `MASS_SEED` the seed of the first.

use std::process::Command;
use std::{env, fs};

use crate::common::Run;
use crate::generator;
use crate::support::{ENGINES, Project};

const DEFAULT_CASES: u64 = 30;
/// The tiny engine takes ten times as long as the others, so it runs one program in so many.
const TINY_INTERVAL: u64 = 10;

fn variable(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect("the variable is a number"))
}

fn output_when_compiled(project: &Project) -> String {
    let folder = project.folder.path();
    let flags = ["-w", "-fwrapv", "-fsigned-char", "-fno-strict-aliasing", "main.c", "-o", "main"];
    Run::from(Command::new("cc").args(flags).current_dir(folder).output().unwrap()).success();
    Run::from(Command::new(folder.join("main")).output().unwrap()).success()
}

/// How `run` differs from a success that prints `expected`.
fn difference(run: &Run, expected: &str) -> Option<String> {
    if run.status != 0 || !run.stderr.is_empty() {
        return Some(format!("status {}: {}", run.status, run.stderr));
    }
    let (mut ours, mut theirs) = (run.stdout.lines(), expected.lines());
    loop {
        match (ours.next(), theirs.next()) {
            (None, None) => return None,
            (ours, theirs) if ours != theirs => return Some(format!("{ours:?}, not {theirs:?}")),
            _ => {}
        }
    }
}

#[test]
#[cfg_attr(not(has_cc), ignore = "needs `cc` on a 64-bit, little-endian Unix")]
fn random_programs_print_what_they_do_with_cc() {
    let first = variable("MASS_SEED", 0);
    for seed in first..first + variable("MASS_CASES", DEFAULT_CASES) {
        let source = generator::program(seed);
        let project = Project::new(&source);
        let expected = output_when_compiled(&project);
        for engine in ENGINES.into_iter().filter(|&it| it != "tiny" || seed % TINY_INTERVAL == 0) {
            let run = project.mass(&["run", "--engine", engine, "main.c"]);
            if let Some(difference) = difference(&run, &expected) {
                let kept = format!("{}/generated-{seed}.c", env!("CARGO_TARGET_TMPDIR"));
                fs::write(&kept, source).unwrap();
                panic!("{kept} on the engine `{engine}`: {difference}");
            }
        }
    }
}
