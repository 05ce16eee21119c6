//! Any bytes as a program: it is refused with a message, or it means the same when it is stepped,
//! run on each engine, handed from one to the next, read back from its expansion, and formatted.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mass::{CompileError, Program, Source, format_source};
use mass_fuzz::programs::{NoFiles, check};
use mass_fuzz::{MAX_MEMORY, assert_message};

fuzz_target!(|source: &[u8]| {
    let compiled = compile(source);
    check_formatting(source, compiled.as_ref().ok());
    check(&compiled);
});

fn compile(source: &[u8]) -> Result<Program, CompileError> {
    Program::build(
        Source { name: "fuzz.mass".into(), bytes: source.into() },
        &mut NoFiles,
        MAX_MEMORY,
    )
}

fn check_formatting(source: &[u8], program: Option<&Program>) {
    let formatted = match format_source("fuzz.mass", source) {
        Ok(formatted) => formatted,
        Err(error) => {
            assert_message(&error.to_string());
            // A syntax error may quote any words of the source, but never at its start.
            assert!(!error.message().starts_with("`fuzz.mass` is left as it is"), "{error}");
            return;
        }
    };
    assert_eq!(format_source("fuzz.mass", &formatted).unwrap(), formatted);
    let expansion = |program: &Program| program.expansion().ok();
    assert_eq!(compile(&formatted).ok().as_ref().map(expansion), program.map(expansion));
}
