//! `puzzle --solve` on Korf's 100 positions, tables included, against the same method in Rust.

use std::path::Path;
use std::{env, fs, io};

use crate::Result;
use crate::job::race;
use crate::native_puzzle::{Board, Shape, Solver};
use crate::report::{self, time};
use crate::setup::{INTERPRETER, JIT, Setup};

pub const ROLE: &str = "--solve-boards";

const FIFTEEN: Shape = Shape::flat(4, 4);
/// Each run takes long enough to be steady.
const MOST_ROUNDS: usize = 2;

/// Does what `mass run puzzle --solve --board -` does.
pub fn solve_in_rust() -> Result {
    let mut solver = Solver::new(FIFTEEN);
    for line in io::stdin().lines() {
        println!("{}", solver.solve(&Board::parse(FIFTEEN, &line?)));
    }
    Ok(())
}

/// Replays a solution a line on `boards`, and returns their lengths.
fn lengths(boards: &str, solutions: &str) -> Result<String> {
    let length =
        |(board, keys): (&str, &str)| match Board::parse(FIFTEEN, board).after(keys.chars()) {
            Some(end) if end.is_solved() => Ok(format!("{}\n", keys.len())),
            _ => Err(format!("'{keys}' does not solve {board}").into()),
        };
    boards.lines().zip(solutions.lines()).map(length).collect()
}

pub fn measure(setup: &Setup) -> Result {
    report::heading("Korf's 100 positions");
    let Some(corpus) = env::var_os("MASS_CORPUS") else {
        println!("\nSkipped: set `MASS_CORPUS` to the folder of `korf100.tsv`.");
        return Ok(());
    };
    let path = Path::new(&corpus).join("korf100.tsv");
    let table = fs::read_to_string(&path).map_err(|it| format!("{}: {it}", path.display()))?;
    let column = |index| -> String {
        let rows = table.lines().filter(|line| !line.starts_with('#'));
        rows.filter_map(|row| row.split('\t').nth(index)).flat_map(|cell| [cell, "\n"]).collect()
    };
    let (boards, shortest) = (column(1), column(2));
    let input = setup.file("boards", &boards)?;

    let solve = ["puzzle", "--solve", "--board", "-"];
    let jobs = [setup.mass(INTERPRETER, &solve), setup.mass(JIT, &solve), setup.itself(&[ROLE])];
    let jobs = jobs.map(|job| {
        let boards = boards.clone();
        job.with_input(&input).with_reader(move |it| lengths(&boards, it)).expecting(&shortest)
    });
    let rounds = setup.rounds.min(MOST_ROUNDS);
    let times @ [_, jit, rust] = race(rounds, jobs)?;
    report::table(&["time", "interpreter", "JIT", "Rust"]);
    report::row(format!("tables and search, the best of {rounds}"), &times.map(time));
    report::summary();
    report::result("JIT / Rust", jit / rust);
    report::result("JIT, seconds", jit);
    Ok(())
}
