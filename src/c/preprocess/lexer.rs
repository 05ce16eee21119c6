//! Splits text into preprocessing tokens.

use std::sync::Arc;

use super::characters::LogicalText;
use super::limits::check_token_count;
use crate::c::token::{Token, TokenKind};
use crate::source::{Diagnostic, File, Span};

/// The punctuators of more than one character, each before those that it starts with.
const LONG_PUNCTUATORS: [&str; 29] = [
    "%:%:", "...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "*=", "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", "<:", ":>", "<%", "%>", "%:",
];
const SHORT_PUNCTUATORS: &str = "[](){}.&*+-~!/%<>^|?:;=,#";

/// A preprocessing token: a [`Token`], with what only the preprocessor needs to know of it.
#[derive(Clone, Debug)]
pub struct PpToken {
    pub kind: TokenKind,
    /// A digraph still has its own spelling, which `#` and `##` can reveal.
    pub text: Arc<str>,
    pub spelt_at: Span,
    pub written_at: Span,
    pub starts_line: bool,
    /// Whether white space or a comment comes before it.
    pub follows_space: bool,
    /// Whether it was met within the expansion of the macro that it names. It is never expanded.
    pub is_painted: bool,
}

impl PpToken {
    pub fn new(kind: TokenKind, text: &str, at: Span) -> Self {
        Self {
            kind,
            text: text.into(),
            spelt_at: at,
            written_at: at,
            starts_line: false,
            follows_space: false,
            is_painted: false,
        }
    }

    /// Whether it is this name or punctuator, in any spelling.
    pub fn is(&self, text: &str) -> bool {
        digraph_meaning(&self.text).unwrap_or(&self.text) == text
    }

    pub fn is_identifier(&self) -> bool {
        self.kind == TokenKind::Identifier
    }

    pub fn starts_directive(&self) -> bool {
        self.starts_line && self.is("#")
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.written_at, message)
    }

    /// The token as the parser takes it.
    pub fn finish(self, max_alignment: Option<u8>) -> Token {
        let Self { kind, spelt_at, written_at, .. } = self;
        let text = digraph_meaning(&self.text).map_or(self.text, Arc::from);
        Token { kind, text, spelt_at, written_at, max_alignment }
    }
}

fn digraph_meaning(text: &str) -> Option<&'static str> {
    match text {
        "<:" => Some("["),
        ":>" => Some("]"),
        "<%" => Some("{"),
        "%>" => Some("}"),
        "%:" => Some("#"),
        "%:%:" => Some("##"),
        _ => None,
    }
}

/// The text of `tokens`, with one space wherever there was any.
pub fn spell(tokens: &[PpToken]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

/// The number of bytes in `tokens`.
pub fn text_length(tokens: &[PpToken]) -> usize {
    tokens.iter().map(|token| token.text.len()).sum()
}

/// The string literal whose value is `text`.
pub fn string_literal(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

/// `text` as it must be written within a string literal.
pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}

/// All the tokens of a file. What is no token of C is an error only if it reaches the parser.
pub fn lex_file(file: &File) -> Result<Vec<PpToken>, Diagnostic> {
    let logical = LogicalText::of(file);
    let mut tokens = Vec::new();
    let (mut starts_line, mut follows_space) = (true, false);
    let mut position = 0;
    while position < logical.text.len() {
        let rest = &logical.text[position..];
        let unclosed = || {
            Diagnostic::error(logical.span(position..position + 2), "this comment is never closed")
        };
        let blank_length = match rest.as_bytes() {
            [b' ' | b'\t' | b'\n' | b'\x0b' | b'\x0c' | b'\0', ..] => 1,
            [b'/', b'/', ..] => first_line(rest).len(),
            [b'/', b'*', ..] => rest[2..].find("*/").ok_or_else(unclosed)? + "/**/".len(),
            _ => 0,
        };
        if blank_length > 0 {
            starts_line |= rest.starts_with('\n');
            follows_space = true;
            position += blank_length;
            continue;
        }
        let (kind, length) = header_name(&tokens, rest).unwrap_or_else(|| first_token(rest));
        let span = logical.span(position..position + length);
        let token = PpToken::new(kind, &rest[..length], span);
        tokens.push(PpToken { starts_line, follows_space, ..token });
        check_token_count(tokens.len(), span)?;
        (starts_line, follows_space) = (false, false);
        position += length;
    }
    Ok(tokens)
}

/// The kind and the length of the token that `text`, which is not empty, starts with.
pub fn first_token(text: &str) -> (TokenKind, usize) {
    let name_length = text.find(|character| !is_in_name(character)).unwrap_or(text.len());
    let (name, after_name) = text.split_at(name_length);
    if let [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] = text.as_bytes() {
        (TokenKind::Number, number_length(text))
    } else if matches!(name, "" | "L" | "u" | "U" | "u8") && after_name.starts_with(['"', '\'']) {
        let (kind, length) = literal(after_name);
        (kind, name_length + length)
    } else if name_length > 0 {
        (TokenKind::Identifier, name_length)
    } else if let Some(long) = LONG_PUNCTUATORS.iter().find(|&long| text.starts_with(long)) {
        (TokenKind::Punctuator, long.len())
    } else if text.starts_with(|character| SHORT_PUNCTUATORS.contains(character)) {
        (TokenKind::Punctuator, 1)
    } else {
        (TokenKind::Other, text.ceil_char_boundary(1))
    }
}

/// After `#include`, all of `<name>` is one token, whatever characters it has.
fn header_name(before: &[PpToken], text: &str) -> Option<(TokenKind, usize)> {
    let [.., hash, name] = before else { return None };
    if !(text.starts_with('<') && hash.starts_directive() && name.is("include")) {
        return None;
    }
    Some((TokenKind::Other, first_line(text).find('>')? + 1))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn number_length(text: &str) -> usize {
    let is_part = |&(index, character): &(usize, char)| match character {
        '+' | '-' => text[..index].ends_with(['e', 'E', 'p', 'P']),
        _ => character == '.' || is_in_name(character),
    };
    text.char_indices().find(|part| !is_part(part)).map_or(text.len(), |(index, _)| index)
}

/// The literal that the quote at the start of `text` opens. As in gcc, a quote that is never closed
/// takes the rest of its line.
fn literal(text: &str) -> (TokenKind, usize) {
    let quote = text.as_bytes()[0];
    let kind = if quote == b'"' { TokenKind::String } else { TokenKind::Character };
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'\n' {
            break;
        }
        if byte == quote && !is_escaped {
            return (kind, index + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (TokenKind::Other, first_line(text).len())
}

fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}
