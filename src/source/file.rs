//! One file of a program, as text with lines.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::loader::Source;
use super::position::{Location, Span};

/// What a file is to its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    /// The front end brought it along, as the notation does with its prelude.
    Prelude,
    /// The user named it as the program.
    Main,
    /// Another file asked for it.
    Used,
    /// It is a further file of a C program, or one that `#include` asked for.
    Included,
}

/// Whether a file's name says that it is written in MASS.
pub fn has_program_extension(name: &str) -> bool {
    name.ends_with(".mass")
}

/// Whether a file's name says that it is written in C.
pub fn has_c_extension(name: &str) -> bool {
    name.ends_with(".c") || name.ends_with(".h")
}

/// A file's text, and where it lies among the offsets that spans count in.
#[derive(Debug)]
pub struct File {
    pub role: FileRole,
    pub name: String,
    /// Every line end in it is `\n`.
    pub text: String,
    /// The offset of its first byte.
    pub base: u32,
    /// For each path that it uses, the name of the file that this meant.
    pub uses: BTreeMap<String, Arc<str>>,
    /// Where in `text` each line starts. Most runs never ask.
    line_starts: OnceLock<Vec<u32>>,
    /// The bytes that were read, unless they are those of `text`.
    pub(super) undecoded: Option<Vec<u8>>,
}

impl File {
    pub(super) fn new(role: FileRole, name: String, text: String, base: u32) -> Self {
        let line_starts = OnceLock::new();
        Self { role, name, text, base, uses: BTreeMap::new(), line_starts, undecoded: None }
    }

    /// The file as its loader gave it, which is how a recording stores it.
    pub fn as_it_was_read(&self) -> Source {
        let bytes = self.undecoded.as_deref().unwrap_or(self.text.as_bytes());
        Source { name: self.name.clone(), bytes: bytes.to_vec() }
    }

    /// Whether messages may show its words. A program can `use` any file that its user can read, so
    /// merely checking a stranger's program must not print a file that only happens to be there.
    pub fn may_be_quoted(&self) -> bool {
        match self.role {
            FileRole::Prelude | FileRole::Main => true,
            FileRole::Used => has_program_extension(&self.name),
            FileRole::Included => has_c_extension(&self.name),
        }
    }

    /// The offset just past its last byte.
    pub(super) fn end(&self) -> u32 {
        self.base + self.text.len() as u32
    }

    /// Whether `span` lies in this file.
    pub fn contains(&self, span: Span) -> bool {
        self.base <= span.start && span.end <= self.end()
    }

    /// The span of a range of `text`.
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.base + range.start as u32, end: self.base + range.end as u32 }
    }

    /// The range of `text` for a span that lies in this file.
    pub fn range(&self, span: Span) -> Range<usize> {
        (span.start - self.base) as usize..(span.end - self.base) as usize
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line_of(&self, span: Span) -> usize {
        self.line_starts().partition_point(|&start| start <= span.start - self.base)
    }

    /// The range of `text` for a line, counted from 1, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.line_starts()[line - 1] as usize;
        let end = match self.line_starts().get(line) {
            Some(&next_start) => next_start as usize - 1,
            None => self.text.len(),
        };
        start..end
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let line_ends = self.text.match_indices('\n');
            iter::once(0).chain(line_ends.map(|(line_end, _)| line_end as u32 + 1)).collect()
        })
    }

    /// The line and column at which `span` starts.
    pub(super) fn locate(&self, span: Span) -> Location {
        let line = self.line_of(span);
        let line_start = self.line_range(line).start;
        let span_start = self.text.floor_char_boundary(self.range(span).start);
        let column = self.text[line_start..span_start].chars().count() + 1;
        Location { file: self.name.clone(), line, column }
    }
}
