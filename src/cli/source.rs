//! `mass source`

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, ValueHint};

use super::files;
use super::report::{self, Failure};
use crate::source::{MAX_SOURCE_BYTES, bundle};

#[derive(Args)]
pub struct Flags {
    /// A name from `mass list`, a path, or a bundled file that programs use, such as prelude.mass
    #[arg(value_hint = ValueHint::FilePath)]
    program: OsString,
}

pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let bundled = |name| bundle::file(name).or_else(|| bundle::file(&format!("{name}.mass")));
    let source = match files::find(&flags.program) {
        Ok(origin) => origin.source,
        Err(failure) => flags.program.to_str().and_then(bundled).ok_or(failure)?,
    };
    if source.bytes.len() > MAX_SOURCE_BYTES {
        let (name, limit) = (source.name, MAX_SOURCE_BYTES >> 20);
        return Err(Failure::usage(format_args!("'{name}' is longer than {limit} MiB")));
    }
    report::print(source.bytes)
}
