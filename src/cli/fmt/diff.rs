//! What `--check` shows.

use std::io::{self, IsTerminal};
use std::time::Duration;

use similar::TextDiff;

use crate::cli::report::output_has_color;
use crate::source::printable;

/// After this long, the search for the shortest diff settles for a longer one.
const PATIENCE: Duration = Duration::from_secs(1);

/// The change from `old` to `new`, as `diff -u` shows it and `patch -p0` takes it.
pub fn unified(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let name = printable(name);
    let mut diff = format!("--- {name}\n+++ {name}\n").into_bytes();
    let changes = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    for hunk in changes.unified_diff().iter_hunks() {
        // Writing to memory cannot fail.
        let _ = hunk.to_writer(&mut diff);
    }
    if io::stdout().is_terminal() { for_terminal(&diff).into_bytes() } else { diff }
}

/// A diff in colour, with the control characters of the file written out.
fn for_terminal(diff: &[u8]) -> String {
    let has_color = output_has_color();
    let mut shown = String::new();
    for line in String::from_utf8_lossy(diff).lines() {
        let pieces: Vec<_> = line.split('\t').map(printable).collect();
        let line = pieces.join("\t");
        shown += &match line.chars().next().and_then(style).filter(|_| has_color) {
            Some(style) => format!("\x1b[{style}m{line}\x1b[0m\n"),
            None => format!("{line}\n"),
        };
    }
    shown
}

/// The colour of a line that starts with `mark`.
fn style(mark: char) -> Option<u8> {
    const RED: u8 = 31;
    const GREEN: u8 = 32;
    const CYAN: u8 = 36;
    match mark {
        '-' => Some(RED),
        '+' => Some(GREEN),
        '@' => Some(CYAN),
        _ => None,
    }
}
