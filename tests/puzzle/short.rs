//! `--solve --short`, and the hints that come from the same solver.

use crate::native::{Board, Shape};
use crate::{as_lines, boards_within, printed_boards, puzzle, sample, sizes, solve_all};

/// The first `count` deals of a game.
fn deals(shape: Shape, count: usize) -> Vec<Board> {
    let game = puzzle(&format!("{} --seed 1", sizes(shape)), "d".repeat(count - 1)).success();
    printed_boards(shape, &game)
}

/// The length of each board's solution, which is replayed. The default engine alone keeps it quick.
#[track_caller]
fn lengths(boards: &[Board], flag: &str) -> Vec<usize> {
    let arguments = format!("{} --solve --board - {flag}", sizes(boards[0].shape));
    let output = puzzle(&arguments, as_lines(boards)).success();
    assert_eq!(output.lines().count(), boards.len());
    for (board, keys) in boards.iter().zip(output.lines()) {
        assert!(board.after(keys.chars()).is_some_and(|end| end.is_solved()), "{board}: {keys}");
    }
    output.lines().map(str::len).collect()
}

#[test]
fn ten_deals_take_at_most_six_tenths_of_the_quick_moves() {
    for shape in [[4, 1, 4], [5, 1, 5], [3, 3, 3]].map(Shape) {
        let boards = deals(shape, 10);
        let [short, quick] =
            ["--short", "--quick"].map(|flag| lengths(&boards, flag).iter().sum::<usize>());
        assert!(10 * short <= 6 * quick, "{shape:?}: {short} against {quick}");
    }
}

#[test]
fn narrow_and_large_boards_take_no_more_than_the_quick_moves() {
    for shape in [[2, 1, 10], [2, 2, 7], [10, 1, 10], [10, 10, 10]].map(Shape) {
        let boards = deals(shape, 1);
        assert!(lengths(&boards, "--short") <= lengths(&boards, "--quick"), "{shape:?}");
    }
}

#[test]
fn an_easy_board_gets_a_shortest_solution() {
    for (shape, limit) in [([1, 1, 1], 0), ([1, 5, 1], 4), ([3, 1, 2], 21), ([5, 1, 5], 10)] {
        let (boards, distances): (Vec<_>, Vec<_>) =
            sample(boards_within(Shape(shape), limit), 100).into_iter().unzip();
        let found: Vec<_> = solve_all(&boards, "--short").iter().map(String::len).collect();
        assert_eq!(found, distances);
    }
}

#[test]
fn a_solution_does_not_depend_on_the_boards_before_it() {
    let board = &deals(Shape::flat(4, 4), 1)[0];
    let output = puzzle("--solve --short --board -", format!("{board}\n{board}\n")).success();
    let (first, second) = output.trim_end().split_once('\n').unwrap();
    assert_eq!(first, second);
}

#[test]
fn hints_and_s_take_at_most_six_tenths_of_the_quick_moves() {
    for shape in [[4, 1, 4], [5, 1, 5], [3, 3, 3]].map(Shape) {
        let boards = deals(shape, 3);
        let quick: usize = lengths(&boards, "--quick").iter().sum();
        for keys in ["s".into(), "h".repeat(1000)] {
            let moves_to_win = |board: &Board| -> usize {
                let game = puzzle(&format!("{} --board {board}", sizes(shape)), &keys).success();
                let before_win = game.strip_suffix("\nYou win!\n").unwrap();
                before_win.rsplit_once(' ').unwrap().1.parse().unwrap()
            };
            let moves: usize = boards.iter().map(moves_to_win).sum();
            assert!(10 * moves <= 6 * quick, "{shape:?}: {moves} against {quick}");
        }
    }
}
