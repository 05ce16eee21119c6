//! `mass check`

use std::process::ExitCode;

use super::flags::Target;
use super::report::{self, Failure};
use super::{files, messages};

/// Compiles the program with its tests, and prints its warnings.
pub fn execute(target: &Target) -> Result<ExitCode, Failure> {
    let program = files::find(&target.program)?.for_checking().compile(target.memory.max_memory)?;
    report::tell(&messages::warnings(&program));
    Ok(ExitCode::SUCCESS)
}
