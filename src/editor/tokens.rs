//! What the tokens alone can tell, in text that may be half typed.

use std::ops::Range;

use crate::notation::{Leaf, LeafKind, Token, leaves};

/// The tokens of `text`, each with its range.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    leaves(text).filter_map(|Leaf { kind, range }| match kind {
        LeafKind::Token(token) => Some((token, range)),
        LeafKind::Comment | LeafKind::Space => None,
    })
}

/// Whether all of `text` is one name.
pub fn is_name(text: &str) -> bool {
    tokens(text).next() == Some((Token::Name, 0..text.len()))
}

/// The word that is being typed at `offset`, which may be empty so far. There is none in a comment
/// or a literal.
pub fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let before = leaves(text).find(|leaf| leaf.range.start < offset && offset <= leaf.range.end);
    match before {
        Some(Leaf { kind: LeafKind::Token(Token::Name | Token::Let | Token::Else), range }) => {
            Some(range)
        }
        Some(Leaf { kind: LeafKind::Comment, .. })
        | Some(Leaf {
            kind: LeafKind::Token(Token::Number | Token::Text | Token::Character | Token::Stray),
            ..
        }) => None,
        _ => Some(offset..offset),
    }
}

/// A call whose `)` has not come yet.
pub struct OpenCall {
    pub name: Range<usize>,
    /// How many arguments are complete.
    pub commas: usize,
}

enum Bracket {
    Call(OpenCall),
    /// A `(` or a `[` that starts no arguments.
    Plain,
    Brace,
}

/// The innermost call among whose arguments `offset` is. A block hides the calls around it.
pub fn call_around(text: &str, offset: usize) -> Option<OpenCall> {
    let mut open = Vec::new();
    let mut name = None;
    let is_inside_block = |bracket: &mut Bracket| !matches!(bracket, Bracket::Brace);
    for (token, range) in tokens(text).take_while(|(_, range)| range.end <= offset) {
        match (token, name.take()) {
            (Token::Name, _) => name = Some(range),
            (Token::OpenParen, Some(name)) => {
                open.push(Bracket::Call(OpenCall { name, commas: 0 }))
            }
            (Token::OpenParen | Token::OpenBracket, _) => open.push(Bracket::Plain),
            (Token::OpenBrace, _) => open.push(Bracket::Brace),
            (Token::CloseParen | Token::CloseBracket, _) => {
                open.pop_if(is_inside_block);
            }
            // The end of a statement also ends the calls that were left open in it.
            (Token::Semicolon | Token::CloseBrace, _) => {
                while open.pop_if(is_inside_block).is_some() {}
                open.pop_if(|_| token == Token::CloseBrace);
            }
            (Token::Comma, _) => {
                if let Some(Bracket::Call(call)) = open.last_mut() {
                    call.commas += 1;
                }
            }
            _ => {}
        }
    }
    match open.into_iter().rfind(|bracket| !matches!(bracket, Bracket::Plain))? {
        Bracket::Call(call) => Some(call),
        Bracket::Plain | Bracket::Brace => None,
    }
}
