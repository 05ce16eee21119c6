//! The first two phases of translation: trigraphs are replaced, and spliced lines are joined.

use std::ops::Range;

use crate::source::{File, Span};

/// A file's text as the lexer sees it.
pub struct LogicalText {
    pub text: String,
    /// For each byte of `text`, the piece of the file that it stands for.
    origins: Vec<Span>,
}

impl LogicalText {
    pub fn of(file: &File) -> Self {
        let mut logical = Self { text: String::new(), origins: Vec::new() };
        let mut raw_bytes = raw_bytes(file).into_iter();
        let mut position = 0;
        while let Some((character, length)) = first_character(&file.text[position..]) {
            let origin = file.span(position..position + length);
            position += length;
            if character == '\\'
                && let Some(length) = blank_rest_of_line(&file.text[position..])
            {
                position += length;
                continue;
            }
            if !character.is_ascii()
                && let Some(Some(byte)) = raw_bytes.next()
            {
                // As an escape, the byte keeps its value in a literal.
                logical.text.push_str(&format!("\\{byte:o}"));
            } else {
                logical.text.push(character);
            }
            logical.origins.resize(logical.text.len(), origin);
        }
        logical
    }

    /// Where a range of `text`, which is not empty, is in the file.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.origins[range.start].to(self.origins[range.end - 1])
    }
}

/// The character that `text` starts with, which may be a trigraph, and its length there.
fn first_character(text: &str) -> Option<(char, usize)> {
    let meant = match text.as_bytes() {
        [b'?', b'?', b'=', ..] => '#',
        [b'?', b'?', b'(', ..] => '[',
        [b'?', b'?', b'/', ..] => '\\',
        [b'?', b'?', b')', ..] => ']',
        [b'?', b'?', b'\'', ..] => '^',
        [b'?', b'?', b'<', ..] => '{',
        [b'?', b'?', b'!', ..] => '|',
        [b'?', b'?', b'>', ..] => '}',
        [b'?', b'?', b'-', ..] => '~',
        _ => return text.chars().next().map(|character| (character, character.len_utf8())),
    };
    Some((meant, 3))
}

/// The length of the first line of `text` with its line end, if it is blank. Like gcc, we let
/// blanks follow the backslash of a splice.
fn blank_rest_of_line(text: &str) -> Option<usize> {
    let after = text.trim_start_matches([' ', '\t', '\x0b', '\x0c']).strip_prefix('\n')?;
    Some(text.len() - after.len())
}

/// For each character of the file's text beyond ASCII, the byte that it was decoded from, if that
/// was not UTF-8.
fn raw_bytes(file: &File) -> Vec<Option<u8>> {
    let bytes = file.as_it_was_read().bytes;
    let mut raw = Vec::new();
    for chunk in bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).utf8_chunks() {
        raw.extend(chunk.valid().chars().filter(|character| !character.is_ascii()).map(|_| None));
        raw.extend(chunk.invalid().iter().copied().map(Some));
    }
    raw
}
