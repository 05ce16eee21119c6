//! Boards and sizes as people type them.

use crate::common::{Run, mass};
use crate::native::{Board, Shape};
use crate::{printed_boards, puzzle};

/// The board that all of [`SPELLINGS`] mean. Its solution is `kl`.
const PLAIN: &str = "1,2,3,4,0,6,7,5,8";

const SPELLINGS: &[&str] = &[
    "1 2 3 4 _ 6 7 5 8",
    "1 2 3 4 . 6 7 5 8",
    "1 2 3 4 x 6 7 5 8",
    "1 2 3 4 X 6 7 5 8",
    "1 2 3 4 -1 6 7 5 8",
    "1 2 3 4 9 6 7 5 8",
    "1 2 3 4 NULL 6 7 5 8",
    "1 2 3 4 none 6 7 5 8",
    "1,2,3,4,,6,7,5,8",
    "1, 2, 3, 4, , 6, 7, 5, 8",
    "1\t2\t3\n4\t\t6\n7\t5\t8",
    "01 02 03 04 00 06 07 05 08",
    "1 2 3 / 4 0 6 / 7 5 8",
    "1,2,3;4,0,6;7,5,8",
    "1,2,3;4,,6;7,5,8;",
    "1;2;3\n4;;6\n7;5;8",
    "[1, 2, 3, 4, 0, 6, 7, 5, 8]",
    "[[1,2,3],[4,0,6],[7,5,8]]",
    "((1, 2, 3), (4, None, 6), (7, 5, 8))",
    "{{1,2,3},\n {4,0,6},\n {7,5,8}}",
    "[\n  [1, 2, 3],\n  [4, null, 6],\n  [7, 5, 8],\n]",
    "[[1 2 3]\n [4 0 6]\n [7 5 8]]",
    "\"1\",\"2\",\"3\"\n\"4\",\"\",\"6\"\n\"7\",\"5\",\"8\"",
    "| 1 | 2 | 3 |\n| 4 |   | 6 |\n| 7 | 5 | 8 |",
    "123406758",
    "1234_6758",
    "123/406/758",
    "123\n4.6\n758",
    "1 2 3\n4 0 6\n7 5 8",
    "1 2 3\r\n4 9 6\r\n7 5 8\r\n",
    "# two moves\n1 2 3\n# the hole is next\n4 # 6\n7 5 8",
    "1.0,2.0,3.0\n4.0,NaN,6.0\n7.0,5.0,8.0",
    "[[1. 2. 3.]\n [4. 0. 6.]\n [7. 5. 8.]]",
];

/// Runs the puzzle with `board` as one argument, whatever spaces it has.
fn with_board(arguments: &str, board: &str) -> Run {
    let words = ["run", "puzzle", "--board", board].into_iter().chain(arguments.split_whitespace());
    mass(&words.collect::<Vec<_>>())
}

fn title(output: &str) -> &str {
    output.lines().next().unwrap()
}

#[test]
fn every_spelling_gives_the_same_solution() {
    for board in SPELLINGS {
        assert_eq!(with_board("--solve", board).success(), "kl\n", "{board:?}");
        assert_eq!(puzzle("--solve --board -", board).success(), "kl\n", "{board:?}");
    }
}

#[test]
fn the_spellings_may_follow_each_other() {
    let input = format!("{PLAIN}\n{}", SPELLINGS.join("\n"));
    let expected = "kl\n".repeat(1 + SPELLINGS.len());
    assert_eq!(puzzle("--solve --board -", &input).success(), expected);
    assert_eq!(puzzle("3x3 --solve --board -", &input).success(), expected);
}

#[test]
fn rows_give_the_shape() {
    for (board, sizes, keys) in [
        ("1 2 3 4 5 6 7 8\n9 10 11 12 13 14 0 15", "8x2", "l"),
        ("1 2 3 4 5 6 7 8 / 9 10 11 12 13 14 0 15", "8x2", "l"),
        ("1 2\n3 0\n5 4", "2x3", "k"),
        ("1 2 3 0\n5 6 7 4", "4x2", "k"),
        ("[[1,2,0],[4,5,3]]", "3x2", "k"),
        ("1/0/2", "1x3", "k"),
        ("1 2 / 3 0 // 5 6 / 7 4", "2x2x2", "k"),
        ("1 2\n3 0\n\n5 6\n7 4", "2x2x2", "k"),
        ("[[[1,2],[3,4]],[[5,0],[7,6]]]", "2x2x2", "n"),
    ] {
        let game = puzzle("--board -", format!("{board}\n{keys}")).success();
        assert_eq!(title(&game), format!("Puzzle {sizes}"));
        assert!(game.ends_with("Moves 1\nYou win!\n"), "{board:?}: {game}");
        assert_eq!(with_board("--solve", board).success(), format!("{keys}\n"));
    }
}

#[test]
fn a_board_that_the_game_prints_is_read_back() {
    for (sizes, shape) in [("5x3", Shape::flat(5, 3)), ("3x2x4", Shape([3, 2, 4]))] {
        let game = puzzle(&format!("{sizes} --seed 7"), "").success();
        let picture = game.split_once("\n\n").unwrap().1.split_once("Moves").unwrap().0;
        let again = puzzle("--board -", picture).success();
        assert_eq!(title(&again), format!("Puzzle {sizes}"));
        assert_eq!(printed_boards(shape, &again), printed_boards(shape, &game));
    }
}

#[test]
fn lines_that_are_whole_boards_are_not_rows() {
    assert_eq!(puzzle("--solve --board -", "1 2 0 3\n1 0 3 2\n").success(), "l\nk\n");
    assert_eq!(puzzle("3 2 --solve --board -", "1 2 3 4 0 5\n1 2 0 4 5 3").success(), "l\nk\n");
}

#[test]
fn the_rows_above_a_mistake_are_not_solved_as_a_smaller_board() {
    for (board, cause) in [
        ("1 2 3\n4 0 5\n5 8 6\n", "lines 1 to 3: tile 5 is repeated"),
        ("123\n405\n586\n", "lines 1 to 3: tile 5 is repeated"),
        ("1,2,3\r\n4,_,5\r\n_,8,6\r\n", "a board has one hole"),
    ] {
        let run = puzzle("--solve --board -", board);
        assert_eq!(run.stdout, "", "{board:?}");
        let message = run.failure(1);
        assert!(message.contains(cause), "{board:?}: {message}");
    }
    // A second board may write its hole as 6.
    assert_eq!(puzzle("--solve --board -", "1 2 3\n4 0 5\n1 2 6\n4 5 3\n").success(), "l\nk\n");
}

#[test]
fn an_arrow_may_follow_the_last_row() {
    let game = puzzle("--board -", "1 2 3\n4 5 6\n7 0 8\n\x1b[C").success();
    assert!(game.ends_with("Moves 1\nYou win!\n"), "{game}");
}

#[test]
fn a_list_may_be_folded_into_uneven_lines() {
    let game = with_board("", "1 2 3 4 0\n6 7 5 8").success();
    let shape = Shape::flat(3, 3);
    assert_eq!(printed_boards(shape, &game), [Board::parse(shape, PLAIN)]);
}

#[test]
fn sizes_have_several_spellings() {
    for (sizes, shown) in [
        ("3", "3x3"),
        ("3x3", "3x3"),
        ("5X2", "5x2"),
        ("5 x 2", "5x2"),
        ("5×2", "5x2"),
        ("2x3x4", "2x3x4"),
    ] {
        let game = puzzle(&format!("{sizes} --seed 1"), "").success();
        assert_eq!(title(&game), format!("Puzzle {shown}   Seed 1"));
    }
}

#[test]
fn what_could_mean_two_boards_or_none_is_refused() {
    for (sizes, board, cause) in [
        ("", "1 2 3 / 4 0 / 6 7 5 8", "row 2 is not as long as the first"),
        ("", "[[1,2],[0,3]", "a bracket is not closed"),
        ("", "1,2,0,3]", "a bracket is closed that was not opened"),
        ("", "1 2 3 4 6 7 5 8", "one short of a square; write the hole as 0 or _"),
        ("", "1 2 3 4 0 5 7 8", "tile 6 is missing"),
        ("", "1 2 3 4 0 5", "give the sizes, such as 3x2"),
        ("", "1 2 _ 0", "a board has one hole"),
        ("", "1 2 3 4 [] 6 7 5 8", "write the hole as 0 or _"),
        ("", "1 2 3 4 5\n6 7 8   9", "the rows are uneven and have no hole"),
        ("", "#DIV/0!,2,0,3", "'#DIV' is not the number of a tile"),
        ("", "1234 6758", "write the hole as 0 or _"),
        ("2x3", "1 2 3 / 4 0 5", "the rows have 3 tiles, but the board is 2 wide"),
    ] {
        let message = with_board(sizes, board).failure(1);
        assert!(message.contains(cause), "{board}: {message}");
    }
}
