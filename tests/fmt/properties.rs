//! What holds of any program: of generated ones, and of every file in the repository.

use std::fs;
use std::path::{Path, PathBuf};

use mass::{Program, format_source};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::format;
use crate::generate::{Generated, Generator};

fn programs() -> impl Strategy<Value = Generated> {
    Just(()).prop_perturb(|(), rng| Generator::new(rng).program())
}

proptest! {
    #[test]
    fn a_generated_program_keeps_its_meaning_and_its_comments(program in programs()) {
        let Generated { source, comments } = program;
        let formatted = format(&source);
        assert_promises(&source, &formatted);
        let kept: Vec<_> = formatted.lines().filter_map(|line| line.find("#~").map(|at| &line[at..])).collect();
        assert_eq!(kept, comments);
        if let Err(error) = Program::compile("test.mass", source) {
            panic!("{error}");
        }
    }

    #[test]
    fn a_generated_program_is_tidy(program in programs()) {
        let formatted = format(&program.source).replace("two  \n  lines", "\0");
        assert!(formatted.ends_with('\n') && !formatted.starts_with('\n'));
        for untidy in [" \n", "\t", "\u{a0}", "\n\n\n", "{\n\n", ",)", ",]", ", }", ",;"] {
            assert!(!formatted.contains(untidy), "{untidy:?} in\n{formatted}");
        }
        for line in formatted.lines() {
            let code = line.split("#~").next().unwrap().trim_end();
            // A line that starts far to the right may have no room for its longest string.
            let is_excused = code.starts_with(&" ".repeat(48)) || code.contains('\0');
            assert!(code.chars().count() <= 100 || is_excused, "{line}\nin\n{formatted}");
        }
    }
}

/// Formatting again changes nothing, and only spaces and commas have changed. If the source
/// compiles, it has the same expansion and the same warnings.
#[track_caller]
fn assert_promises(source: &str, formatted: &str) {
    assert_eq!(format(formatted), formatted);
    let visible = |text: &str| text.replace(|one: char| one.is_whitespace() || one == ',', "");
    assert_eq!(visible(formatted), visible(source));
    assert_eq!(meaning(formatted), meaning(source));
}

/// The expansion and the warnings, or the first error, without positions.
fn meaning(source: &str) -> Result<(String, Vec<String>), String> {
    let program =
        Program::compile("test.mass", source).map_err(|error| error.message().to_owned())?;
    let warnings = program.warnings();
    let warnings = warnings.lines().filter(|line| line.starts_with("warning")).map(String::from);
    Ok((program.expansion().map_err(|error| error.message().to_owned())?, warnings.collect()))
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| if path.is_dir() { sources_in(&path) } else { vec![path] };
    paths.flat_map(below).filter(|path| path.extension().is_some_and(|it| it == "mass")).collect()
}

#[test]
fn every_file_in_the_repository_keeps_its_meaning_and_its_comments() {
    let mut formatted_files = 0;
    for path in
        ["programs", "benches", "tests/lang"].map(Path::new).into_iter().flat_map(sources_in)
    {
        eprintln!("{}", path.display());
        let source = fs::read_to_string(&path).unwrap();
        if let Err(error) = format_source("test.mass", &source) {
            assert!(path.starts_with("tests") && source.contains("error"), "{error}");
            continue;
        }
        let formatted = format(&source);
        assert_promises(&source, &formatted);
        for comment in source.lines().map(str::trim).filter(|line| line.starts_with('#')) {
            assert!(formatted.contains(comment), "{comment}");
        }
        formatted_files += 1;
    }
    assert!(formatted_files > 200);
}
