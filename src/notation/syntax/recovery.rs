//! Where to go on after a syntax error, so that one run finds more mistakes and invents few.
//!
//! The tokens that follow an error may mean anything. So these functions also go by the layout of
//! the text, which the grammar itself ignores.

use super::cursor::{Cursor, Depth};
use super::token::Token;

/// Whether an item surely starts here, although a block or an expression is still open.
///
/// That takes a keyword at the left margin with a word after it, which no expression has. If the
/// file lacks a `}`, one of those two signs is enough at the start of a line.
pub fn is_at_item(cursor: &Cursor) -> bool {
    if cursor.token == Token::Name
        && cursor.item_keyword().is_some()
        && cursor.known_item.get() != cursor.span
        && looks_like_item(cursor)
    {
        cursor.known_item.set(cursor.span);
    }
    cursor.known_item.get() == cursor.span
}

fn looks_like_item(cursor: &Cursor) -> bool {
    let has_word_after = cursor.ahead().next().is_some_and(|(token, text)| match token {
        Token::Name => text != "in",
        token => matches!(token, Token::Number | Token::Character | Token::Text),
    });
    match (cursor.is_at_left_margin(), has_word_after) {
        (true, true) => true,
        (false, false) => false,
        _ => cursor.starts_line() && cursor.brace_balance().is_gt(),
    }
}

/// Skips to where the next item most likely starts.
pub fn skip_to_item(cursor: &mut Cursor) {
    while cursor.token != Token::End && !may_start_item(cursor) {
        cursor.advance();
    }
    cursor.depth = Depth::default();
}

/// Skips the rest of an item's damaged head, up to the `{` of its body if it has one.
pub fn skip_to_body(cursor: &mut Cursor) {
    while !matches!(cursor.token, Token::OpenBrace | Token::End) && !may_start_item(cursor) {
        cursor.advance();
    }
}

fn may_start_item(cursor: &Cursor) -> bool {
    let follows_item =
        cursor.depth.braces == 0 && matches!(cursor.previous, Token::Semicolon | Token::CloseBrace);
    cursor.item_keyword().is_some()
        && (follows_item || cursor.is_at_left_margin() || is_at_item(cursor))
}

/// Whether the next statement of a block most likely starts here, or the block ends. `block` is
/// the depth just inside the block.
pub fn is_after_statement(cursor: &Cursor, block: Depth) -> bool {
    if cursor.token == Token::End || is_at_item(cursor) {
        return true;
    }
    let is_in_inner_braces = cursor.depth.braces > block.braces;
    !is_in_inner_braces
        && match (cursor.previous, cursor.token) {
            (_, Token::CloseBrace) => true,
            // The `;`s of C's `for (…; …; …)` end no statement.
            (Token::Semicolon, _) => {
                cursor.depth.brackets <= block.brackets || cursor.starts_line()
            }
            (Token::CloseBrace, next) => cursor.starts_line() && next != Token::Else,
            (_, Token::Let) => cursor.starts_line(),
            _ => false,
        }
}
