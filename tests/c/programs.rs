//! The programs in `programs/`. `NAME.c` must print `NAME.out`, given `NAME.in` if there is one.
//!
//! What a program prints is what it prints with gcc and glibc on x86-64, unless it shows something
//! that is ours alone, such as the layout of the stack or the size of the heap.

use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;

use crate::common::{Folder, mass, mass_with_input};
use crate::support::ENGINES;

fn programs() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/c/programs");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = paths.filter(|path| path.extension() == Some("c".as_ref())).collect();
    assert!(!programs.is_empty());
    programs
}

/// Checks that `mass`, with these arguments, prints what `program` should.
fn check(program: &Path, arguments: &[&str]) {
    let input = fs::read(program.with_extension("in")).unwrap_or_default();
    let expected = fs::read_to_string(program.with_extension("out")).unwrap();
    let run = mass_with_input(arguments, input);
    let name = program.display();
    assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{name}: {arguments:?}");
    assert_eq!(run.stdout, expected, "{name}: {arguments:?}");
}

#[test]
fn every_engine_prints_what_is_expected() {
    for program in programs() {
        for engine in ENGINES {
            check(&program, &["run", "--engine", engine, program.to_str().unwrap()]);
        }
    }
}

#[test]
fn so_does_the_one_expression_that_a_program_expands_to() {
    let folder = Folder::new();
    for program in programs() {
        let expression = mass(&["expand", program.to_str().unwrap()]).success();
        check(&program, &["run", &folder.file("expanded.mass", expression)]);
    }
}
