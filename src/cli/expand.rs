//! `mass expand`

use std::process::ExitCode;

use super::files;
use super::flags::Target;
use super::report::{self, Failure};

/// Prints the program as the one kernel expression.
pub fn execute(target: &Target) -> Result<ExitCode, Failure> {
    let program = files::find(&target.program)?.compile(target.memory.max_memory)?;
    report::print(program.expansion()?)
}
