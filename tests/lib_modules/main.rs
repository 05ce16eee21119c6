//! The modules under `programs/lib/`: their own tests, and comparisons with Rust's library.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod collections;
mod display;
mod heap;
mod misuse;
mod own_tests;
mod released;
mod script;
#[cfg(unix)]
mod terminal;
mod text;
mod widths;
