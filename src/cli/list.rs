//! `mass list`

use std::process::ExitCode;

use super::report::{self, Failure};
use crate::source::{bundle, header_comment};

/// Prints each bundled program's name and the first line of its opening comment.
pub fn execute() -> Result<ExitCode, Failure> {
    let width = bundle::programs().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut list = String::new();
    for (name, text) in bundle::programs() {
        let comment = header_comment(text);
        let summary = comment.lines().next().unwrap_or("");
        list += &format!("{name:width$}  {summary}\n");
    }
    report::print(list)
}
