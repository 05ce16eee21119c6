//! The command line of `life`, and what it prints for scripts.

use pretty_assertions::assert_eq;

use crate::common::{Folder, mass, mass_with_input};
use crate::support::LIFE;

#[test]
fn a_pattern_is_a_name_a_file_or_standard_input() {
    let folder = Folder::new();
    let file = folder.file("told-by-content.txt", "bo$2bo$3o!");
    for pattern in ["glider", &file, "-"] {
        let words = ["run", "life", pattern, "--size", "6x6", "--generations", "4", "--print"];
        let board = mass_with_input(&words, ".O\n..O\nOOO").success();
        assert_eq!(board, "......\n......\n...O..\n....O.\n..OOO.\n......\n");
    }
}

#[test]
fn with_no_terminal_it_prints_each_board() {
    let run =
        mass(&["run", "life", "blinker", "--size", "3x3", "--edges", "dead", "--generations", "2"]);
    assert_eq!(run.success(), "...\nOOO\n...\n\n.O.\n.O.\n.O.\n\n...\nOOO\n...\n");
}

#[test]
fn rle_keeps_the_place_for_golly() {
    let rle = LIFE.run("glider --size=20x20 --edges=dead --generations=21 --rle", "");
    assert_eq!(rle, "x = 20, y = 20, rule = B3/S23:P20,20\n14$13bobo$14b2o$14bo!\n");
}

#[test]
fn a_seed_repeats_a_soup() {
    let soup = |seed| LIFE.board(&format!("--seed={seed}"), "");
    assert_eq!((soup(1).width, soup(1).height), (80, 24));
    assert_eq!(soup(1), soup(1));
    assert_ne!(soup(1), soup(2));
}

#[test]
fn density_is_a_percentage_or_a_fraction() {
    let cases = [("0", 0.0), ("100", 1.0), ("1.0", 1.0), ("30", 0.3), ("30%", 0.3), ("0.3", 0.3)];
    let more = [(".3", 0.3), ("1", 0.01), ("12.5", 0.125), ("0.5%", 0.005), ("50", 0.5)];
    for (density, share) in cases.into_iter().chain(more) {
        let count = LIFE.run(&format!("--size=500x400 --density={density} --population"), "");
        let (count, mean): (f64, f64) = (count.trim().parse().unwrap(), 200_000.0 * share);
        let deviation = (mean * (1.0 - share)).sqrt();
        assert!((count - mean).abs() <= 4.0 * deviation, "{density}: {count}");
    }
}

#[test]
fn a_bad_flag_or_argument_is_named() {
    let cases = [
        ("--size=0x5", "--size must be WxH"),
        ("--size=16385x1", "--size must be WxH"),
        ("--size=5x", "--size must be WxH"),
        ("--size=5x5x5", "--size must be WxH"),
        ("--size=-5x5", "--size must be WxH"),
        ("--size=18446744073709551621x5", "--size must be WxH"),
        ("--density=101", "--density must be"),
        ("--density=-1", "--density must be"),
        ("--density=.", "--density must be"),
        ("--density=99999999999999999999.5", "--density must be"),
        ("--rule=B9/S", "--rule 'B9/S' is no B/S rule"),
        ("--rule=B3/S23:T30,20+", "has no grid"),
        ("gilder", "'gilder' is neither a built-in pattern (see --list) nor a readable file"),
        ("glider acorn", "'acorn' is a second"),
    ];
    for (line, cause) in cases {
        let message = LIFE.try_run(&format!("{line} --print"), "").expect_err(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
}
