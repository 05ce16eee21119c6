//! Deals: solvable, uniform, never the goal, and repeated by their seeds.

use std::collections::HashMap;

use crate::native::{self, Board, Shape};
use crate::{on_both_engines, printed_boards, puzzle, sizes};

#[test]
fn deals_are_uniform_over_the_solvable_boards_but_the_goal() {
    const EACH: usize = 40;
    for shape in [[2, 1, 1], [1, 1, 7], [2, 1, 2], [3, 2, 1]].map(Shape) {
        let solvable = native::distances(shape, usize::MAX);
        let mut counts: HashMap<_, _> =
            solvable.into_keys().filter(|board| !board.is_solved()).map(|b| (b, 0_usize)).collect();
        let keys = "d".repeat(EACH * counts.len() - 1);
        let output = puzzle(&format!("{} --seed 1", sizes(shape)), keys).success();
        for board in printed_boards(shape, &output) {
            *counts.get_mut(&board).unwrap_or_else(|| panic!("dealt {board}")) += 1;
        }
        assert_eq!(counts.values().sum::<usize>(), EACH * counts.len());

        // Pearson's statistic, against four standard deviations above its mean.
        let squares: usize = counts.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        let (statistic, freedom) = (squares as f64 / EACH as f64, counts.len() as f64 - 1.0);
        assert!(statistic <= freedom + 4.0 * (2.0 * freedom).sqrt(), "{shape:?}: {statistic}");
    }
}

#[test]
fn deals_in_three_dimensions_are_solvable() {
    let shape = Shape([2, 2, 2]);
    let solvable = native::distances(shape, usize::MAX);
    let boards = printed_boards(shape, &puzzle("2 2 2 --seed 1", "d".repeat(499)).success());
    assert_eq!(boards.len(), 500);
    assert!(boards.iter().all(|board| solvable.contains_key(board)));
}

#[test]
fn a_single_cell_is_won_at_once() {
    let output = puzzle("1 1 --seed 5", "").success();
    assert_eq!(output, "Puzzle 1x1   Seed 5\n\n.\n\nMoves 0\nYou win!\n");
}

#[test]
fn the_seed_that_is_shown_repeats_each_deal() {
    let shape = Shape::flat(4, 4);
    let output = on_both_engines("--seed 0xffffffffffffffff", "dd");
    let seeds = output.lines().filter_map(|line| line.strip_prefix("Puzzle 4x4   Seed "));
    let again = |seed| printed_boards(shape, &puzzle(&format!("--seed {seed}"), "").success());
    let repeated: Vec<_> = seeds.flat_map(again).collect();
    assert_eq!(repeated, printed_boards(shape, &output));
    assert!(repeated[0] != repeated[1] && repeated[1] != repeated[2]);
}

#[test]
fn a_seed_deals_the_same_board_in_every_release() {
    let shape = Shape::flat(4, 4);
    let expected = Board::parse(shape, "15 0 9 7  14 1 8 12  4 3 10 5  11 6 2 13");
    assert_eq!(printed_boards(shape, &puzzle("--seed 1", "").success()), [expected]);
}

#[test]
fn the_solver_sees_the_deal_that_the_game_does() {
    for (game, flags) in [("3 3 --seed 9", ""), ("10 10 10 --seed 9", "--quick")] {
        let solver = puzzle(&format!("{game} --solve {flags}"), "");
        assert_eq!(solver.status, 0);
        assert!(puzzle(game, solver.stdout).success().ends_with("You win!\n"));
    }
}

#[test]
fn the_solver_shows_its_deal_and_the_seed_on_standard_error() {
    let shape = Shape::flat(3, 3);
    let run = puzzle("3x3 --solve", "");
    let board = printed_boards(shape, &run.stderr).pop().unwrap();
    assert!(board.after(run.stdout.trim_end().chars()).unwrap().is_solved());

    let seed = run.stderr.lines().next().unwrap().strip_prefix("Puzzle 3x3   Seed ").unwrap();
    assert_eq!(puzzle(&format!("3x3 --solve --seed {seed}"), ""), run);
}
