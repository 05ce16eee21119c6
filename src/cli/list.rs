//! `mass list`

use std::process::ExitCode;

use super::report::{self, Failure};
use crate::source::{bundle, header_comment};

pub fn execute() -> Result<ExitCode, Failure> {
    let width = bundle::programs().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines = bundle::programs().map(|(name, text)| {
        format!("{name:width$}  {}\n", header_comment(text).lines().next().unwrap_or(""))
    });
    report::print(lines.collect::<String>())
}
