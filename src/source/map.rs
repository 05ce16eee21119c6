//! All the files of a program in one range of offsets, so that a position is two numbers.

use std::fmt;
use std::ops::Range;

use super::printable;

/// A piece of source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The position of what no one wrote.
    pub const NOWHERE: Span = Span { start: 0, end: 0 };

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Its last byte.
    pub fn last(self) -> Span {
        Span { start: self.end.saturating_sub(1), end: self.end }
    }
}

/// What a file is to its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// The front end brought it along, as the notation does with its prelude.
    Prelude,
    /// The user named it as the program.
    Main,
    /// Another file asked for it.
    Used,
}

#[derive(Debug)]
pub struct File {
    pub role: FileRole,
    pub name: String,
    pub text: String,
    /// The offset of its first byte.
    pub base: u32,
    line_starts: Vec<u32>,
}

impl File {
    /// Where `span`, which lies in this file, is in `text`.
    pub fn range(&self, span: Span) -> Range<usize> {
        (span.start - self.base) as usize..(span.end - self.base) as usize
    }

    /// The line on which `span` starts, from 1.
    pub fn line_of(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start - self.base)
    }

    /// Where that line is in `text`, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        self.line_starts[line - 1] as usize..end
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

/// The files of a program, in the order in which they were read.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<File>,
}

impl SourceMap {
    pub fn add(&mut self, role: FileRole, name: String, text: String) -> &File {
        // The gap gives the end of a file a position of its own, and keeps 0 for `NOWHERE`.
        let base = self.files.last().map_or(0, |last| last.base + last.text.len() as u32) + 1;
        let after_line_ends = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = [0].into_iter().chain(after_line_ends).collect();
        self.files.push_mut(File { role, name, text, base, line_starts })
    }

    pub fn remove_last(&mut self) {
        self.files.pop();
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn main_file(&self) -> Option<&File> {
        self.files.iter().find(|file| file.role == FileRole::Main)
    }

    /// The main file and those that it uses.
    pub fn program_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.role != FileRole::Prelude)
    }

    pub fn file_of(&self, span: Span) -> Option<&File> {
        self.files[..self.files.partition_point(|file| file.base <= span.start)].last()
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        let file = self.file_of(span)?;
        let line = file.line_of(span);
        let before =
            file.line_range(line).start..file.text.floor_char_boundary(file.range(span).start);
        Some(Location {
            file: file.name.clone(),
            line,
            column: file.text[before].chars().count() + 1,
        })
    }
}
