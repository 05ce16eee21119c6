//! C as a second front end, tested through the `mass` binary.

#![cfg(all(feature = "c", feature = "cli"))]

#[path = "../common/mod.rs"]
mod common;

mod support;
