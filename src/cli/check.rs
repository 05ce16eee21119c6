//! `mass check`

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::files::{self, MainFile};
use super::flags::Target;
use super::main_file::main_file_of;
use super::messages::{self, MessageFormat};
use super::report::{self, Failure};
use crate::notation::Outline;
use crate::source::printable;

/// Compiles the program with its tests, and prints its warnings. A part of a program, which cannot
/// stand alone, is checked with that program.
pub fn execute(target: &Target) -> Result<ExitCode, Failure> {
    let warnings_of = |file: &MainFile| {
        file.compile(target.memory.max_memory).map(|program| messages::warnings(&program))
    };
    let file = files::find(&target.program)?.for_checking();
    let mut outcome = warnings_of(&file);
    let stands_alone = outcome.as_ref().is_ok_and(|warnings| {
        warnings.is_empty() || Outline::of(file.source.bytes.clone()).has_start
    });
    if !stands_alone && let Some(main) = file.path().and_then(main_file_of) {
        let main = files::find(shortened(&main).as_os_str())?.for_checking();
        if messages::format() == MessageFormat::Human {
            let note = format!("note: checking `{}`, which uses this file", main.source.name);
            report::tell(&printable(&note));
        }
        outcome = warnings_of(&main);
    }
    report::tell(&outcome?);
    Ok(ExitCode::SUCCESS)
}

/// A path from the current folder, if the file is under that.
fn shortened(path: &Path) -> PathBuf {
    let inside = env::current_dir().ok().and_then(|folder| path.strip_prefix(folder).ok());
    inside.unwrap_or(path).to_owned()
}
