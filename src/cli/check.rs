//! `mass check`

use std::process::ExitCode;

use super::files::MainFile;
use super::flags::Target;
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
    let file = target.find()?.for_checking();
    let mut outcome = warnings_of(&file);
    let stands_alone = outcome.as_ref().is_ok_and(|warnings| {
        warnings.is_empty() || Outline::of(file.source.bytes.clone()).has_start
    });
    if !stands_alone
        && !file.is_c()
        && let Some(main) = file.whole_program()?
    {
        let main = main.for_checking();
        if messages::format() == MessageFormat::Human {
            let note = format!("note: checking `{}`, which uses this file", main.source.name);
            report::tell(&printable(&note));
        }
        outcome = warnings_of(&main);
    }
    report::tell(&outcome?);
    Ok(ExitCode::SUCCESS)
}
