//! Positions in the source, as the compiler keeps them and as people read them.

use std::fmt;

use super::text::printable;

/// A piece of source text, as byte offsets into the one range that all of a program's files share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    /// The offset just past its last byte.
    pub end: u32,
}

impl Span {
    /// The span of code that no one wrote. No file starts at offset 0.
    pub const NOWHERE: Span = Span::empty_at(0);

    /// The span of no text, just before the byte at `offset`.
    pub const fn empty_at(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }

    /// The span from the start of this one to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The span of this one's last byte.
    pub fn last(self) -> Span {
        Span { start: self.end.saturating_sub(1), end: self.end }
    }
}

/// A position as people count it: from 1, and in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", printable(&self.file), self.line, self.column)
    }
}
