//! `mass fmt`

mod diff;
mod replace;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};

use super::c_flags::is_c;
use super::disk::{path_as_text, read_source};
use super::paths;
use super::report::{self, Failure};
use crate::format_source;
use crate::host::exit_status::REFUSED;
use crate::terminal::host::Blocking;

/// The status of `--check` if a file is not formatted.
const DIFFERS: u8 = 1;

#[derive(Args)]
pub struct Flags {
    /// Files, folders to search for .mass files, or - to filter standard input
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Change nothing: show what would change, and have status 1 if anything would
    #[arg(long)]
    check: bool,
}

/// Formats each file. One that fails does not stop the others, and the worst status is the result.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let mut worst = 0;
    for found in paths::files(&flags.paths) {
        let status = found.and_then(|path| format_file(&path, flags.check));
        worst = worst.max(status.unwrap_or_else(|failure| {
            report::tell(&failure.text());
            failure.status
        }));
    }
    Ok(worst.into())
}

/// Formats or checks one file, and gives the status for it.
fn format_file(path: &Path, only_check: bool) -> Result<u8, Failure> {
    let is_stdin = paths::is_stdin(path);
    let name = if is_stdin { "<stdin>".into() } else { path_as_text(path) };
    if is_c(path) {
        return Err(Failure::usage(format_args!("'{name}' is C, and only MASS can be formatted")));
    }
    let read = if is_stdin {
        read_source(Blocking(io::stdin()))
    } else {
        File::open(path).and_then(read_source)
    };
    let old = read.map_err(|error| paths::unreadable(path, &error))?;
    let new = format_source(&name, &old)?;
    if only_check && new != old {
        return match report::print(diff::unified(&name, &old, &new)) {
            // A reader that has had enough of the diff does not make the file any better.
            Err(failure) if failure.status != 0 => Err(failure),
            _ => Ok(DIFFERS),
        };
    }
    if is_stdin && !only_check {
        report::print(new)?;
    } else if new != old {
        replace::replace(path, &new).map_err(|error| {
            Failure::new(
                REFUSED,
                format_args!("cannot write '{name}', which is unchanged: {error}"),
            )
        })?;
    }
    Ok(0)
}
