//! The colours of a text. They come from its tokens alone, so they hold while it is half typed.

use std::ops::Range;

use super::built_ins::built_ins_called;
use super::tokens::tokens;
use crate::notation::{ItemKeyword, LeafKind, Token, leaves};

/// What sort of text a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// From a `#` to the end of its line.
    Comment,
    /// A word of the grammar, or a macro of the prelude that reads like one, such as `for`.
    Keyword,
    /// `a`, or a call that needs no item, such as `print`.
    BuiltIn,
    /// Any other name that is followed by `(`.
    Call,
    /// Any other name.
    Name,
    /// A number.
    Number,
    /// A string or a character.
    String,
    /// `&&` or `||`.
    Logic,
    /// Any other operator.
    Operator,
    /// A bracket or a separator.
    Punctuation,
    /// Text that is no token.
    Invalid,
}

/// The names that steer a run, and so read as keywords wherever they stand.
const CONTROL_WORDS: [&str; 10] =
    ["if", "when", "while", "for", "for_down", "loop", "match", "return", "break", "continue"];

/// The tokens and comments of `text` in order, each with its bytes.
pub fn highlights(text: &str) -> Vec<(Highlight, Range<usize>)> {
    let mut following = tokens(text).skip(1).map(|(token, _)| token);
    let mut brace_depth = 0_usize;
    let mut starts_item = true;
    let mut highlights = Vec::new();
    for leaf in leaves(text) {
        let token = match leaf.kind {
            LeafKind::Token(token) => token,
            LeafKind::Comment => {
                highlights.push((Highlight::Comment, leaf.range));
                continue;
            }
            LeafKind::Space => continue,
        };
        let word = &text[leaf.range.clone()];
        let is_called = following.next() == Some(Token::OpenParen);
        // Anywhere but at the start of an item, such a word is an ordinary name.
        let item_keyword = ItemKeyword::from_word(word).filter(|_| starts_item);
        let highlight = match item_keyword {
            Some(_) => Highlight::Keyword,
            None => highlight_of(token, word, is_called),
        };
        highlights.push((highlight, leaf.range));

        match token {
            Token::OpenBrace => brace_depth += 1,
            Token::CloseBrace => brace_depth = brace_depth.saturating_sub(1),
            _ => {}
        }
        starts_item = item_keyword == Some(ItemKeyword::Private)
            || brace_depth == 0 && matches!(token, Token::Semicolon | Token::CloseBrace);
    }
    highlights
}

fn highlight_of(token: Token, word: &str, is_called: bool) -> Highlight {
    let is_built_in =
        || built_ins_called(word).any(|built_in| built_in.parameters().is_some() == is_called);
    match token {
        Token::Let | Token::Else => Highlight::Keyword,
        Token::Name if CONTROL_WORDS.contains(&word) => Highlight::Keyword,
        Token::Name if is_built_in() => Highlight::BuiltIn,
        Token::Name if is_called => Highlight::Call,
        Token::Name => Highlight::Name,
        Token::Number => Highlight::Number,
        Token::Text | Token::Character => Highlight::String,
        Token::Logic(_) => Highlight::Logic,
        Token::Binary(_) | Token::Update(_) | Token::Equals | Token::Not | Token::Tilde => {
            Highlight::Operator
        }
        Token::Stray => Highlight::Invalid,
        _ => Highlight::Punctuation,
    }
}
