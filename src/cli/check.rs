//! `mass check`

use std::process::ExitCode;

use super::files;
use super::flags::Target;
use super::report::{self, Failure};

/// Compiles the program and prints its warnings.
pub fn execute(target: &Target) -> Result<ExitCode, Failure> {
    let program = files::find(&target.program)?.compile(target.memory.max_memory)?;
    report::tell(&program.render_warnings(report::color()));
    Ok(ExitCode::SUCCESS)
}
