//! Where a cell or a state is declared, and the comment that its author wrote there.

use crate::debug::names::Symbols;
use crate::debug::report::text::comment_start;
use crate::source::{File, Span, printable};

/// How far above a declaration the start of its comment is looked for.
const MAX_COMMENT_LINES: usize = 20;
/// A longer line was not written for people, and is not searched for a comment.
const MAX_LINE_BYTES: usize = 1000;

/// `FILE:LINE`, or nothing for what no one wrote.
pub fn position(symbols: &Symbols, declaration: Span) -> String {
    symbols.line(declaration).map(|line| line.to_string()).unwrap_or_default()
}

/// The comment at the end of the declaring line, or else the first sentence of the one just above.
/// Only the notation's comments are known.
pub fn comment(symbols: &Symbols, declaration: Span) -> String {
    let Some(line) = symbols.line(declaration).filter(|_| !symbols.is_c()) else {
        return String::new();
    };
    let text = match line_text(line.file, line.number).and_then(trailing_comment) {
        Some(text) => text.to_owned(),
        None => first_sentence(&comment_above(line.file, line.number)).to_owned(),
    };
    printable(text.replace('\t', " ").trim())
}

fn line_text(file: &File, number: usize) -> Option<&str> {
    let text = &file.text[file.line_range(number)];
    (text.len() <= MAX_LINE_BYTES).then_some(text)
}

/// The lines of comment that end just above line `number`, as one paragraph.
fn comment_above(file: &File, number: usize) -> String {
    let mut lines = Vec::new();
    for above in (1..number).rev().take(MAX_COMMENT_LINES) {
        let text = line_text(file, above).and_then(|text| text.trim_start().strip_prefix('#'));
        let Some(text) = text else { break };
        let is_shebang = text.starts_with('!');
        if !is_shebang {
            lines.push(text.trim());
        }
    }
    lines.reverse();
    lines.join(" ")
}

fn first_sentence(paragraph: &str) -> &str {
    paragraph.split_inclusive(". ").next().unwrap_or_default()
}

/// What follows the `#` that starts a comment in `line`.
fn trailing_comment(line: &str) -> Option<&str> {
    comment_start(line).map(|at| &line[at + 1..])
}
