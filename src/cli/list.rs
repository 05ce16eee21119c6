//! `mass list`

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use super::report::{self, Failure};
use crate::source::{bundle, header_comment};

/// What `list` and `source` say of the bundle.
pub const ONLY_THE_LIBRARY: &str = "\
Of the bundled files, only the modules under lib/ are meant for other programs to use.
A program's own parts may change in any release: `mass source PROGRAM --to FOLDER` copies them.";

/// Prints a line for each bundled program, and then for each module of the library.
///
/// A script may take the first word of any line for a PROGRAM, so only a terminal gets more text.
pub fn execute() -> Result<ExitCode, Failure> {
    let programs = table(bundle::programs().collect());
    let modules = table(bundle::modules().collect());
    if io::stdout().is_terminal() {
        report::print(format!("{programs}\n{modules}\n{ONLY_THE_LIBRARY}\n"))
    } else {
        report::print(programs + &modules)
    }
}

/// Each file's name, beside the first line of the comment that opens its text.
fn table(files: Vec<(&str, &str)>) -> String {
    let width = files.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut table = String::new();
    for (name, text) in files {
        let comment = header_comment(text);
        let summary = comment.lines().next().unwrap_or("");
        table += &format!("{name:width$}  {summary}\n");
    }
    table
}
