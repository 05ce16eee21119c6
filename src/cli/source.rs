//! `mass source`

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};

use super::c_flags::CFlags;
use super::c_program::library_file;
use super::copy::copy_program;
use super::disk::path_as_text;
use super::files;
use super::list::ONLY_THE_LIBRARY;
use super::report::{self, Failure};
use crate::source::{MAX_SOURCE_BYTES, Source, bundle, printable};

#[derive(Args)]
#[command(after_help = ONLY_THE_LIBRARY)]
pub struct Flags {
    /// A name from `mass list`, a path, or a bundled file that programs use, such as prelude.mass
    #[arg(value_hint = ValueHint::FilePath)]
    program: OsString,

    /// Copy the program with all of its parts into this folder, where nothing is overwritten
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    to: Option<PathBuf>,

    #[command(flatten)]
    c: CFlags,
}

/// Prints one file, or copies a whole program.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    match &flags.to {
        Some(folder) => copy(flags, folder),
        None => print(flags),
    }
}

/// Copies the program, and prints the path of each new file. The main file comes first.
fn copy(flags: &Flags, folder: &Path) -> Result<ExitCode, Failure> {
    let paths = copy_program(&files::find(&flags.program)?.with_c_flags(&flags.c)?, folder)?;
    let lines = paths.iter().map(|path| printable(&path_as_text(path)) + "\n");
    report::print(lines.collect::<String>())
}

/// Prints the file as it is, whether it compiles or not.
fn print(flags: &Flags) -> Result<ExitCode, Failure> {
    let source = match files::find(&flags.program) {
        Ok(main_file) => main_file.source,
        Err(failure) => flags.program.to_str().and_then(bundled_file).ok_or(failure)?,
    };
    if source.bytes.len() > MAX_SOURCE_BYTES {
        let name = source.name;
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(Failure::usage(format_args!("'{name}' is longer than {limit} MiB")));
    }
    report::print(source.bytes)?;
    // Whoever saves this text is about to depend on parts that may change.
    if bundle::has_parts(&source.name) && io::stderr().is_terminal() {
        report::tell(ONLY_THE_LIBRARY);
    }
    Ok(ExitCode::SUCCESS)
}

/// A bundled file, whose name may be given without `.mass`. The C library is under `c/`.
fn bundled_file(name: &str) -> Option<Source> {
    if let Some(path) = name.strip_prefix("c/") {
        return library_file(path);
    }
    bundle::file(name).or_else(|| bundle::file(&format!("{name}.mass")))
}
