//! `life` and `life-whitney` against Life in plain Rust, real pattern files and each other.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../native/life.rs"]
mod native;
#[path = "../native/plane/mod.rs"]
mod native_plane;

mod corpus;
mod each_other;
mod flags;
mod formats;
mod gallery;
mod golly;
mod live;
mod modules;
mod plane;
mod reading;
mod refusing;
mod released;
mod rules;
mod stepping;
mod support;
#[cfg(unix)]
mod terminal;
mod whitney;
