//! From the library's positions to the page's, which count UTF-16 code units.

use std::ops;

use mass::editor::Position;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Range {
    pub from: u32,
    pub to: u32,
}

#[derive(Serialize)]
pub struct Place {
    pub file: String,
    pub from: u32,
    pub to: u32,
    pub line: u32,
}

impl Place {
    pub fn new(file: &str, Range { from, to }: Range, line: u32) -> Self {
        Self { file: file.into(), from, to, line }
    }
}

/// An index of one text.
pub struct Offsets {
    /// Where each character that is not ASCII ends. Between these, bytes and units go in step.
    landmarks: Vec<Landmark>,
    /// The offset at which each line starts.
    line_starts: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Landmark {
    byte: usize,
    offset: u32,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let mut landmarks = vec![Landmark::default()];
        let mut line_starts = vec![0];
        let mut offset = 0;
        for (byte, character) in text.char_indices() {
            offset += character.len_utf16() as u32;
            if character == '\n' {
                line_starts.push(offset);
            } else if !character.is_ascii() {
                landmarks.push(Landmark { byte: byte + character.len_utf8(), offset });
            }
        }
        Self { landmarks, line_starts }
    }

    pub fn of_bytes(&self, bytes: ops::Range<usize>) -> Range {
        Range { from: self.of_byte(bytes.start), to: self.of_byte(bytes.end) }
    }

    pub fn of_range(&self, range: mass::editor::Range) -> Range {
        Range { from: self.of_position(range.start), to: self.of_position(range.end) }
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position { line: line as u32, column: offset - self.line_starts[line] }
    }

    fn of_byte(&self, byte: usize) -> u32 {
        let passed = self.landmarks.partition_point(|landmark| landmark.byte <= byte);
        let last = self.landmarks[passed - 1];
        last.offset + (byte - last.byte) as u32
    }

    fn of_position(&self, position: Position) -> u32 {
        self.line_starts.get(position.line as usize).map_or(0, |start| start + position.column)
    }
}
