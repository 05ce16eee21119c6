//! A line of source, as messages name it and quote it.

use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::source::{File, Span, printable};

/// Of a longer source line, only a part is quoted.
const MAX_QUOTE_BYTES: usize = 100;

/// The line of source on which an expression starts. It shows as `anon.mass:12`.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Which of [`Symbols::files`](super::Symbols::files) it is in, from 0.
    pub file_index: usize,
    /// Its number, from 1.
    pub number: usize,
    pub(crate) file: &'a File,
    pub(super) short_name: &'a str,
    /// The expression.
    pub(super) span: Span,
}

impl Line<'_> {
    /// Where the expression is in the text of its file. It may go on over later lines.
    pub fn bytes(&self) -> Range<usize> {
        let Range { start, end } = self.file.range(self.span);
        self.file.text.floor_char_boundary(start)..self.file.text.ceil_char_boundary(end)
    }

    /// The line's text, safe to show. Of a long line this is a part, from the expression on.
    pub fn quote(&self) -> String {
        let text = &self.file.text;
        let line = self.file.line_range(self.number);
        let start = if line.len() > 2 * MAX_QUOTE_BYTES { self.bytes().start } else { line.start };
        let rest = text[start..line.end].trim();
        let part = &rest[..rest.floor_char_boundary(MAX_QUOTE_BYTES)];
        let before = if start > line.start { "..." } else { "" };
        let after = if part.len() < rest.len() { "..." } else { "" };
        format!("{before}{}{after}", printable(&part.replace('\t', " ")))
    }

    /// A key that tells lines apart and puts them in order.
    #[cfg(feature = "cli")]
    pub(crate) fn key(&self) -> (usize, usize) {
        (self.file_index, self.number)
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.short_name, self.number)
    }
}

impl fmt::Debug for Line<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// For each file, the last part of its path, or the whole if another file has the same last part.
pub(super) fn short_names(files: &[File]) -> Vec<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for file in files {
        *counts.entry(last_part(file)).or_default() += 1;
    }
    let short_name = |file| if counts[last_part(file)] == 1 { last_part(file) } else { &file.name };
    files.iter().map(short_name).map(printable).collect()
}

fn last_part(file: &File) -> &str {
    file.name.rsplit(['/', '\\', ':']).next().unwrap_or_default()
}
