//! What `mass test` prints: a line for each test, the details of those that failed, and a summary.

use serde_json::json;

use super::trial::Trial;
use super::world::Mismatch;
use crate::Location;
use crate::cli::messages::{self, MessageFormat};
use crate::cli::report::{self, Failure};
use crate::source::printable;

/// Of a test's output, only this many of the last lines are shown.
const MAX_LINES: usize = 40;
/// A line of output, or a side of a mismatch, is cut to this many characters.
const MAX_CHARACTERS: usize = 400;
/// If a side of a mismatch has to be cut, this many bytes before the first difference are kept.
const CONTEXT_BYTES: usize = 40;

/// The results so far.
pub struct Results {
    passed: usize,
    pub failed: usize,
    /// How many tests the filter has left out.
    pub filtered_out: usize,
    /// Whether to show the output of the tests that pass too.
    shows_all_output: bool,
    /// What is to be said of single tests, once each has had its line.
    details: String,
}

impl Results {
    /// No results yet.
    pub fn new(shows_all_output: bool) -> Self {
        Self { passed: 0, failed: 0, filtered_out: 0, shows_all_output, details: String::new() }
    }

    /// Prints the line for the test called `name`.
    pub fn add(&mut self, name: &str, location: &Location, trial: &Trial) -> Result<(), Failure> {
        let has_passed = trial.fault.is_none();
        if has_passed {
            self.passed += 1;
        } else {
            self.failed += 1;
        }
        let shows_output = !has_passed || self.shows_all_output;
        if messages::format() == MessageFormat::Json {
            return print_line(as_json(name, location, trial, shows_output));
        }

        let title = format!("{} ({}:{})", name, location.file, location.line);
        let title = printable(&title);
        if shows_output {
            self.details += &details(&title, trial);
        }
        let verdict = match (has_passed, report::output_has_color()) {
            (true, false) => "ok    ",
            (true, true) => "\x1b[32mok\x1b[0m    ",
            (false, false) => "FAILED",
            (false, true) => "\x1b[1;91mFAILED\x1b[0m",
        };
        print_line(format!("{verdict}  {title}"))
    }

    /// Prints the details and the summary. `not_run` tests were left when a signal came.
    pub fn finish(&self, not_run: usize) -> Result<(), Failure> {
        let Self { passed, failed, filtered_out, details, .. } = self;
        if messages::format() == MessageFormat::Json {
            return print_line(json!({
                "type": "summary",
                "passed": passed,
                "failed": failed,
                "filtered_out": filtered_out,
                "not_run": not_run,
            }));
        }
        let mut summary = format!("{passed} passed, {failed} failed");
        if *filtered_out > 0 {
            summary += &format!(", {filtered_out} filtered out");
        }
        if not_run > 0 {
            summary += &format!(", {not_run} not run");
        }
        let gap = if passed + failed > 0 { "\n" } else { "" };
        print_line(format!("{details}{gap}{summary}"))
    }
}

fn print_line(line: impl ToString) -> Result<(), Failure> {
    report::print(line.to_string() + "\n")?;
    Ok(())
}

fn as_json(
    name: &str,
    location: &Location,
    trial: &Trial,
    shows_output: bool,
) -> serde_json::Value {
    let text = |bytes| String::from_utf8_lossy(bytes);
    json!({
        "type": "test",
        "name": name,
        "file": location.file,
        "line": location.line,
        "column": location.column,
        "passed": trial.fault.is_none(),
        "fault": trial.fault.as_ref().map(messages::fault_as_json),
        "expected": trial.mismatch.as_ref().map(|mismatch| text(&mismatch.expected)),
        "found": trial.mismatch.as_ref().map(|mismatch| text(&mismatch.found)),
        "output": shows_output.then(|| text(&trial.output)),
    })
}

/// Why a test failed, and what it printed. In the short format, only the first of those is told.
fn details(title: &str, trial: &Trial) -> String {
    let color = report::output_has_color();
    let mut text = trial.fault.as_ref().map_or_else(String::new, |it| messages::fault(it, color));
    if messages::format() == MessageFormat::Short {
        return text;
    }
    if let Some(mismatch) = &trial.mismatch {
        text += &both_sides(mismatch);
    }
    text += &last_lines(&trial.output);
    if text.is_empty() { text } else { format!("\n---- {title}\n{text}") }
}

/// The two texts, one above the other. Long ones are shown from just before they first differ.
fn both_sides(Mismatch { expected, found }: &Mismatch) -> String {
    let same = expected.iter().zip(found).take_while(|(one, other)| one == other).count();
    let is_long = expected.len().max(found.len()) > MAX_CHARACTERS;
    let skipped = if is_long { same.saturating_sub(CONTEXT_BYTES) } else { 0 };
    let dots = if skipped > 0 { "..." } else { "" };
    let expected = excerpt(&expected[skipped..]);
    let found = excerpt(&found[skipped..]);
    format!("expected: \"{dots}{expected}\"\n   found: \"{dots}{found}\"\n")
}

/// The end of a test's output under a heading, or nothing if it had none.
fn last_lines(output: &[u8]) -> String {
    if output.is_empty() {
        return String::new();
    }
    let lines = output.strip_suffix(b"\n").unwrap_or(output).split(|&byte| byte == b'\n');
    let left_out = lines.clone().count().saturating_sub(MAX_LINES);
    let mut text = String::from("output:\n");
    if left_out > 0 {
        text += &format!("  ... {left_out} more\n");
    }
    for line in lines.skip(left_out) {
        text += &format!("  {}\n", excerpt(line));
    }
    text
}

/// The start of `bytes`, with the escapes that a MASS string would need for them.
fn excerpt(bytes: &[u8]) -> String {
    let mut pieces = bytes.utf8_chunks().flat_map(|chunk| {
        let characters = chunk.valid().chars().map(escaped);
        characters.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    });
    let text: String = pieces.by_ref().take(MAX_CHARACTERS).collect();
    if pieces.next().is_some() { text + "..." } else { text }
}

fn escaped(character: char) -> String {
    match character {
        '\x1b' => "\\e".into(),
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if character.is_ascii_control() => format!("\\x{:02x}", u32::from(character)),
        _ => printable(&character.to_string()),
    }
}
