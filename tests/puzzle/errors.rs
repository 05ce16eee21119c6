//! What the puzzle refuses, and the stray bytes that it does not.

use crate::common::mass;
use crate::native::{self, Board, Shape};
use crate::{puzzle, sizes};

#[track_caller]
fn refuses(arguments: &str, cause: &str) {
    let run = puzzle(arguments, "");
    assert_eq!(run.stdout, "");
    let message = run.failure(1);
    assert!(message.contains(cause), "{arguments}: {message}");
}

#[test]
fn bad_sizes() {
    refuses("11", "the size must be a number from 1 to 10, not '11'");
    refuses("3x", "not '3x'");
    refuses("3x12", "H must be a number from 1 to 10, not '12'");
    refuses("2x2x2x2", "or three (W L H), not 4");
    refuses("2 2 2 2", "two sizes");
    refuses("0 4", "W must be a number from 1 to 10, not '0'");
    refuses("4 11 4", "L must be a number from 1 to 10, not '11'");
    refuses("4 four", "H must be a number from 1 to 10, not 'four'");
}

#[test]
fn tiles_among_the_sizes_are_pointed_to_their_flag() {
    let advice = "a board goes after --board, in quotes if it has spaces";
    refuses("--solve --board 1 2 3 4 _ 6 7 5 8", advice);
    refuses("--solve --board 123 406 758", advice);
    refuses("--solve 1,2,3,4,0,6,7,5,8", advice);
    assert!(!puzzle("3x12", "").failure(1).contains(advice));
}

#[test]
fn flags_that_do_not_go_together() {
    refuses("--quick", "--solve");
    refuses("--short", "--solve");
    refuses("--solve --short --quick", "not both");
}

#[test]
fn bad_boards() {
    refuses("3 3 --board 1,2,3,0", "takes 9 numbers, with 0 for the hole, not 4");
    refuses("--board 1,2,0", "3 tiles make no square");
    refuses("--board=", "wrong count");
    refuses(&format!("10 10 10 --board {}", "1,".repeat(1001)), "not 1001");
    refuses("--board 1,2,2,0", "tile 2 is repeated");
    refuses("--board 1,0,2,0", "tile 0 is repeated");
    refuses("--board 1,2,4,0", "tile 4 is out of range");
    refuses("--board 1,2,x3,0", "'x3' is not the number of a tile");
    refuses("--board 1,2,-3,0", "'-3' is not");
    refuses("--board 1,2,18446744073709551619,0", "'18446744073709551619' is not");
    refuses("--board - --solve", "no board");
}

#[test]
fn unsolvable_boards() {
    refuses("--board 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0", "unsolvable");
    refuses("2 2 2 --board 2,1,3,4,5,6,7,0 --solve", "unsolvable");
    refuses("3 3 --board 2,1,3,4,5,6,7,8,0 --solve --quick", "unsolvable");
    // The parity of this one is right.
    refuses("4 1 --board 2,3,1,0", "unsolvable: tiles on a line cannot pass each other");
}

#[test]
fn exactly_the_boards_that_moves_can_reach_are_accepted() {
    for shape in [[2, 1, 2], [1, 4, 1]].map(Shape) {
        let solvable = native::distances(shape, usize::MAX);
        let all = (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
        for tiles in all.filter(|tiles| (0..4).all(|tile| tiles.contains(&tile))) {
            let board = Board { shape, tiles: tiles.into() };
            let status = puzzle(&format!("{} --board {board}", sizes(shape)), "").status;
            assert_eq!(status, i32::from(!solvable.contains_key(&board)), "{board}");
        }
    }
}

#[test]
fn a_bad_line_is_named_and_earlier_solutions_are_kept() {
    let input = format!("1,2,0,3\n{}1,1,0,3\n1,0,3,2\n", "\n".repeat(10));
    let run = puzzle("2 2 --solve --board -", input);
    assert_eq!(run.stdout, "l\n");
    assert!(run.failure(1).contains("line 12: tile 1 is repeated"));
}

#[test]
fn control_characters_are_not_quoted() {
    let message = puzzle("--solve --board -", b"1,\x1bc\0\xff,0,3").failure(1);
    assert!(message.contains("'?c??' is not"), "{message}");
}

#[test]
fn spaces_work_as_commas() {
    for board in ["1 2 0 3", " 1, 2,\t0 ,3, ", "1 2\n0 03"] {
        assert_eq!(mass(&["run", "puzzle", "--solve", "--board", board]).success(), "l\n");
    }
    let lines = "1 2 0 3\r\n\r\n1,2,3,0\n1\t0\t3\t2";
    assert_eq!(puzzle("--solve --board -", lines).success(), "l\n\nk\n");
}

#[test]
fn input_without_an_end_is_refused_before_it() {
    let no_board = "1 MiB went by";
    let cases = [("\0", "?...' is not"), ("0", "0...' is not"), ("1 ", no_board), ("\n", no_board)];
    for (repeated, cause) in cases {
        let message = puzzle("--solve --board -", repeated.repeat(2 << 20)).failure(1);
        assert!(message.contains(cause), "{repeated:?}: {message}");
    }
}

#[test]
fn a_byte_order_mark_is_skipped() {
    assert_eq!(puzzle("--solve --board -", "\u{feff}1 2 0 3\n").success(), "l\n");
    assert!(puzzle("--solve --board -", b"\xef1 2 0 3\n").failure(1).contains("not the number"));
}
