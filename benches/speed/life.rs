//! `life` against Golly's QuickLife. Both read the same file, which names the torus.

use std::fs;

use crate::Result;
use crate::job::race_those_present;
use crate::report::{self, ratio, time};
use crate::setup::{AUTO, INTERPRETER, JIT, Setup};

const SOUP_SIDE: usize = 1024;
const ACORN: &str = "x = 7, y = 3, rule = B3/S23:T4096,4096\nbo$3bo$2o2b3o!\n";

/// Half of all cells alive, as RLE.
fn soup() -> String {
    let mut rle = format!("x = {0}, y = {0}, rule = B3/S23:T{0},{0}\n", SOUP_SIDE);
    let mut noise = 1_u64;
    for y in 1..=SOUP_SIDE {
        let row = [(); SOUP_SIDE].map(|()| {
            noise = noise.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            if noise >> 63 == 1 { 'o' } else { 'b' }
        });
        for (index, run) in row.chunk_by(char::eq).enumerate() {
            if run.len() > 1 {
                rle += &run.len().to_string();
            }
            rle.push(run[0]);
            if index % 32 == 31 {
                rle.push('\n');
            }
        }
        rle += if y < SOUP_SIDE { "$\n" } else { "!\n" };
    }
    rle
}

/// The live cells of an RLE file.
fn population(rle: &str) -> Result<u64> {
    let body: String = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
    let live_runs = body.split_inclusive(['b', 'o', '$']).filter_map(|run| run.strip_suffix('o'));
    live_runs.map(|count| Ok(if count.is_empty() { 1 } else { count.parse()? })).sum()
}

/// The times of the three engines and Golly, which must end with one population.
fn race(setup: &Setup, name: &str, rle: &str, generations: &str) -> Result<[Option<f64>; 4]> {
    let (start, end) = (setup.file("start.rle", rle)?, setup.file("end.rle", "")?);
    let life = ["life", &start, "--generations", generations, "--population"];
    // Golly would count and print the population of every generation, so it saves the last instead.
    let golly = ["-a", "QuickLife", "-m", generations, "-q", "-q", "-o", &end, &start];
    let golly = setup.golly.job(&golly).map(|job| {
        job.with_reader(move |_| Ok(population(&fs::read_to_string(&end)?)?.to_string()))
    });
    let [interpreter, jit, auto] =
        [INTERPRETER, JIT, AUTO].map(|engine| Some(setup.mass(engine, &life)));
    let jobs = [interpreter, jit, auto, golly];
    let times = race_those_present(setup.rounds, jobs)?;
    report::row(name, &times.map(time));
    Ok(times)
}

pub fn measure(setup: &Setup) -> Result {
    report::heading("Life");
    report::table(&["on a torus", "interpreter", "JIT", "auto", "`bgolly -a QuickLife`"]);
    let [soup_interpreter, soup_jit, soup_auto, soup_golly] =
        race(setup, "50% soup, 1024x1024, 1,000 generations", &soup(), "1000")?;
    let [_, acorn_jit, acorn_auto, acorn_golly] =
        race(setup, "acorn, 4096x4096, 5,000 generations", ACORN, "5000")?;
    report::summary();
    report::result("soup, interpreter / Golly", ratio(soup_interpreter, soup_golly));
    report::result("soup, JIT / Golly", ratio(soup_jit, soup_golly));
    report::result("soup, auto / Golly", ratio(soup_auto, soup_golly));
    report::result("acorn, JIT / Golly", ratio(acorn_jit, acorn_golly));
    report::result("acorn, auto / Golly", ratio(acorn_auto, acorn_golly));
    Ok(())
}
