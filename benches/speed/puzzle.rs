//! `puzzle --solve` on Korf's 100 positions, tables included, against the same method in Rust, and
//! `--short` against `--quick`.

use std::path::Path;
use std::{env, fs, io};

use crate::Result;
use crate::job::race;
use crate::native_puzzle::{Board, Shape, Solver};
use crate::report::{self, time};
use crate::setup::{AUTO, INTERPRETER, JIT, Setup};

pub const ROLE: &str = "--solve-boards";

const FIFTEEN: Shape = Shape::flat(4, 4);
/// Each run takes long enough to be steady.
const MOST_ROUNDS: usize = 2;
/// `--short` and `--quick` solve this many deals of each shape.
const DEALS: usize = 10;

/// Does what `mass run puzzle --solve --board -` does.
pub fn solve_in_rust() -> Result {
    let mut solver = Solver::new(FIFTEEN);
    for line in io::stdin().lines() {
        println!("{}", solver.solve(&Board::parse(FIFTEEN, &line?)));
    }
    Ok(())
}

/// Replays a solution a line on `boards`, and returns their lengths.
fn lengths(shape: Shape, boards: &str, solutions: &str) -> Result<Vec<usize>> {
    if solutions.lines().count() != boards.lines().count() {
        return Err("there is not one solution for each board".into());
    }
    let length = |(board, keys): (&str, &str)| match Board::parse(shape, board).after(keys.chars())
    {
        Some(end) if end.is_solved() => Ok(keys.len()),
        _ => Err(format!("'{keys}' does not solve {board}").into()),
    };
    boards.lines().zip(solutions.lines()).map(length).collect()
}

pub fn measure(setup: &Setup) -> Result {
    measure_short(setup)?;
    measure_korf(setup)
}

fn measure_short(setup: &Setup) -> Result {
    report::heading("Short solutions");
    report::table(&[
        &format!("mean of {DEALS} deals"),
        "`--quick`, moves",
        "`--short`, moves",
        "short / quick",
        "`--short`, time",
    ]);
    for (sizes, shape) in [("4x4", [4, 1, 4]), ("5x5", [5, 1, 5]), ("3x3x3", [3, 3, 3])] {
        let shape = Shape(shape);
        let boards: String =
            (1..=DEALS).map(|seed| deal(setup, sizes, seed)).collect::<Result<_>>()?;
        let input = setup.file("deals", &boards)?;
        let job = |flag| {
            setup.mass(AUTO, &["puzzle", sizes, "--solve", flag, "--board", "-"]).with_input(&input)
        };
        let mean_moves = |flag| -> Result<f64> {
            let total: usize = lengths(shape, &boards, &job(flag).output()?)?.iter().sum();
            Ok(total as f64 / DEALS as f64)
        };
        let quick = mean_moves("--quick")?;
        let short = mean_moves("--short")?;
        let [seconds] = race(setup.rounds.min(MOST_ROUNDS), [job("--short")])?;
        let figures = [
            format!("{quick:.1}"),
            format!("{short:.1}"),
            report::figure(short / quick),
            time(seconds / DEALS as f64),
        ];
        report::row(sizes, &figures);
    }
    Ok(())
}

/// The board that a seed deals, as one line.
fn deal(setup: &Setup, sizes: &str, seed: usize) -> Result<String> {
    let game = setup.mass(AUTO, &["puzzle", sizes, "--seed", &seed.to_string()]).output()?;
    let rows = game.lines().filter(|line| !line.contains(char::is_alphabetic));
    Ok(rows.collect::<Vec<_>>().join(" ") + "\n")
}

fn measure_korf(setup: &Setup) -> Result {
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
        let reader = move |solutions: &str| {
            let lengths = lengths(FIFTEEN, &boards, solutions)?;
            Ok(lengths.iter().map(|length| length.to_string() + "\n").collect())
        };
        job.with_input(&input).with_reader(reader).expecting(&shortest)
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
