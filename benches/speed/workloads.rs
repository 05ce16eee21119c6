//! The programs of `benches/workloads/`, each one algorithm in MASS, Lua and Rust.

#[path = "../workloads/bytecode.rs"]
mod bytecode;
#[path = "../workloads/cells.rs"]
mod cells;
#[path = "../workloads/collatz.rs"]
mod collatz;
#[path = "../workloads/fib.rs"]
mod fib;
#[path = "../workloads/matrix.rs"]
mod matrix;
#[path = "../workloads/queens.rs"]
mod queens;
#[path = "../workloads/sieve.rs"]
mod sieve;
#[path = "../workloads/sort.rs"]
mod sort;

use crate::Result;
use crate::job::race_those_present;
use crate::report::{self, figure, geometric_mean, ratio, time};
use crate::setup::{INTERPRETER, JIT, Setup};

pub const ROLE: &str = "--run-workload";

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    rust: fn(),
}

pub const ALL: [Workload; 8] = [
    Workload { name: "fib", rust: fib::main },
    Workload { name: "sieve", rust: sieve::main },
    Workload { name: "cells", rust: cells::main },
    Workload { name: "collatz", rust: collatz::main },
    Workload { name: "sort", rust: sort::main },
    Workload { name: "queens", rust: queens::main },
    Workload { name: "matrix", rust: matrix::main },
    Workload { name: "bytecode", rust: bytecode::main },
];

/// The ratios of times that are reported.
const COMPARISONS: [&str; 4] =
    ["interpreter / Lua 5.4", "interpreter / `luajit -joff`", "JIT / LuaJIT", "JIT / Rust"];

pub fn run_in_rust(name: &str) -> Result {
    (ALL.iter().find(|workload| workload.name == name).ok_or("no such workload")?.rust)();
    Ok(())
}

pub fn measure(setup: &Setup) -> Result {
    measure_some(setup, &ALL)
}

pub fn measure_some(setup: &Setup, workloads: &[Workload]) -> Result {
    report::heading("Workloads");
    report::table(&["time", "interpreter", "Lua 5.4", "`luajit -joff`", "JIT", "LuaJIT", "Rust"]);
    let mut rows = Vec::new();
    for Workload { name, .. } in workloads {
        let path = |kind| format!("{}/benches/workloads/{name}.{kind}", env!("CARGO_MANIFEST_DIR"));
        let jobs = [
            Some(setup.mass(INTERPRETER, &[&path("mass")])),
            setup.lua.job(&[&path("lua")]),
            setup.luajit.job(&["-joff", &path("lua")]),
            Some(setup.mass(JIT, &[&path("mass")])),
            setup.luajit.job(&[&path("lua")]),
            Some(setup.itself(&[ROLE, name])),
        ];
        let times = race_those_present(setup.rounds, jobs)?;
        report::row(name, &times.map(time));
        let [interpreter, lua, luajit_off, jit, luajit, rust] = times;
        let pairs = [(interpreter, lua), (interpreter, luajit_off), (jit, luajit), (jit, rust)];
        rows.push(pairs.map(|(ours, theirs)| ratio(ours, theirs)));
    }

    report::table(&[&["ratio"][..], &COMPARISONS].concat());
    for (workload, ratios) in workloads.iter().zip(&rows) {
        report::row(workload.name, &ratios.map(figure));
    }

    let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Option<Vec<_>>>();
    report::summary();
    for (index, name) in COMPARISONS.into_iter().enumerate() {
        let mean = column(index).as_deref().map(geometric_mean);
        report::result(format!("{name}, geometric mean"), mean);
    }
    let worst = column(0).and_then(|ratios| ratios.into_iter().reduce(f64::max));
    report::result(format!("{}, the worst workload", COMPARISONS[0]), worst);
    Ok(())
}
