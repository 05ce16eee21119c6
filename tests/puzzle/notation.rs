//! `--moves`: the ways to write a solution.

use crate::native::{Board, Shape};
use crate::{HARDEST_EIGHT, puzzle};

fn solution(board: &str, style: &str) -> String {
    puzzle(&format!("--solve --board {board} --moves {style}"), "").success().trim_end().into()
}

#[test]
fn all_four_styles_write_the_same_moves() {
    let keys = solution(HARDEST_EIGHT, "keys");
    let spelled = |letters: &str| -> String {
        keys.chars().map(|key| letters.as_bytes()["ikjl".find(key).unwrap()] as char).collect()
    };
    assert_eq!(solution(HARDEST_EIGHT, "hole"), spelled("UDLR"));
    assert_eq!(solution(HARDEST_EIGHT, "tile"), spelled("DURL"));

    let mut board = Board::parse(Shape::flat(3, 3), HARDEST_EIGHT);
    let mut tiles = Vec::new();
    for key in keys.chars() {
        let hole = board.hole();
        board = board.after([key]).unwrap();
        tiles.push(board.tiles[hole].to_string());
    }
    assert_eq!(solution(HARDEST_EIGHT, "numbers"), tiles.join(" "));
}

#[test]
fn layers_are_in_front_and_at_the_back() {
    let cube = "0,2/3,4//1,5/7,6";
    assert_eq!(solution(cube, "keys"), "kln");
    assert_eq!(solution(cube, "hole"), "BRD");
    assert_eq!(solution(cube, "tile"), "FLU");
}

#[test]
fn the_style_holds_for_each_board_and_for_the_game() {
    let lines = puzzle("--solve --board - --moves numbers", "0 1 3 2\n1 2 3 0\n1 2 0 3").success();
    assert_eq!(lines, "1 2\n\n3\n");
    let game = puzzle("--board 123406758 --moves numbers", "s").success();
    assert!(game.contains("Solution: 5 8\n"), "{game}");
}
