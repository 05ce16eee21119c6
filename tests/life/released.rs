//! Copies of the first release's main files still run. Those in `released/` are unchanged.

use pretty_assertions::assert_eq;

use crate::common::{Folder, Run, command, finish, mass_with_input};

const LIFE: &str = include_str!("released/life.mass");
const WHITNEY: &str = include_str!("released/life-whitney.mass");

const PATTERN: &str = "x = 3, y = 3, rule = B36/S23:T12,9+1\nbo$2bo$3o!";

fn words<'a>(program: &'a str, arguments: &'a str) -> Vec<&'a str> {
    ["run", "--seed=3", program].into_iter().chain(arguments.split(' ')).collect()
}

/// Runs `source` from a folder that holds nothing else.
fn run_copy(source: &str, arguments: &str) -> Run {
    let folder = Folder::new();
    folder.file("copy.mass", source);
    finish(command(&words("copy.mass", arguments)).current_dir(folder.path()), PATTERN)
}

#[track_caller]
fn assert_runs_as(program: &str, source: &str, cases: &[(&str, i32)]) {
    for &(arguments, status) in cases {
        let mut copy = run_copy(source, arguments);
        assert_eq!(copy.status, status, "{arguments}: {}", copy.stderr);
        copy.stdout = copy.stdout.replace("copy.mass", program);
        let bundled = mass_with_input(&words(program, arguments), PATTERN);
        assert_eq!((copy.stdout, copy.stderr), (bundled.stdout, bundled.stderr), "{arguments}");
    }
}

#[test]
fn a_copy_of_life_runs_as_life_does() {
    let cases = [
        ("--generations 2", 0),
        ("- --generations 30 --print --rle --population", 0),
        ("acorn --size 70x40 --edges dead --rule B36/S23 --generations 30 --rle", 0),
        ("gilder", 1),
    ];
    assert_runs_as("life", LIFE, &cases);
}

#[test]
fn a_copy_of_life_does_not_suggest_the_plane_that_it_lacks() {
    let expected = "gosper-gun, line 1: the pattern is 36x9, larger than the board of 5x5\n";
    assert_eq!(run_copy(LIFE, "gosper-gun --size 5").failure(1), expected);
}

#[test]
fn a_copy_of_life_keeps_its_own_flags() {
    let help = run_copy(LIFE, "--help").success();
    let flags = "edges rule generations print rle population size list density speed paused";
    for flag in flags.split(' ') {
        assert!(help.contains(&format!("--{flag}")), "{flag}: {help}");
    }
}

#[test]
fn a_copy_of_whitney_runs_as_whitney_does() {
    let cases = [("--density 30", 0), ("- --edges torus --explain", 0), ("-", 1), ("--help", 0)];
    assert_runs_as("life-whitney", WHITNEY, &cases);
}

#[test]
fn whitney_and_its_copy_refuse_a_non_totalistic_rule() {
    let copy = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/life/released/life-whitney.mass");
    for program in ["life-whitney", copy] {
        let run = mass_with_input(&words(program, "-"), "x = 2, y = 1, rule = B2-a/S12\n2o!");
        assert!(run.failure(1).contains("'B2-a/S12' is non-totalistic"));
    }
}

#[cfg(unix)]
#[test]
fn a_copy_plays_on_a_terminal() {
    let copy = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/life/released/life.mass");
    let mut pty = crate::common::pty::Pty::mass(&["run", copy, "--paused"]);
    pty.wait_for("80x44 torus");
    pty.resize(100, 30);
    pty.wait_for("100x56 torus");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_copy_may_have_names_of_its_own_that_the_modules_have_too() {
    let own = "cell world, grid, script, display, left; def view = 0; do play {} do parse(p, q) {}";
    let run = run_copy(&format!("{LIFE}\n{own}"), "glider --generations 4 --population");
    assert_eq!(run.success(), "5\n");
}
