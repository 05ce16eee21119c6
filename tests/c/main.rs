//! C as a second front end, tested through the `mass` binary.

#![cfg(all(feature = "c", feature = "cli"))]

#[path = "../common/mod.rs"]
mod common;

mod command_line;
mod debugging;
mod debugging_library;
mod debugging_reports;
#[cfg(unix)]
mod debugging_screen;
mod errors;
mod faults;
mod generated;
mod generator;
mod library;
mod preprocess;
mod programs;
mod recording;
mod sandbox;
mod support;
#[cfg(unix)]
mod terminal;
mod translation;
