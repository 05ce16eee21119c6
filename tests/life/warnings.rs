//! An answer that a default or a file's place may have changed is never given in silence.

use pretty_assertions::assert_eq;

use crate::native::{Board, Edges, Rule};
use crate::support::{LIFE, WHITNEY};

fn warnings(line: &str, input: &str) -> String {
    LIFE.run_with_warnings(line, input).1
}

/// The first generation in which one of the outermost cells differs from empty space.
fn generation_at_edge(first: Board, rule: Rule) -> usize {
    let mut board = first;
    let mut space = Board::from_fn(3, 3, |_, _| false);
    for generation in 0..1000 {
        let is_outermost = |x, y| x % (board.width - 1) == 0 || y % (board.height - 1) == 0;
        let edge = Board::from_fn(board.width, board.height, |x, y| {
            is_outermost(x, y) && board.get(x, y) != space.get(0, 0)
        });
        if edge.population() > 0 {
            return generation;
        }
        board = board.step(rule, Edges::Torus);
        space = space.step(rule, Edges::Torus);
    }
    panic!("the pattern never reaches the edge")
}

#[test]
fn the_default_torus_warns_once_when_the_pattern_reaches_its_edge() {
    let conway = Rule::conway;
    let cases = [
        ("OOO\nO..\n.O.\n", conway()),
        (".O.\n..O\nOOO\n", conway()),
        (".O..O\nO....\nO...O\nOOOO.\n", conway()),
        ("O..O.\n....O\nO...O\n.OOOO\n", conway()),
        ("O\n", Rule::new(&[0, 1], &[8])),
    ];
    for (pattern, rule) in cases {
        let reached = generation_at_edge(Board::parse(pattern).centred(80, 24), rule);
        let line = |generations| format!("- --rule={rule} --generations={generations}");
        assert_eq!(warnings(&format!("{} --population", line(reached)), pattern), "");
        for result in ["--population", ""] {
            let text = warnings(&format!("{} {result}", line(reached + 9)), pattern);
            assert_eq!(text.lines().count(), 1, "{text}");
            assert!(text.contains(&format!("at generation {reached} ")), "{reached}: {text}");
            assert!(text.contains("--edges none"), "{text}");
        }
    }
}

#[test]
fn a_grid_that_was_chosen_wraps_without_a_word() {
    let cases = [
        ("glider --size=20", ""),
        ("glider --edges=torus", ""),
        ("glider --rule=B3/S23:T20", ""),
        ("-", "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!"),
        ("", ""),
    ];
    for (line, input) in cases {
        assert_eq!(warnings(&format!("{line} --generations=99 --population"), input), "", "{line}");
    }
}

#[test]
fn the_default_window_warns_of_cells_outside_it() {
    let line = "glider --edges=none --print --generations";
    assert_eq!(warnings(&format!("{line}=44"), ""), "");
    assert!(warnings(&format!("{line}=45"), "").contains("outside the 80x24 window"));
    assert_eq!(warnings(&format!("{line}=45 --size=80x24"), ""), "");
}

#[test]
fn b0_on_a_board_warns_of_complements() {
    let file = "x = 3, y = 1, rule = B03/S23\n3o!";
    let cases = [
        ("- --population", file, Some("reading")),
        ("- --population --edges=none --rle", file, None),
        ("- --population --rule=B3/S23", file, None),
        ("- --population --rule=B03/S23", "OOO", None),
        ("glider --rule=B03/S23 --population", "", None),
        ("glider --rule=B03/S23 --rle", "", Some("writing")),
        ("glider --rule=B03/S23 --size=9 --macrocell", "", Some("writing")),
    ];
    for (line, input, doing) in cases {
        let text = warnings(line, input);
        assert_eq!(text.split(' ').nth(1), doing, "{line}: {text}");
        assert_eq!(text.contains("Golly stores such patterns as complements"), doing.is_some());
    }
    assert!(WHITNEY.run_with_warnings("- --print", file).1.contains("complements"));
}

#[test]
fn cells_keep_their_place_between_the_dead_edges_of_a_file() {
    let glider = "glider --size=20x20 --edges=dead";
    let saved = LIFE.run(&format!("{glider} --generations=21 --rle"), "");
    let unbroken = LIFE.board(&format!("{glider} --generations=51"), "");
    assert_eq!(unbroken.population(), 4);
    for flags in ["", "--size=20x20 --edges=dead"] {
        assert_eq!(LIFE.board(&format!("- --generations=30 {flags}"), &saved), unbroken);
        assert_eq!(WHITNEY.board(&format!("- --generations=30 {flags}"), &saved), unbroken);
    }
}

#[test]
fn on_any_other_grid_they_are_centred() {
    let cases = [
        (":P20,20", "--size=21x20"),
        (":P20,20", "--edges=torus"),
        (":T20,20", ""),
        ("", "--size=20x20 --edges=dead"),
        ("", "--rule=B3/S23:P20,20"),
    ];
    for (grid, flags) in cases {
        let file = format!("x = 20, y = 20, rule = B3/S23{grid}\nbo$2bo$3o!");
        let board = LIFE.board(&format!("- {flags}"), file);
        assert_eq!(board, board.centred(board.width, board.height), "{grid} {flags}");
    }
}

#[test]
fn a_place_outside_the_grid_loses_no_cell() {
    let file = "#CXRLE Pos=9,0\nx = 3, y = 1, rule = B3/S23:P5,1\n3o!";
    let (board, text) = LIFE.run_with_warnings("- --print", file);
    assert_eq!(board, ".OOO.\n");
    assert!(text.contains("outside its own grid"), "{text}");
}
