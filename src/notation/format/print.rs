//! Writes the lines out, with the comments and the empty lines between them.

use std::iter;

use super::align::spaces_before_comments;
use super::document::{Document, WordIndex};
use super::lines::{Line, Lines, STEP};
use crate::source::MAX_SOURCE_BYTES;

/// The text of a document, unless it would be longer than a source may be.
pub fn print(document: &Document, lines: &Lines) -> Option<String> {
    let mut text = String::new();
    for (line, spaces) in lines.0.iter().zip(spaces_before_comments(document, lines)) {
        print_above(&mut text, document, line.words.start, line.indent);
        print_words(&mut text, document, line);
        let comment = document.comments_before(line.words.end).first();
        if let Some(comment) = comment.filter(|comment| comment.is_trailing) {
            pad(&mut text, spaces);
            text += comment.text;
        }
        text.push('\n');
        if text.len() > MAX_SOURCE_BYTES {
            return None;
        }
    }
    print_above(&mut text, document, document.words.len() - 1, 0);
    Some(text)
}

/// Prints the comments and the empty lines above the line that starts with `word`.
fn print_above(text: &mut String, document: &Document, word: WordIndex, indent: usize) {
    // A comment before a closing bracket is still inside.
    let indent = if document.is_closing(word) { indent + STEP } else { indent };
    let comments = document.comments_before(word).iter().filter(|comment| !comment.is_trailing);
    for (comments_before, comment) in comments.enumerate() {
        if comment.has_blank_line && (comments_before > 0 || !document.is_at_top(word)) {
            text.push('\n');
        }
        pad(text, indent);
        *text += comment.text;
        text.push('\n');
    }
    if document.has_blank_line_above(word) {
        text.push('\n');
    }
}

fn print_words(text: &mut String, document: &Document, line: &Line) {
    pad(text, line.indent);
    for index in line.words.clone() {
        let word = &document.words[index];
        pad(text, word.padding + usize::from(index > line.words.start && word.gap.is_spaced));
        *text += word.text;
        if document.has_comma_after(index) {
            text.push(',');
        }
    }
}

fn pad(text: &mut String, spaces: usize) {
    text.extend(iter::repeat_n(' ', spaces));
}
