//! `anon`, `life-ioccc` and `life-bitfield` against plain Rust and against recordings of the
//! originals, and what must hold for every bundled program.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../native/anon.rs"]
mod native_anon;
#[path = "../native/life_bitfield.rs"]
mod native_life_bitfield;
#[path = "../native/life_ioccc.rs"]
mod native_life_ioccc;

mod anon;
#[cfg(unix)]
mod anon_terminal;
mod bundle;
mod life_bitfield;
mod life_ioccc;
mod support;
