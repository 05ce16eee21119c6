//! The grammar of items. Each ends in `;`, which may be left out after `}`.
//!
//! ```text
//! item       = "do" [ number ] [ name [ parameters ] [ "->" name ] ] block
//!            | "main" block
//!            | ("start" | "memory" | "private") expression
//!            | "cell" placed [ first ] { "," placed [ first ] }
//!            | "def" name [ parameters ] "=" expression
//!            | "option" placed [ "in" allowed ] [ first ] ":" string
//!            | "use" string
//! parameters = "(" { name "," } ")"
//! placed     = name [ "[" [ expression ] "]" ] [ "@" binary ]
//! first      = "=" (binary | "[" { binary "," } "]")
//! allowed    = binary ".." binary | "[" { string "," } "]"
//! ```

use super::expression::{block, expression, without_assignment};
use super::hints;
use super::parser::{Parsed, Parser};
use super::recovery::skip_to_item;
use super::token::{ItemKeyword, Token};
use super::tree::{Allowed, Cell, Def, Do, FirstValue, Item, Name, OptionItem, Shape};

/// All the items of a file. An error in one item does not stop it.
pub fn items(parser: &mut Parser) -> Vec<Item> {
    let mut items = Vec::new();
    while !parser.is_at(Token::End) {
        if parser.eat(Token::Semicolon) {
            continue;
        }
        let Some(keyword) = parser.cursor.item_keyword() else {
            parser.error(hints::not_an_item(&parser.cursor));
            parser.cursor.advance();
            skip_to_item(&mut parser.cursor);
            continue;
        };
        if item(parser, keyword, &mut items).is_err() {
            skip_to_item(&mut parser.cursor);
        }
    }
    items
}

/// Adds the item that starts with the current `keyword` to `items`. A `cell` may add several.
fn item(parser: &mut Parser, keyword: ItemKeyword, items: &mut Vec<Item>) -> Parsed<()> {
    parser.cursor.advance();
    match keyword {
        ItemKeyword::Do => items.push(Item::Do(state(parser)?.into())),
        ItemKeyword::Main => items.push(Item::Main(block(parser)?)),
        ItemKeyword::Start => items.push(Item::Start(expression(parser)?)),
        ItemKeyword::Memory => items.push(Item::Memory(expression(parser)?)),
        ItemKeyword::Private => items.push(Item::Private(expression(parser)?)),
        ItemKeyword::Cell => items.extend(parser.declarations(cell)?.into_iter().map(Item::Cell)),
        ItemKeyword::Def => items.push(Item::Def(def(parser)?.into())),
        ItemKeyword::Option => items.push(Item::Option(option(parser)?.into())),
        ItemKeyword::Use => {
            let span = parser.cursor.span;
            let path = parser.string("a path in quotes")?;
            items.push(Item::Use { path, span });
        }
    }
    parser.semicolon()
}

/// What follows `do`. Only a state with a name can have parameters or a result.
fn state(parser: &mut Parser) -> Parsed<Do> {
    let keyword = parser.cursor.previous_span;
    let number = match parser.cursor.token {
        Token::Number | Token::Character => Some(parser.number()),
        Token::Name => None,
        _ => return Err(parser.unexpected("a state's number or name")),
    };
    let mut name = None;
    let mut parameters = Vec::new();
    let mut result = None;
    if parser.is_at(Token::Name) {
        name = Some(parser.name()?);
        parameters = parameter_list(parser)?;
        if parser.eat(Token::Arrow) {
            result = Some(parser.name()?);
        }
    }
    let head = keyword.to(parser.cursor.previous_span);
    let body = block(parser)?;
    Ok(Do { number, name, parameters, result, body, head })
}

/// What follows `def`.
fn def(parser: &mut Parser) -> Parsed<Def> {
    let name = parser.name()?;
    let parameters = parameter_list(parser)?;
    if !parser.eat(Token::Equals) {
        let hint = "a macro is `def size = 10;` or `def twice(x) = 2 * x;`";
        return Err(parser.unexpected_with_hint("`=`", hint));
    }
    let body = expression(parser)?;
    let positions = parameters.iter().map(|parameter| parameter.symbol).zip(0..).collect();
    Ok(Def { name, parameters, positions, body })
}

/// Names in parentheses. No parentheses mean the same as empty ones.
fn parameter_list(parser: &mut Parser) -> Parsed<Vec<Name>> {
    if parser.eat(Token::OpenParen) {
        parser.list(Token::CloseParen, Parser::name)
    } else {
        Ok(Vec::new())
    }
}

/// One declaration of a `cell`.
fn cell(parser: &mut Parser) -> Parsed<Cell> {
    let mut cell = placed_name(parser)?;
    cell.first = first_value(parser, cell.shape)?;
    Ok(cell)
}

/// A name with its length and its address, where those are given, as a cell with no first value.
fn placed_name(parser: &mut Parser) -> Parsed<Cell> {
    let name = parser.name()?;
    let shape = shape(parser)?;
    let address = if parser.eat(Token::At) { Some(without_assignment(parser)?) } else { None };
    Ok(Cell { name, shape, address, first: None })
}

fn shape(parser: &mut Parser) -> Parsed<Shape> {
    if !parser.eat(Token::OpenBracket) {
        return Ok(Shape::Single);
    }
    if parser.eat(Token::CloseBracket) {
        return Ok(Shape::Fitted);
    }
    let length = expression(parser)?;
    parser.expect(Token::CloseBracket, "`]`")?;
    Ok(Shape::Array(length))
}

/// An `=` and what follows it, if there is one.
fn first_value(parser: &mut Parser, shape: Shape) -> Parsed<Option<FirstValue>> {
    if !parser.eat(Token::Equals) {
        return Ok(None);
    }
    if parser.eat(Token::OpenBracket) {
        let values = parser.list(Token::CloseBracket, without_assignment)?;
        return Ok(Some(FirstValue::List(values)));
    }
    if parser.is_at(Token::OpenBrace) && shape != Shape::Single {
        let hint = "a list of first values is written `[1, 2, 3]`";
        return Err(parser.unexpected_with_hint("`[` or a string", hint));
    }
    Ok(Some(FirstValue::One(without_assignment(parser)?)))
}

/// What follows `option`.
fn option(parser: &mut Parser) -> Parsed<OptionItem> {
    let mut cell = placed_name(parser)?;
    let allowed = allowed(parser)?;
    cell.first = first_value(parser, cell.shape)?;
    parser.expect(Token::Colon, "`:` and the option's help in quotes")?;
    let help = parser.string("the option's help in quotes")?;
    Ok(OptionItem { cell, allowed, help })
}

/// An `in` and what follows it, if there is one. Like the keywords of items, `in` is not reserved.
fn allowed(parser: &mut Parser) -> Parsed<Option<Allowed>> {
    if parser.cursor.text() != "in" {
        return Ok(None);
    }
    parser.cursor.advance();
    if parser.eat(Token::OpenBracket) {
        let choice = |parser: &mut Parser| parser.string("a choice in quotes");
        return Ok(Some(Allowed::Choices(parser.list(Token::CloseBracket, choice)?)));
    }
    let low = without_assignment(parser)?;
    parser.expect(Token::Dots, "`..`")?;
    let high = without_assignment(parser)?;
    Ok(Some(Allowed::Range(low, high)))
}
