//! Where spaces go between tokens, so that preprocessed text reads as people write C.

use crate::c::token::{Token, TokenKind, TokenRange};

/// The words after which an operand is still to come, or a declarator.
const KEYWORDS: [&str; 23] = [
    "_Bool", "case", "char", "const", "do", "double", "else", "extern", "float", "for", "goto",
    "if", "int", "long", "return", "short", "signed", "sizeof", "static", "switch", "unsigned",
    "void", "while",
];

/// Whether a space belongs before the token at `index`, if the one before it is on the same line.
pub fn has_space_before(tokens: &[Token], index: usize) -> bool {
    let Some(previous) = index.checked_sub(1) else { return false };
    let before = &*tokens[previous].text;
    let token = &*tokens[index].text;
    match (before, token) {
        ("(" | "[" | "." | "->", _) | (_, ")" | "]" | "," | ";" | "." | "->" | "[") => false,
        ("sizeof", "(") => false,
        // Two signs that are written together would read as one token.
        _ if is_prefix(tokens, previous) => token.starts_with(before) && "+-&".contains(before),
        _ if ends_cast(tokens, previous) => matches!(token, "{" | "="),
        (_, "(" | "++" | "--") => !ends_operand(tokens, previous),
        _ => true,
    }
}

/// Whether the token at `index` is an operator that stands before its operand.
pub fn is_prefix(tokens: &[Token], index: usize) -> bool {
    match &*tokens[index].text {
        "!" | "~" => true,
        "*" if follows_type_name(tokens, index) => true,
        "-" | "+" | "*" | "&" | "++" | "--" => index == 0 || !ends_operand(tokens, index - 1),
        _ => false,
    }
}

/// Whether a statement starts with the one name before `index`. That name is likely a type, as
/// a statement hardly ever starts with a product.
fn follows_type_name(tokens: &[Token], index: usize) -> bool {
    match &tokens[..index] {
        [.., before, name] if name.kind == TokenKind::Identifier => {
            matches!(&*before.text, ";" | "{" | "}" | "static" | "const" | "extern")
        }
        _ => false,
    }
}

fn ends_operand(tokens: &[Token], index: usize) -> bool {
    let token = &tokens[index];
    match token.kind {
        TokenKind::Identifier => !is_keyword(token) && !is_tag(tokens, index),
        TokenKind::Number | TokenKind::Character | TokenKind::String => true,
        _ => match &*token.text {
            "]" => true,
            ")" => !ends_cast(tokens, index),
            "++" | "--" => index > 0 && tokens[index - 1].kind != TokenKind::Punctuator,
            _ => false,
        },
    }
}

/// Whether the token at `index` is the `)` of `(long)` or of `(T *)`. A bare typedef name is missed.
fn ends_cast(tokens: &[Token], index: usize) -> bool {
    let is_in_type = |token: &&Token| token.kind == TokenKind::Identifier || &*token.text == "*";
    if &*tokens[index].text != ")" {
        return false;
    }
    let length = tokens[..index].iter().rev().take_while(is_in_type).count();
    let Some(opening) = (index - length).checked_sub(1).filter(|_| length > 0) else {
        return false;
    };
    let follows_name = opening.checked_sub(1).is_some_and(|before| {
        let word = &tokens[before];
        word.kind == TokenKind::Identifier && (!is_keyword(word) || &*word.text == "sizeof")
    });
    let last = &tokens[index - 1];
    &*tokens[opening].text == "(" && !follows_name && (is_keyword(last) || &*last.text == "*")
}

fn is_keyword(token: &Token) -> bool {
    KEYWORDS.contains(&&*token.text)
}

fn is_tag(tokens: &[Token], index: usize) -> bool {
    index > 0 && matches!(&*tokens[index - 1].text, "struct" | "union" | "enum")
}

/// A `range` of `all` the tokens, on one line. After `max_bytes` the text is cut, and ends in `...`.
pub fn on_one_line(all: &[Token], range: TokenRange, max_bytes: usize) -> String {
    let tokens = &all[range.first as usize..=range.last as usize];
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if text.len() > max_bytes {
            return text + "...";
        }
        if has_space_before(tokens, index) {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}
