//! `--solve`: against breadth-first search, the native solver and Korf's lengths.

use std::io::{BufRead, BufReader};
use std::{env, fs, path::Path};

use crate::common::{command, mass_with_input};
use crate::native::{Board, Shape, Solver};
use crate::{HARDEST_EIGHT, as_lines, boards_within, puzzle, sample, scrambled, solve_all};

const FIFTEEN: Shape = Shape::flat(4, 4);

fn agrees_with_breadth_first(shape: Shape, limit: usize, count: usize) {
    let (boards, distances): (Vec<_>, Vec<_>) =
        sample(boards_within(shape, limit), count).into_iter().unzip();
    for ((board, keys), distance) in boards.iter().zip(solve_all(&boards, "")).zip(distances) {
        assert_eq!(keys.len(), distance, "{board} on {shape:?}");
    }
}

#[test]
fn lines_and_single_cells() {
    for shape in [[1, 1, 1], [2, 1, 1], [1, 3, 1], [1, 1, 10]] {
        agrees_with_breadth_first(Shape(shape), usize::MAX, 10);
    }
}

#[test]
fn small_flat_boards_in_every_plane() {
    for shape in [[2, 1, 2], [3, 1, 2], [2, 3, 1], [1, 2, 3], [2, 1, 4], [3, 1, 3]] {
        agrees_with_breadth_first(Shape(shape), usize::MAX, 360);
    }
}

#[test]
fn the_smallest_cube() {
    agrees_with_breadth_first(Shape([2, 2, 2]), usize::MAX, 1000);
}

#[test]
fn larger_boards_near_the_goal() {
    for (shape, limit) in [([5, 1, 5], 11), ([3, 2, 2], 10), ([3, 3, 3], 7)] {
        agrees_with_breadth_first(Shape(shape), limit, 200);
    }
    agrees_with_breadth_first(Shape([10, 10, 10]), 3, 3);
}

/// The numbers that `estimates.mass` prints for each board.
fn estimates(boards: &[Board], tiers: usize) -> Vec<Vec<usize>> {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/puzzle/estimates.mass");
    let rest = format!("{} --tiers {tiers}", crate::sizes(boards[0].shape));
    let words: Vec<_> = ["run", program].into_iter().chain(rest.split(' ')).collect();
    let output = mass_with_input(&words, as_lines(boards)).success();
    assert_eq!(output.lines().count(), boards.len());
    output.lines().map(|line| line.split(' ').map(|n| n.parse().unwrap()).collect()).collect()
}

#[test]
fn conflicts_never_overestimate() {
    for (shape, limit) in [([2, 1, 4], usize::MAX), ([2, 2, 2], usize::MAX), ([3, 3, 2], 9)] {
        let (boards, distances): (Vec<_>, Vec<_>) =
            boards_within(Shape(shape), limit).into_iter().unzip();
        for ((board, found), distance) in boards.iter().zip(estimates(&boards, 0)).zip(distances) {
            assert!(found[0] <= distance && found[0] % 2 == distance % 2, "{board}: {found:?}");
        }
    }
}

#[test]
fn a_tile_in_two_conflicts_counts_twice_only_on_a_flat_board() {
    // Each has four tiles that are two steps from home, across the row and column of tile 5 or 14.
    let flat = Board::parse(Shape::flat(3, 3), "1 8 3  6 5 4  7 2 0");
    let mut cube = Board::goal(Shape([3, 3, 3]));
    cube.tiles.swap(12, 14);
    cube.tiles.swap(4, 22);
    assert_eq!(estimates(&[flat], 0), [[8 + 4 + 4]]);
    assert_eq!(estimates(&[cube], 0), [[8 + 4]]);
}

#[test]
fn databases_never_overestimate_and_find_the_shortest() {
    // The last tier is left to Korf's boards: it takes long to build.
    let all = usize::MAX;
    for (shape, limit, tiers) in [
        ([1, 7, 1], all, 1),
        ([2, 1, 2], all, 1),
        ([2, 1, 4], all, 1),
        ([2, 2, 2], all, 2),
        ([3, 3, 1], all, 2),
        ([2, 3, 2], 10, 1),
        ([1, 4, 4], 13, 1),
    ] {
        let (boards, distances): (Vec<_>, Vec<_>) =
            sample(boards_within(Shape(shape), limit), 2000).into_iter().unzip();
        let found = estimates(&boards, tiers);
        for ((board, found), distance) in boards.iter().zip(found).zip(distances) {
            assert!(found[1] <= distance && found[2] == distance, "{board}: {found:?}");
        }
    }
}

#[test]
fn the_native_solver_finds_the_same_keys() {
    for (shape, steps) in [(FIFTEEN, 250), (Shape::flat(3, 4), 500), (Shape([2, 2, 3]), 5000)] {
        let boards: Vec<_> = (0..10).map(|seed| scrambled(shape, steps, seed)).collect();
        let mut solver = Solver::new(shape);
        let expected: Vec<_> = boards.iter().map(|board| solver.solve(board)).collect();
        assert_eq!(solve_all(&boards, ""), expected);
    }
}

#[test]
fn an_easy_board_builds_no_tables() {
    // The smallest tables of this size take several million calls.
    let board = scrambled(FIFTEEN, 150, 1);
    let keys = puzzle(&format!("--solve --board {board} --fuel 500_000"), "").success();
    assert!(keys.len() > 20, "{board} is too easy to show anything");
}

#[test]
fn a_solution_is_one_line_that_wins_the_game() {
    for (game, moves) in [(format!("--board {HARDEST_EIGHT}"), 31), ("1 1 --board 0".into(), 0)] {
        let keys = puzzle(&format!("{game} --solve"), "").success();
        assert_eq!((keys.len(), keys.lines().count()), (moves + 1, 1));
        assert!(puzzle(&game, keys).success().ends_with(&format!("Moves {moves}\nYou win!\n")));
    }
}

#[test]
fn a_long_search_names_the_short_solver_while_it_runs() {
    let transposed = "1,5,9,13,2,6,10,14,3,7,11,15,4,8,12,0".to_string();
    for board in [transposed, scrambled(Shape::flat(6, 6), 10_000, 1).to_string()] {
        // The fuel ends a search that never says anything.
        let words = ["run", "puzzle", "--solve", "--fuel", "5_000_000_000", "--board", &board];
        let mut search = command(&words).spawn().unwrap();
        let note = BufReader::new(search.stderr.take().unwrap()).lines().next();
        let is_running = search.try_wait().unwrap().is_none();
        search.kill().unwrap();
        search.wait().unwrap();
        let note = note.unwrap().unwrap();
        assert!(note.contains("may take very long; --short finds"), "{note}");
        assert!(is_running);
    }
}

/// Korf's positions, turned and renumbered for the hole-last goal, and their shortest lengths.
fn korfs_hundred() -> (Vec<Board>, Vec<usize>) {
    let corpus = env::var("MASS_CORPUS").unwrap();
    let table = fs::read_to_string(Path::new(&corpus).join("korf100.tsv")).unwrap();
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    let (boards, lengths): (Vec<_>, Vec<usize>) = rows
        .map(|row| row.split('\t').collect::<Vec<_>>())
        .map(|fields| (Board::parse(FIFTEEN, fields[1]), fields[2].parse::<usize>().unwrap()))
        .unzip();
    assert_eq!(boards.len(), 100);
    (boards, lengths)
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn korfs_hundred_get_their_lengths_as_he_published_them() {
    let (mut boards, lengths) = korfs_hundred();
    for board in &mut boards {
        board.tiles = board.tiles.iter().rev().map(|tile| (16 - tile) % 16).collect();
    }
    let output = puzzle("--goal hole-first --solve --board -", as_lines(&boards)).success();
    assert_eq!(output.lines().map(str::len).collect::<Vec<_>>(), lengths);
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn korfs_hundred_get_their_lengths() {
    let (boards, lengths) = korfs_hundred();
    let solutions = solve_all(&boards, "");
    assert_eq!(solutions.iter().map(String::len).collect::<Vec<_>>(), lengths);
    let mut solver = Solver::new(FIFTEEN);
    assert_eq!(boards.iter().map(|board| solver.solve(board)).collect::<Vec<_>>(), solutions);
}
