//! Positions as editors count them, and the way to and from the compiler's spans.

use crate::source::{File, SourceMap, Span};

/// A place between two characters, counted as JavaScript and the Language Server Protocol count.
///
/// A line ends in `\n`, `\r\n` or `\r`, and a byte order mark does not count. In a question, a
/// position beyond the end of its line, or of the file, means that end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, from 0.
    pub line: u32,
    /// How many UTF-16 code units come before it in that line.
    pub column: u32,
}

/// The text between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    /// The position before its first character.
    pub start: Position,
    /// The position after its last.
    pub end: Position,
}

/// A range in one of a program's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The file's name.
    pub file: String,
    /// The range in that file.
    pub range: Range,
}

impl Position {
    /// The position of a byte of `file`.
    pub(super) fn of(file: &File, offset: usize) -> Self {
        let offset = file.text.floor_char_boundary(offset);
        let line = file.line_of(file.span(offset..offset));
        let before = &file.text[file.line_range(line).start..offset];
        Self { line: line as u32 - 1, column: before.encode_utf16().count() as u32 }
    }

    /// The byte of `file` that follows it.
    pub(super) fn offset_in(self, file: &File) -> usize {
        let end = file.text.len();
        if self.line as usize >= file.line_of(file.span(end..end)) {
            return end;
        }
        let line = file.line_range(self.line as usize + 1);
        let mut units = 0;
        for (offset, character) in file.text[line.clone()].char_indices() {
            units += character.len_utf16();
            if units > self.column as usize {
                return line.start + offset;
            }
        }
        line.end
    }
}

impl Range {
    /// The range of a span that starts in `file`.
    pub(super) fn of(file: &File, span: Span) -> Self {
        let start = (span.start - file.base) as usize;
        let end = (span.end.max(span.start) - file.base) as usize;
        Self { start: Position::of(file, start), end: Position::of(file, end) }
    }
}

impl Place {
    /// Code that no one wrote has none.
    pub(super) fn of(sources: &SourceMap, span: Span) -> Option<Self> {
        let file = sources.file_of(span)?;
        Some(Self { file: file.name.clone(), range: Range::of(file, span) })
    }
}

/// The source text of `span`.
pub(super) fn text_of(sources: &SourceMap, span: Span) -> &str {
    sources.file_of(span).and_then(|file| file.text.get(file.range(span))).unwrap_or_default()
}
