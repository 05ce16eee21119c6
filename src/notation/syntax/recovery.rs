//! Where to go on after a syntax error, so that one run finds more mistakes and invents few.
//!
//! The tokens that follow an error may mean anything. So these functions also go by the layout of
//! the text, which the grammar itself ignores.

use super::cursor::{Cursor, Depth};
use super::token::Token;

/// Whether an item surely starts here, although a block is still open. That takes a keyword at the
/// left margin with a name or a number after it, for no statement starts with two words.
pub fn is_at_item(cursor: &Cursor) -> bool {
    let after_token = &cursor.text_left()[cursor.text().len()..];
    cursor.item_keyword().is_some()
        && cursor.is_at_left_margin()
        && after_token.trim_start_matches(' ').starts_with(char::is_alphanumeric)
}

/// Skips to where the next item most likely starts.
pub fn skip_to_item(cursor: &mut Cursor) {
    while cursor.token != Token::End {
        let follows_item = cursor.depth.braces == 0
            && matches!(cursor.previous, Token::Semicolon | Token::CloseBrace);
        if cursor.item_keyword().is_some() && (follows_item || cursor.is_at_left_margin()) {
            break;
        }
        cursor.advance();
    }
    cursor.depth = Depth::default();
}

/// Skips to where the next statement of a block most likely starts, or to the block's `}`. `block`
/// is the depth just inside the block.
pub fn skip_to_statement(cursor: &mut Cursor, block: Depth) {
    let is_in_inner_block = |cursor: &Cursor| cursor.depth.braces > block.braces;
    while cursor.token != Token::End {
        if cursor.token == Token::CloseBrace && !is_in_inner_block(cursor) {
            break;
        }
        cursor.advance();
        let follows_statement = match cursor.previous {
            // The `;`s of C's `for (…; …; …)` end no statement.
            Token::Semicolon => cursor.depth.brackets <= block.brackets || cursor.starts_line(),
            Token::CloseBrace => cursor.starts_line() && cursor.token != Token::Else,
            _ => false,
        };
        if follows_statement && !is_in_inner_block(cursor) {
            break;
        }
    }
    cursor.depth.brackets = block.brackets;
}
