//! The sliding puzzle in plain Rust: its rules, a breadth-first search and an IDA* solver.
//!
//! Include it with `#[path = "../native/puzzle/mod.rs"] mod puzzle;`.

// The tests and the benchmark each use their own part of this.
#![allow(dead_code, unused_imports)]

mod breadth_first;
mod database;
mod rules;
mod solver;

pub use breadth_first::{distances, distances_to};
pub use rules::{Board, KEYS, Shape};
pub use solver::Solver;
