//! A copy of the first release's main file still runs. `released.mass` is that file, unchanged.

use crate::common::{Folder, Run, command, finish};
use crate::{HARDEST_EIGHT, puzzle};

const RELEASED: &str = include_str!("released.mass");

/// Runs `source` from a folder that holds nothing else.
fn run_copy(source: &str, arguments: &str, input: &str) -> Run {
    let folder = Folder::new();
    folder.file("puzzle.mass", source);
    let words: Vec<_> = ["run", "puzzle.mass"].into_iter().chain(arguments.split(' ')).collect();
    finish(command(&words).current_dir(folder.path()), input)
}

#[test]
fn it_plays_solves_and_refuses_as_the_puzzle_does() {
    let hardest = format!("--solve --board {HARDEST_EIGHT}");
    for (arguments, input, status) in [
        ("--seed 1", "jihh\nudq", 0),
        ("3 2 --board 1,2,3,0,4,5", "s", 0),
        (hardest.as_str(), "", 0),
        ("3 2 --board 4,1,2,0,5,3 --solve --quick", "", 0),
        ("--solve --board -", "1 2 0 3\n\n1 0 3 2\n1 1 0 3\n", 1),
        ("4 11", "", 1),
    ] {
        let run = run_copy(RELEASED, arguments, input);
        assert_eq!(run.status, status, "{arguments}: {}", run.stderr);
        assert_eq!(run, puzzle(arguments, input), "{arguments}");
    }
}

#[test]
fn it_solves_a_deal_as_the_puzzle_does_but_does_not_show_it() {
    let arguments = "3 4 2 --seed 5 --solve --quick";
    assert_eq!(run_copy(RELEASED, arguments, "").success(), puzzle(arguments, "").stdout);
}

#[cfg(unix)]
#[test]
fn it_plays_on_a_terminal() {
    let copy = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/puzzle/released.mass");
    let mut pty = crate::common::pty::Pty::mass(&["run", copy, "--board", "1,2,0,3"]);
    pty.wait_for(" │ ░ │ 3 │");
    pty.send("l");
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().ends_with("You win!"));
}

#[test]
fn it_may_have_names_of_its_own_that_the_modules_have_too() {
    let additions = "cell size, shape, game, width, tiles[9]; def NONE = 0; do play {} do paint {}";
    let run = run_copy(&format!("{RELEASED}\n{additions}"), "--solve --board 1,2,0,3", "");
    assert_eq!(run.success(), "l\n");
}
