//! Any bytes as a C program: it is refused with a message, or it means the same when it is stepped,
//! run on each engine, handed from one to the next, and read back from its expansion.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mass::{COptions, Program, Source};
use mass_fuzz::programs::{NoFiles, check};

/// The C stack alone takes half of this.
const MAX_MEMORY: u64 = 1 << 21;

fuzz_target!(|source: &[u8]| {
    let main = Source { name: "fuzz.c".into(), bytes: source.into() };
    check(&Program::build_c(main, &COptions::default(), &mut NoFiles, MAX_MEMORY));
});
