//! Pieces of text that several views of a run have in common.

use std::fmt;

use super::table::join_some;
use crate::source::printable;

/// How many of a host call's arguments are shown to people.
const MAX_ARGUMENTS: usize = 8;
/// How much of its text is.
const MAX_TEXT_CHARACTERS: usize = 60;

/// What a host call was given. It shows as what follows the function's name: `(120)` for a `put`,
/// `(5) "hole at 5\n"` for a `print`, and nothing for a `get`.
#[derive(Clone, Copy, Default)]
pub struct HostArguments<'a> {
    /// For a function that takes a format, these are the values after it.
    pub values: &'a [i64],
    /// The format, filled with those values.
    pub text: Option<&'a [u8]>,
}

impl fmt::Display for HostArguments<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.values.is_empty() {
            let values = self.values.iter().map(i64::to_string);
            write!(out, "({})", join_some(values, MAX_ARGUMENTS, ", "))?;
        }
        let Some(bytes) = self.text else { return Ok(()) };
        // The text may have millions of bytes, so only as many as can matter are decoded.
        let enough = bytes.len().min((MAX_TEXT_CHARACTERS + 1) * char::MAX.len_utf8());
        let text = String::from_utf8_lossy(&bytes[..enough]);
        let start: String = text.chars().take(MAX_TEXT_CHARACTERS).collect();
        let escaped = printable(&start.replace('\\', r"\\").replace('"', "\\\""));
        let ellipsis = if start.len() < text.len() { "..." } else { "" };
        write!(out, " \"{escaped}\"{ellipsis}")
    }
}

/// `text`, safe to show, and cut to `max_characters` with `...` if it is longer.
pub fn shortened(text: &str, max_characters: usize) -> String {
    match text.char_indices().nth(max_characters) {
        Some((cut, _)) => format!("{}...", printable(text[..cut].trim_end())),
        None => printable(text),
    }
}

/// Where the comment in a line of MASS starts: at the first `#` that is outside quotes.
pub fn comment_start(line: &str) -> Option<usize> {
    let mut open_quote = None;
    let mut characters = line.char_indices();
    while let Some((at, character)) = characters.next() {
        match (open_quote, character) {
            (None, '#') => return Some(at),
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(_), '\\') => _ = characters.next(),
            (Some(quote), _) if character == quote => open_quote = None,
            _ => {}
        }
    }
    None
}
