//! What it costs to take the model literally: the tiny engine against the interpreter.
//!
//! Each call on the tiny engine passes the guards of all the states before its own, so the cost
//! depends on the size of the program. This measures a large one, `life`.

use crate::Result;
use crate::job::race;
use crate::report::{self, figure, time};
use crate::setup::{INTERPRETER, Setup, TINY};

/// A glider, which keeps its five cells and costs the same in every generation.
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23:T32,32\nbo$2bo$3o!\n";
const POPULATION: u32 = 5;

/// The tiny engine is so much slower that it gets fewer generations.
const TINY_GENERATIONS: u32 = 1_280;
const INTERPRETER_GENERATIONS: u32 = 128_000;

pub fn measure(setup: &Setup) -> Result {
    let pattern = setup.file("glider.rle", GLIDER)?;
    let seconds_per_generation = |engine, generations: u32| -> Result<f64> {
        let job = |generations: u32| {
            let count = generations.to_string();
            let arguments = ["life", &pattern, "--generations", &count, "--population"];
            setup.mass(engine, &arguments).expecting(POPULATION)
        };
        // A run of no generations pays for compiling and for reading, which is subtracted.
        let [whole, start] = race(setup.rounds, [job(generations), job(0)])?;
        Ok((whole - start) / f64::from(generations))
    };
    let tiny = seconds_per_generation(TINY, TINY_GENERATIONS)?;
    let interpreter = seconds_per_generation(INTERPRETER, INTERPRETER_GENERATIONS)?;

    report::heading("The tiny engine");
    report::table(&["time", "tiny", "interpreter", "tiny / interpreter"]);
    report::row(
        "`life`, a glider on 32x32, for each 1,000 generations",
        &[time(tiny * 1e3), time(interpreter * 1e3), figure(tiny / interpreter)],
    );
    Ok(())
}
