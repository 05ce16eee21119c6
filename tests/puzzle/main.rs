//! `mass run puzzle`, checked against the same game in plain Rust.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../native/puzzle/mod.rs"]
mod native;

mod deals;
mod errors;
mod goals;
mod modules;
mod notation;
mod play;
mod quick;
mod released;
#[cfg(unix)]
mod screen;
mod short;
mod shortest;
mod typed;

use common::{Run, mass_with_input};
use native::{Board, KEYS, Shape};

/// No 3x3 board needs more than this one's 31 moves.
const HARDEST_EIGHT: &str = "8,6,7,2,5,4,3,0,1";

/// Runs the puzzle with the words of `arguments`.
fn puzzle(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let words: Vec<_> = ["run", "puzzle"].into_iter().chain(arguments.split_whitespace()).collect();
    mass_with_input(&words, input)
}

/// The output of a run that must succeed, and be the same on both engines.
#[track_caller]
fn on_both_engines(arguments: &str, input: &str) -> String {
    let run = |engine| puzzle(&format!("--engine {engine} {arguments}"), input).success();
    let output = run("interpreter");
    assert!(output == run("jit"), "the engines disagree on {arguments}");
    output
}

fn sizes(Shape([width, length, height]): Shape) -> String {
    format!("{width} {length} {height}")
}

fn as_lines(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

/// Solves all the boards in one run, and replays every solution.
#[track_caller]
fn solve_all(boards: &[Board], flags: &str) -> Vec<String> {
    solve_and_replay(&Board::goal(boards[0].shape), boards, flags)
}

/// The same for another goal.
#[track_caller]
fn solve_all_to(goal: &Board, boards: &[Board], flags: &str) -> Vec<String> {
    solve_and_replay(goal, boards, &format!("--goal {goal} {flags}"))
}

#[track_caller]
fn solve_and_replay(goal: &Board, boards: &[Board], flags: &str) -> Vec<String> {
    let arguments = format!("{} --solve --board - {flags}", sizes(goal.shape));
    let output = on_both_engines(&arguments, &as_lines(boards));
    let solutions: Vec<_> = output.lines().map(String::from).collect();
    assert_eq!(solutions.len(), boards.len());
    for (board, keys) in boards.iter().zip(&solutions) {
        let is_solution = board.after(keys.chars()).is_some_and(|end| end == *goal);
        assert!(is_solution, "{keys} does not solve {board} on {:?}", board.shape);
    }
    solutions
}

/// Every board within `limit` moves of the goal, with its distance, nearest first.
fn boards_within(shape: Shape, limit: usize) -> Vec<(Board, usize)> {
    let mut boards: Vec<_> = native::distances(shape, limit).into_iter().collect();
    boards.sort_by(|p, q| (p.1, &p.0.tiles).cmp(&(q.1, &q.0.tiles)));
    boards
}

/// All of `items` if they are few, or else about `count` of them, the last included.
fn sample<T>(items: Vec<T>, count: usize) -> Vec<T> {
    let step = items.len().div_ceil(count);
    items.into_iter().rev().step_by(step).collect()
}

/// The usual goal after a random walk of the hole, the same for one seed.
fn scrambled(shape: Shape, steps: usize, seed: u64) -> Board {
    walked(&Board::goal(shape), steps, seed)
}

/// The same from any board.
fn walked(start: &Board, steps: usize, seed: u64) -> Board {
    let shape = start.shape;
    let (mut board, mut hole, mut state) = (start.clone(), start.hole(), seed);
    for _ in 0..steps {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if let Some(next) = shape.step(hole, KEYS[(state >> 33) as usize % KEYS.len()]) {
            board.tiles.swap(hole, next);
            hole = next;
        }
    }
    board
}

/// The boards that a game on a pipe printed, in order.
fn printed_boards(shape: Shape, output: &str) -> Vec<Board> {
    let rows = output.lines().filter(|line| !line.contains(char::is_alphabetic));
    let tiles: Vec<_> = rows.flat_map(str::split_whitespace).collect();
    tiles.chunks(shape.cells()).map(|tiles| Board::parse(shape, &tiles.join(" "))).collect()
}

#[test]
fn the_program_has_no_warnings() {
    assert_eq!(common::mass(&["check", "puzzle"]).success(), "");
}
