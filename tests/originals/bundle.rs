//! What holds for every program of `mass list`.

use pretty_assertions::assert_eq;

use crate::common::{Folder, mass, mass_with_input};

/// Arguments to try beside none at all, to reach more of each program.
const ARGUMENTS: &[(&str, &str)] = &[
    ("anon", "4 4"),
    ("anon", "3 2 2"),
    ("anon", "0 4"),
    ("life-bitfield", "glider --debug"),
    ("life-bitfield", "0xzz"),
    ("life-ioccc", "--original --frames 2"),
    ("life-whitney", "glider --size 8x6 --generations 2 --explain"),
    ("life", "acorn --size 70x40 --generations 30 --rle"),
    ("puzzle", "3 3 --solve --board 1,2,3,0,4,6,7,5,8"),
    ("puzzle", "3 3 3 --solve --quick"),
];

fn programs() -> Vec<String> {
    let list = mass(&["list"]).success();
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap().into()).collect();
    assert!(names.iter().any(|name| name == "anon"), "{list}");
    names
}

/// The output, status and call count of a run. The fuel ends the programs that run for ever.
fn behaviour(program: &str, arguments: &str) -> (String, i32, String) {
    let mut words =
        vec!["run", "--seed", "7", "--no-sleep", "--fuel", "300000", "--stats", program];
    words.extend(arguments.split_whitespace());
    let run = mass_with_input(&words, "ijklnoxjjik");
    let calls = run.stderr.lines().find(|line| line.starts_with("calls: "));
    let calls = calls.unwrap_or_else(|| panic!("{program} {arguments}: {}", run.stderr)).into();
    (run.stdout, run.status, calls)
}

/// Checks that what `mass COMMAND PROGRAM` prints, saved elsewhere, runs as the program does.
fn assert_prints_an_equal_program(command: &str) {
    let folder = Folder::new();
    for name in programs() {
        let copy = folder.file("copy.mass", mass(&[command, &name]).success());
        let known = ARGUMENTS.iter().filter(|(program, _)| *program == name);
        for arguments in known.map(|(_, arguments)| *arguments).chain([""]) {
            let expected = behaviour(&name, arguments);
            assert_eq!(behaviour(&copy, arguments), expected, "{name} {arguments}");
        }
    }
}

#[test]
fn none_has_a_warning() {
    for name in programs() {
        assert_eq!(mass(&["check", &name]).success(), "", "{name}");
    }
}

#[test]
fn each_has_a_summary_that_opens_its_help() {
    for line in mass(&["list"]).success().lines() {
        let (name, summary) = line.split_once(' ').unwrap();
        let help = mass(&["run", name, "--help"]).success();
        assert_eq!(help.lines().next(), Some(summary.trim()), "{name}");
    }
}

#[test]
fn a_copy_of_the_source_runs_anywhere() {
    assert_prints_an_equal_program("source");
}

#[test]
fn the_expansion_gives_the_same_output_status_and_calls() {
    assert_prints_an_equal_program("expand");
}

#[test]
fn the_tiny_machine_gives_the_same_output_status_calls_and_faults() {
    for name in programs() {
        let known = ARGUMENTS.iter().filter(|(program, _)| *program == name);
        for arguments in known.map(|(_, arguments)| *arguments).chain([""]) {
            let [interpreted, tiny] = ["interpreter", "tiny"].map(|engine| {
                let mut words = vec!["run", "--engine", engine, "--seed", "7", "--no-sleep"];
                words.extend(["--fuel", "20000", "--stats", &name]);
                words.extend(arguments.split_whitespace());
                let run = mass_with_input(&words, "ijklnoxjjik");
                let (messages, _time) = run.stderr.rsplit_once("time: ").unwrap();
                (messages.to_owned(), run.status, run.stdout)
            });
            assert_eq!(tiny, interpreted, "{name} {arguments}");
        }
    }
}
