//! The programs of `benches/workloads/`, each one algorithm in MASS, C, Lua and Rust.

#[path = "../workloads/bytecode.rs"]
mod bytecode;
#[path = "../workloads/cells.rs"]
mod cells;
#[path = "../workloads/collatz.rs"]
mod collatz;
#[path = "../workloads/fib.rs"]
mod fib;
#[path = "../workloads/input.rs"]
mod input;
#[path = "../workloads/matrix.rs"]
mod matrix;
#[path = "../workloads/mutual.rs"]
mod mutual;
#[path = "../workloads/output.rs"]
mod output;
#[path = "../workloads/queens.rs"]
mod queens;
#[path = "../workloads/records.rs"]
mod records;
#[path = "../workloads/sieve.rs"]
mod sieve;
#[path = "../workloads/sort.rs"]
mod sort;
#[path = "../workloads/table.rs"]
mod table;
#[path = "../workloads/tree.rs"]
mod tree;

use crate::Result;
use crate::job::{Job, race_those_present};
use crate::report::{self, figure, geometric_mean, ratio, time};
use crate::setup::{AUTO, INTERPRETER, Setup};

pub const ROLE: &str = "--run-workload";

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    rust: fn(),
}

impl Workload {
    /// Its source file in the language that has this extension.
    pub fn path(&self, extension: &str) -> String {
        format!("{}/benches/workloads/{}.{extension}", env!("CARGO_MANIFEST_DIR"), self.name)
    }
}

/// Every workload writes to a file. Only `input` reads, and its text is what `output` writes.
pub struct Files {
    text: String,
    answer: String,
}

impl Files {
    pub fn new(setup: &Setup) -> Result<Self> {
        let text = setup.file("text", &setup.itself(&[ROLE, "output"]).output()?)?;
        Ok(Self { text, answer: setup.file("answer", "")? })
    }

    /// Makes these files the standard input and output of `job`.
    pub fn connect(&self, job: Job) -> Job {
        job.with_input(&self.text).with_output(&self.answer)
    }
}

pub const ALL: [Workload; 14] = [
    Workload { name: "fib", rust: fib::main },
    Workload { name: "sieve", rust: sieve::main },
    Workload { name: "cells", rust: cells::main },
    Workload { name: "collatz", rust: collatz::main },
    Workload { name: "sort", rust: sort::main },
    Workload { name: "queens", rust: queens::main },
    Workload { name: "matrix", rust: matrix::main },
    Workload { name: "bytecode", rust: bytecode::main },
    Workload { name: "table", rust: table::main },
    Workload { name: "mutual", rust: mutual::main },
    Workload { name: "output", rust: output::main },
    Workload { name: "tree", rust: tree::main },
    Workload { name: "input", rust: input::main },
    Workload { name: "records", rust: records::main },
];

/// The ratios of times that are reported.
const COMPARISONS: [&str; 4] =
    ["interpreter / Lua 5.4", "interpreter / `luajit -joff`", "default / LuaJIT", "default / Rust"];

pub fn run_in_rust(name: &str) -> Result {
    (ALL.iter().find(|workload| workload.name == name).ok_or("no such workload")?.rust)();
    Ok(())
}

pub fn measure(setup: &Setup) -> Result {
    measure_some(setup, &ALL)
}

pub fn measure_some(setup: &Setup, workloads: &[Workload]) -> Result {
    report::heading("Workloads");
    report::table(&[
        "time",
        "interpreter",
        "Lua 5.4",
        "`luajit -joff`",
        "default",
        "LuaJIT",
        "Rust",
    ]);
    let files = Files::new(setup)?;
    let mut rows = Vec::new();
    for workload in workloads {
        let name = workload.name;
        let path = |extension| workload.path(extension);
        let jobs = [
            Some(setup.mass(INTERPRETER, &[&path("mass")])),
            setup.lua.job(&[&path("lua")]),
            setup.luajit.job(&["-joff", &path("lua")]),
            Some(setup.mass(AUTO, &[&path("mass")])),
            setup.luajit.job(&[&path("lua")]),
            Some(setup.itself(&[ROLE, name])),
        ];
        let jobs = jobs.map(|job| job.map(|job| files.connect(job)));
        let times = race_those_present(setup.rounds, jobs)?;
        report::row(name, &times.map(time));
        let [interpreter, lua, luajit_off, auto, luajit, rust] = times;
        let pairs = [(interpreter, lua), (interpreter, luajit_off), (auto, luajit), (auto, rust)];
        rows.push(pairs.map(|(ours, theirs)| ratio(ours, theirs)));
    }

    report::table(&[&["ratio"][..], &COMPARISONS].concat());
    for (workload, ratios) in workloads.iter().zip(&rows) {
        report::row(workload.name, &ratios.map(figure));
    }

    let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Option<Vec<_>>>();
    let means = [0, 1, 2, 3].map(|index| column(index).as_deref().map(geometric_mean));
    report::row("**geometric mean**", &means.map(figure));
    let worst = [0, 1, 2, 3].map(|index| column(index)?.into_iter().reduce(f64::max));
    report::row("**worst**", &worst.map(figure));
    Ok(())
}
