//! Turns text into a tree of items and expressions. Names mean nothing yet.
//!
//! The parser is recursive descent, with precedence climbing for binary operators. Its files build
//! on each other in this order:
//!
//! | file | job |
//! |---|---|
//! | `token`, `literal`, `tree` | the tokens, the values of literals, and the tree to build |
//! | `lexer` | finds the tokens of a text, also after an unclosed string |
//! | `node` | the nodes of the lossless tree |
//! | `return_word` | tells whether a program has a `return` of its own |
//! | `skip` | finds the end of a test that is not wanted, without parsing it |
//! | `cursor` | moves through the tokens of a file |
//! | `hints`, `recovery` | say what is wrong at the cursor, and find where to go on |
//! | `parser`, `pieces` | report errors, add to the tree, and take tokens, literals and lists |
//! | `expression`, `cell`, `members`, `item` | the grammar, with a function for each rule |
//! | `lossless` | the tree that keeps spaces, comments and errors, for the formatter and the editor |

mod cell;
mod cursor;
mod expression;
mod hints;
mod item;
mod lexer;
mod literal;
mod lossless;
mod members;
mod node;
mod parser;
mod pieces;
mod recovery;
mod return_word;
mod skip;
mod token;
mod tree;

pub use self::hints::{COUNTING_LOOP, NO_SWITCH};
pub use self::lossless::{Leaf, LeafKind, Step, SyntaxTree, leaves};
pub use self::node::NodeKind;
pub use self::return_word::{ReturnWord, declares_return};
pub use self::skip::TestBodies;
pub use self::token::{ItemKeyword, Token};
pub use self::tree::*;

use self::cursor::{Cursor, Input};
use self::parser::Parser;
use crate::source::{Diagnostics, File};

/// The items of `file`, as far as they can be read. Their expressions go into `ast`.
pub fn parse(
    file: &File,
    return_word: ReturnWord,
    test_bodies: TestBodies,
    ast: &mut Ast,
    diagnostics: &mut Diagnostics,
) -> Vec<Item> {
    let mut parser = Parser::new(Cursor::new(file, Input::File), return_word, ast, diagnostics);
    parser.test_bodies = test_bodies;
    item::items(&mut parser)
}

/// The one expression that is all of `file`, a line typed into the debugger. If the line ends too
/// soon, the error has an empty span.
#[cfg(feature = "debug")]
pub fn parse_expression(
    file: &File,
    ast: &mut Ast,
    diagnostics: &mut Diagnostics,
) -> Option<ExprId> {
    let mut parser =
        Parser::new(Cursor::new(file, Input::Line), ReturnWord::Name, ast, diagnostics);
    let expression = expression::expression(&mut parser);
    parser.expect(token::Token::End, "an operator");
    (!parser.is_damaged()).then_some(expression)
}
