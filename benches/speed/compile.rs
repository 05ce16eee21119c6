//! How compiling grows with the program, measured on programs that run all their code once.

use crate::Result;
use crate::footprint::peak_megabytes;
use crate::job::{Job, race};
use crate::report::{self, figure, ratio, time};
use crate::setup::{INTERPRETER, JIT, Setup};

/// How a program's steps are arranged.
#[derive(Clone, Copy)]
enum Shape {
    /// A state for each step.
    ManyStates,
    /// All steps in one state.
    OneState,
}

const SHAPES: [(&str, Shape); 2] =
    [("many states", Shape::ManyStates), ("one long state", Shape::OneState)];

/// A generated program in a file.
struct Sample {
    path: String,
    bytes: usize,
    checksum: i64,
}

impl Sample {
    /// Each step has a local, a branch, a loop and an array. It starts from the seed, so none of it
    /// can be folded away.
    fn new(setup: &Setup, shape: Shape, steps: i64) -> Result<Self> {
        let step = |n| {
            format!(
                "let x = total * 31 + {n}; \
                if (x & 4) {{ total = x ^ table[x & 63]; }} else {{ table[x & 63] += x; }} \
                while (total > 999_999) {{ total >>= 3; }}"
            )
        };
        let (body, states): (String, String) = match shape {
            Shape::ManyStates => (
                format!("for (n, 0, {steps}) {{ f(2 + n); }}"),
                (0..steps).map(|n| format!("do {} {{ {} }}\n", 2 + n, step(n))).collect(),
            ),
            Shape::OneState => ((0..steps).map(|n| step(n) + "\n").collect(), String::new()),
        };
        let first = format!(r#"do 1 {{ total = seed(); {body} print("%d\n", total); }}"#);
        let source = format!("cell total, table[64];\n{first}\n{states}");
        let path = setup.file(&format!("compile-{}-{steps}.mass", shape as u8), &source)?;
        Ok(Self { path, bytes: source.len(), checksum: checksum(steps) })
    }

    fn job(&self, setup: &Setup, engine: &str) -> Job {
        setup.mass(engine, &["--seed", "1", &self.path]).expecting(self.checksum)
    }
}

/// What the steps compute from seed 1.
fn checksum(steps: i64) -> i64 {
    let (mut total, mut table) = (1, [0; 64]);
    for n in 0..steps {
        let x: i64 = total * 31 + n;
        let slot = &mut table[x as usize & 63];
        if x & 4 != 0 {
            total = x ^ *slot;
        } else {
            *slot += x;
        }
        while total > 999_999 {
            total >>= 3;
        }
    }
    total
}

pub fn measure_bytecode(setup: &Setup) -> Result {
    report::heading("Compiling to bytecode");
    report::table(&["program", "source, kB", "start to exit", "peak memory, MB"]);
    let mut growths = Vec::new();
    for (name, shape) in SHAPES {
        let samples = [Sample::new(setup, shape, 1_000)?, Sample::new(setup, shape, 10_000)?];
        let jobs = samples.each_ref().map(|sample| sample.job(setup, INTERPRETER));
        let peaks = [peak_megabytes(setup, &jobs[0])?, peak_megabytes(setup, &jobs[1])?];
        let times = race(setup.rounds, jobs)?;
        for ((sample, seconds), peak) in samples.iter().zip(times).zip(peaks) {
            report::row(name, &[(sample.bytes / 1000).to_string(), time(seconds), figure(peak)]);
        }
        growths.push((name, times[1] / times[0], ratio(peaks[1], peaks[0])));
    }
    report::summary();
    for (name, time, memory) in growths {
        report::result(format!("time at ten times the source, {name}"), time);
        report::result(format!("memory at ten times the source, {name}"), memory);
    }
    Ok(())
}

pub fn measure_native_code(setup: &Setup) -> Result {
    report::heading("Compiling to native code");
    report::table(&["program", "instructions", "interpreter", "JIT", "extra ms per 1,000"]);
    let mut results = Vec::new();
    for (name, shape) in SHAPES {
        // The extra seconds that the JIT takes, and those as milliseconds for 1,000 instructions.
        let extra = |steps| -> Result<(f64, f64)> {
            let sample = Sample::new(setup, shape, steps)?;
            let count = instructions(setup, &sample.path)?;
            let jobs = [INTERPRETER, JIT].map(|engine| sample.job(setup, engine));
            let [interpreter, jit] = race(setup.rounds, jobs)?;
            let rate = (jit - interpreter) * 1e6 / count as f64;
            report::row(name, &[count.to_string(), time(interpreter), time(jit), figure(rate)]);
            Ok((jit - interpreter, rate))
        };
        let ((small, rate), (large, _)) = (extra(100)?, extra(1_000)?);
        // With no extra time there is no native code, and nothing to report.
        let compiled = small > 0.0 && large > 0.0;
        results.push((name, compiled.then_some(rate), compiled.then_some(large / small)));
    }
    report::summary();
    for (name, rate, growth) in results {
        report::result(format!("ms per 1,000 instructions, {name}"), rate);
        report::result(format!("time at ten times the size, {name}"), growth);
    }
    Ok(())
}

/// The number of instructions that `mass disasm` lists.
fn instructions(setup: &Setup, path: &str) -> Result<usize> {
    let listing = setup.command(&["disasm", path]).output()?;
    let is_instruction = |line: &&str| line.trim_start().starts_with(|c: char| c.is_ascii_digit());
    match listing.lines().filter(is_instruction).count() {
        0 => Err("`mass disasm` listed no instructions".into()),
        count => Ok(count),
    }
}
