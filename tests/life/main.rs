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
mod endless;
mod flags;
mod formats;
mod gallery;
mod golly;
mod live;
mod live_plane;
mod modules;
mod plane;
mod reading;
mod refusing;
mod released;
mod rules;
mod screen;
mod stepping;
mod support;
#[cfg(unix)]
mod terminal;
mod warnings;
mod whitney;
