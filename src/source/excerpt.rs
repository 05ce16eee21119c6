//! The source line that a message shows, with a span marked in it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Origin, Snippet};

use super::file::File;
use super::map::SourceMap;
use super::position::{Location, Span};
use super::text::{acts_on_terminal, printable};

/// A line can be megabytes long. An excerpt has at most this many bytes of the span, and as many
/// again on either side of it.
const MAX_PART_BYTES: usize = 400;

/// Adds the position of `span` to a message, if it is anywhere, and its line if that may be shown.
pub fn with_excerpt<'a>(group: Group<'a>, sources: &SourceMap, span: Span) -> Group<'a> {
    let Some(file) = sources.file_of(span) else { return group };
    let location = file.locate(span);
    if !file.may_be_quoted() {
        return group.element(origin(&location));
    }
    let excerpt = Excerpt::new(file, location.line, span);
    let snippet = Snippet::source(excerpt.text)
        .line_start(location.line)
        .annotation(AnnotationKind::Primary.span(excerpt.marked));
    if excerpt.starts_line {
        group.element(snippet.path(printable(&location.file)))
    } else {
        // Left to itself, the renderer would count columns from where the line was cut.
        group.element(origin(&location)).element(snippet)
    }
}

/// The line `--> FILE:LINE:COLUMN`.
fn origin<'a>(location: &Location) -> Origin<'a> {
    Origin::path(printable(&location.file)).line(location.line).char_column(location.column)
}

/// One line of a file, or a part of it, made safe to show on a terminal.
struct Excerpt {
    text: String,
    /// The range of `text` to underline.
    marked: Range<usize>,
    /// Whether nothing was cut from the start of the line.
    starts_line: bool,
}

impl Excerpt {
    fn new(file: &File, line: usize, span: Span) -> Self {
        let line = file.line_range(line);
        let span = file.range(span);
        let clamp =
            |offset: usize| file.text.floor_char_boundary(offset.clamp(line.start, line.end));
        let mark_start = clamp(span.start);
        let mark_end = clamp(span.end.min(span.start + MAX_PART_BYTES));
        let start = clamp(mark_start.saturating_sub(MAX_PART_BYTES));
        let end = clamp(mark_end + MAX_PART_BYTES);

        // A replacement can be longer than its character, so the parts are measured afterwards.
        let before = harmless(&file.text[start..mark_start]);
        let marked = harmless(&file.text[mark_start..mark_end]);
        let after = harmless(&file.text[mark_end..end]);
        Self {
            text: format!("{before}{marked}{after}\n"),
            marked: before.len()..before.len() + marked.len(),
            starts_line: start == line.start,
        }
    }
}

/// `text`, with one replacement character for each that a terminal would act on. Unlike an escape,
/// that keeps the columns where they were. The renderer expands tabs itself.
fn harmless(text: &str) -> String {
    let is_harmful = |character| character != '\t' && acts_on_terminal(character);
    text.replace(is_harmful, "\u{fffd}")
}
