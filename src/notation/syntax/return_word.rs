//! Whether `return` is a word of the notation, or a name that the program has declared.
//!
//! No word is reserved, and `return -1` is a subtraction in a program with a cell called `return`.
//! The parser must know before it starts, so the search for a declaration goes by tokens alone.

use logos::Logos;

use super::token::{ItemKeyword, Token};
use crate::kernel::BinaryOp;
use crate::source::File;

/// The spelling of the word.
pub const RETURN: &str = "return";

/// How to read a `return` that `(`, `{`, `-` or `&` follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReturnWord {
    /// What follows is its value.
    Keyword,
    /// It is a name like any other.
    Name,
}

impl ReturnWord {
    /// Whether a `return` with `next` after it has a value.
    pub fn has_value(self, next: Token) -> bool {
        match next {
            Token::Name | Token::Number | Token::Character | Token::Text => true,
            Token::Not | Token::Tilde => true,
            Token::OpenParen | Token::OpenBrace => self == Self::Keyword,
            Token::Binary(BinaryOp::Sub | BinaryOp::And) => self == Self::Keyword,
            _ => false,
        }
    }
}

/// Whether `file` declares an item, a parameter or a local called `return`.
pub fn declares_return(file: &File) -> bool {
    // Lexing every file twice would slow all programs down for the sake of very few.
    if !file.text.contains(RETURN) || !may_declare_return(&file.text) {
        return false;
    }
    let mut lexer = Token::lexer(&file.text);
    let mut expects_name = false;
    let mut is_in_head = false;
    let mut open_parentheses: usize = 0;
    let mut previous = Token::End;
    while let Some(lexed) = lexer.next() {
        let token = lexed.unwrap_or(Token::Stray);
        let text = lexer.slice();
        if text == RETURN {
            let next = lexer.clone().next().and_then(Result::ok);
            let is_listed = match (previous, next) {
                (Token::OpenParen | Token::Comma, _) if is_in_head => true,
                // A macro such as `for` declares its first argument. A later one is an exit, as in
                // `unless(ok, return)`.
                (Token::OpenParen, next) => next == Some(Token::Comma),
                (Token::Comma, Some(Token::Equals | Token::Colon)) => true,
                (Token::Comma, _) => open_parentheses == 0,
                _ => false,
            };
            if expects_name || is_listed {
                return true;
            }
        }
        expects_name = match token {
            Token::Let | Token::Arrow => true,
            Token::Name => ItemKeyword::from_word(text).is_some_and(ItemKeyword::declares_names),
            // A state's number stands between `do` and its name.
            Token::Number | Token::Character => expects_name,
            _ => false,
        };
        is_in_head = match token {
            Token::OpenBrace | Token::Equals | Token::Semicolon => false,
            _ => is_in_head || expects_name,
        };
        match token {
            Token::OpenParen => open_parentheses += 1,
            Token::CloseParen => open_parentheses = open_parentheses.saturating_sub(1),
            _ => {}
        }
        previous = token;
    }
    false
}

/// Whether some `return` in `text` neither starts a statement or an arm, nor has a value after it.
fn may_declare_return(text: &str) -> bool {
    text.match_indices(RETURN).any(|(start, _)| {
        let before = text[..start].trim_end_matches(' ');
        let after = &text[start + RETURN.len()..];
        !before.ends_with(['{', '}', ';']) && !before.ends_with("=>") && !starts_with_word(after)
    })
}

/// Whether a name, a number or a string comes next on the line. The `in` of an option is the only
/// one of those that can follow a name which is being declared.
fn starts_with_word(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '"')
        && !text.starts_with("in")
}
