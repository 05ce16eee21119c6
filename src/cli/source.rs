//! `mass source`

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, ValueHint};

use super::files;
use super::report::{self, Failure};
use crate::source::{MAX_SOURCE_BYTES, Source, bundle};

#[derive(Args)]
pub struct Flags {
    /// A name from `mass list`, a path, or a bundled file that programs use, such as prelude.mass
    #[arg(value_hint = ValueHint::FilePath)]
    program: OsString,
}

/// Prints the file as it is, whether it compiles or not.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let source = match files::find(&flags.program) {
        Ok(main_file) => main_file.source,
        Err(failure) => flags.program.to_str().and_then(bundled_file).ok_or(failure)?,
    };
    if source.bytes.len() > MAX_SOURCE_BYTES {
        let name = source.name;
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(Failure::usage(format_args!("'{name}' is longer than {limit} MiB")));
    }
    report::print(source.bytes)
}

/// A bundled file, whose name may be given without `.mass`.
fn bundled_file(name: &str) -> Option<Source> {
    bundle::file(name).or_else(|| bundle::file(&format!("{name}.mass")))
}
