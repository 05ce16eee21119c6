//! The grammar of cells and options.
//!
//! ```text
//! cell    = name [ length ] [ type ] [ "@" binary ] [ first ]
//! option  = "option" name [ length ] [ "@" binary ] [ "in" allowed ] [ first ] ":" string
//! length  = "[" [ expression ] "]"
//! first   = "=" value
//! value   = binary | "[" { value "," } "]"
//! allowed = binary ".." binary | "[" { string "," } "]"
//! ```

use super::expression::{expression, without_assignment};
use super::node::NodeKind;
use super::parser::Parser;
use super::token::Token;
use super::tree::{Allowed, Cell, Expr, ExprId, FirstValue, OptionItem, Shape, Visibility};

/// One declaration of a `cell`.
pub fn cell(parser: &mut Parser, visibility: Visibility) -> Cell {
    let name = parser.name();
    let shape = shape(parser);
    parser.record_type(name);
    let address = address(parser);
    let first = first_value(parser, shape);
    Cell { name, shape, address, first, visibility }
}

/// An `@` and what follows it, if there is one.
fn address(parser: &mut Parser) -> Option<ExprId> {
    parser.eat(Token::At).then(|| without_assignment(parser))
}

/// What follows the name of a cell or a field: `[length]`, `[]` or neither.
pub fn shape(parser: &mut Parser) -> Shape {
    let open = parser.cursor.span;
    if !parser.eat(Token::OpenBracket) {
        return Shape::Single;
    }
    let is_fitted = parser.is_at(Token::CloseBracket);
    let shape = if is_fitted { Shape::Fitted } else { Shape::Array(expression(parser)) };
    parser.expect(Token::CloseBracket, "`]`");
    parser.note(NodeKind::Subscript, open);
    shape
}

/// An `=` and what follows it, if there is one.
fn first_value(parser: &mut Parser, shape: Shape) -> Option<FirstValue> {
    if !parser.eat(Token::Equals) {
        return None;
    }
    let open = parser.cursor.span;
    if parser.eat(Token::OpenBracket) {
        let values = parser.list(Token::CloseBracket, listed_value);
        parser.note(NodeKind::List, open);
        return Some(FirstValue::List(values));
    }
    if parser.is_at(Token::OpenBrace) && shape != Shape::Single {
        let hint = "a list of first values is written `[1, 2, 3]`";
        parser.unexpected_with_hint("`[` or a string", hint);
    }
    Some(FirstValue::One(without_assignment(parser)))
}

/// One of a list of first values. Those of a record are a list in turn.
fn listed_value(parser: &mut Parser) -> ExprId {
    let start = parser.cursor.span;
    if !parser.eat(Token::OpenBracket) {
        return without_assignment(parser);
    }
    let values = parser.nested(|parser| parser.list(Token::CloseBracket, listed_value));
    parser.finish(Expr::List(values), start)
}

/// What follows `option`.
pub fn option(parser: &mut Parser, visibility: Visibility) -> OptionItem {
    let name = parser.name();
    let shape = shape(parser);
    let address = address(parser);
    let allowed = allowed(parser);
    let first = first_value(parser, shape);
    let cell = Cell { name, shape, address, first, visibility };
    parser.expect(Token::Colon, "`:` and the option's help in quotes");
    let help = parser.string("the option's help in quotes");
    OptionItem { cell, allowed, help }
}

/// An `in` and what follows it, if there is one. Like the keywords of items, `in` is not reserved.
fn allowed(parser: &mut Parser) -> Option<Allowed> {
    if parser.cursor.text() != "in" {
        return None;
    }
    parser.cursor.advance();
    let open = parser.cursor.span;
    if parser.eat(Token::OpenBracket) {
        let choice = |parser: &mut Parser| parser.string("a choice in quotes");
        let choices = parser.list(Token::CloseBracket, choice);
        parser.note(NodeKind::List, open);
        return Some(Allowed::Choices(choices));
    }
    let low = without_assignment(parser);
    parser.expect(Token::Dots, "`..`");
    let high = without_assignment(parser);
    Some(Allowed::Range(low, high))
}
