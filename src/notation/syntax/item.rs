//! The grammar of items. Each ends in `;`, which may be left out after `}`.
//!
//! ```text
//! item       = [ "private" ] declaring
//!            | "main" block
//!            | ("start" | "memory" | "private") expression
//!            | "test" string block
//!            | "use" string [ "as" name ]
//! declaring  = "do" [ number ] [ name [ "(" { local "," } ")" ] [ "->" local ] ] block
//!            | "cell" cell { "," cell }
//!            | "def" name [ "(" { name "," } ")" ] "=" expression
//!            | "option" name [ length ] [ "@" binary ] [ "in" allowed ] [ first ] ":" string
//!            | "enum" "{" { name [ "=" binary ] "," } "}"
//!            | "record" name "{" { name [ length ] [ type ] "," } "}"
//! cell       = name [ length ] [ type ] [ "@" binary ] [ first ]
//! local      = name [ type ]
//! type       = ":" [ "&" ] [ name "." ] name
//! length     = "[" [ expression ] "]"
//! first      = "=" value
//! value      = binary | "[" { value "," } "]"
//! allowed    = binary ".." binary | "[" { string "," } "]"
//! ```

use rustc_hash::FxHashMap;

use super::expression::{block, expression, without_assignment};
use super::hints;
use super::parser::{Parsed, Parser};
use super::recovery::skip_to_item;
use super::token::{ItemKeyword, Token};
use super::tree::{
    Allowed, Ast, Cell, Def, Do, Enum, Expr, ExprId, Field, FirstValue, Item, Name, OptionItem,
    Record, Shape, Test, Use, Visibility,
};
use crate::kernel::BinaryOp;
use crate::source::Diagnostic;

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
fn item(parser: &mut Parser, mut keyword: ItemKeyword, items: &mut Vec<Item>) -> Parsed<()> {
    let mut visibility = Visibility::Public;
    if keyword == ItemKeyword::Private
        && let Some(next) = item_after_private(parser)
    {
        let span = parser.cursor.advance();
        if !next.declares_names() {
            let error = Diagnostic::error(span, "this item has no name to keep private");
            let hint = "`private` goes before `do`, `def`, `cell`, `option`, `enum` or `record`";
            parser.error(error.hint(hint));
        }
        keyword = next;
        visibility = Visibility::Private;
    }
    parser.cursor.advance();
    match keyword {
        ItemKeyword::Do => items.push(Item::Do(state(parser, visibility)?.into())),
        ItemKeyword::Main => items.push(Item::Main(block(parser)?)),
        ItemKeyword::Start => items.push(Item::Start(expression(parser)?)),
        ItemKeyword::Memory => items.push(Item::Memory(expression(parser)?)),
        ItemKeyword::Private => items.push(Item::Private(expression(parser)?)),
        ItemKeyword::Cell => {
            let cells = parser.declarations(|parser| cell(parser, visibility))?;
            items.extend(cells.into_iter().map(Item::Cell));
        }
        ItemKeyword::Def => items.push(Item::Def(def(parser, visibility)?.into())),
        ItemKeyword::Option => items.push(Item::Option(option(parser, visibility)?.into())),
        ItemKeyword::Enum => items.push(Item::Enum(enumeration(parser, visibility)?.into())),
        ItemKeyword::Record => items.push(Item::Record(record(parser, visibility)?.into())),
        ItemKeyword::Test => items.push(Item::Test(test(parser)?.into())),
        ItemKeyword::Use => items.push(Item::Use(use_item(parser)?.into())),
    }
    parser.semicolon()
}

/// The keyword after the current `private`, if an item starts there. In `private cell;` none does:
/// that is a size, given by a macro called `cell`.
fn item_after_private(parser: &Parser) -> Option<ItemKeyword> {
    let mut ahead = parser.cursor.ahead();
    let keyword = ItemKeyword::from_word(ahead.next()?.1)?;
    let starts_item = match ahead.next()?.0 {
        Token::Name | Token::Number | Token::Character | Token::Text => true,
        Token::OpenBrace => keyword == ItemKeyword::Enum,
        _ => false,
    };
    starts_item.then_some(keyword)
}

/// What follows `use`. Like the keywords of items, `as` is not reserved.
fn use_item(parser: &mut Parser) -> Parsed<Use> {
    let span = parser.cursor.span;
    let path = parser.string("a path in quotes")?;
    let mut alias = None;
    if parser.cursor.text() == "as" {
        parser.cursor.advance();
        alias = Some(parser.name()?);
    }
    Ok(Use { path, span, alias })
}

/// What follows `test`.
fn test(parser: &mut Parser) -> Parsed<Test> {
    let keyword = parser.cursor.previous_span;
    let name = parser.string("the test's name in quotes")?;
    let head = keyword.to(parser.cursor.previous_span);
    Ok(Test { name, head, body: block(parser)? })
}

/// What follows `enum`.
fn enumeration(parser: &mut Parser, visibility: Visibility) -> Parsed<Enum> {
    if !parser.eat(Token::OpenBrace) {
        let hint = "an enum has no name of its own: `enum { RED, GREEN }`";
        return Err(parser.unexpected_with_hint("`{`", hint));
    }
    let mut values = Vec::new();
    let mut steps = 0;
    let constants = parser.list(Token::CloseBrace, |parser| {
        let name = parser.name()?;
        if parser.eat(Token::Equals) {
            values.push(without_assignment(parser)?);
            steps = 0;
        }
        let body = counted_from(parser.ast, values.last().copied(), steps, name);
        steps += 1;
        Ok(Def { name, parameters: Vec::new(), positions: FxHashMap::default(), body, visibility })
    })?;
    Ok(Enum { constants, values })
}

/// The value of the constant `name`, which comes `steps` after the last written value, or after 0.
fn counted_from(ast: &mut Ast, written: Option<ExprId>, steps: i64, name: Name) -> ExprId {
    match written {
        Some(value) if steps == 0 => value,
        Some(first) => {
            let rest = vec![(BinaryOp::Add, ast.push(Expr::Number(steps), name.span))];
            ast.push(Expr::Chain { first, rest }, name.span)
        }
        None => ast.push(Expr::Number(steps), name.span),
    }
}

/// What follows `record`.
fn record(parser: &mut Parser, visibility: Visibility) -> Parsed<Record> {
    let name = parser.name()?;
    parser.expect(Token::OpenBrace, "`{`")?;
    let fields = parser.list(Token::CloseBrace, field)?;
    if fields.is_empty() {
        parser.error(Diagnostic::error(name.span, "a record needs at least one field"));
    }
    Ok(Record { name, fields, visibility })
}

fn field(parser: &mut Parser) -> Parsed<Field> {
    let name = parser.name()?;
    let length = match shape(parser)? {
        Shape::Single => None,
        Shape::Array(length) => Some(length),
        Shape::Fitted => {
            let error = Diagnostic::error(name.span, "an array in a record needs a length");
            return Err(parser.error(error));
        }
    };
    parser.record_type(name)?;
    Ok(Field { name, length })
}

/// What follows `do`. Only a state with a name can have parameters or a result.
fn state(parser: &mut Parser, visibility: Visibility) -> Parsed<Do> {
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
        parameters = parameter_list(parser, Parser::local_name)?;
        if parser.eat(Token::Arrow) {
            result = Some(parser.local_name()?);
        }
    }
    let head = keyword.to(parser.cursor.previous_span);
    let body = block(parser)?;
    Ok(Do { number, name, parameters, result, body, head, visibility })
}

/// What follows `def`.
fn def(parser: &mut Parser, visibility: Visibility) -> Parsed<Def> {
    let name = parser.name()?;
    let parameters = parameter_list(parser, Parser::name)?;
    if !parser.eat(Token::Equals) {
        let hint = "a macro is `def size = 10;` or `def twice(x) = 2 * x;`";
        return Err(parser.unexpected_with_hint("`=`", hint));
    }
    let body = expression(parser)?;
    let positions = parameters.iter().map(|parameter| parameter.symbol).zip(0..).collect();
    Ok(Def { name, parameters, positions, body, visibility })
}

/// Names in parentheses. No parentheses mean the same as empty ones.
fn parameter_list<'a>(
    parser: &mut Parser<'a>,
    parameter: fn(&mut Parser<'a>) -> Parsed<Name>,
) -> Parsed<Vec<Name>> {
    if parser.eat(Token::OpenParen) {
        parser.list(Token::CloseParen, parameter)
    } else {
        Ok(Vec::new())
    }
}

/// One declaration of a `cell`.
fn cell(parser: &mut Parser, visibility: Visibility) -> Parsed<Cell> {
    let name = parser.name()?;
    let shape = shape(parser)?;
    parser.record_type(name)?;
    let address = address(parser)?;
    let first = first_value(parser, shape)?;
    Ok(Cell { name, shape, address, first, visibility })
}

/// An `@` and what follows it, if there is one.
fn address(parser: &mut Parser) -> Parsed<Option<ExprId>> {
    if parser.eat(Token::At) { without_assignment(parser).map(Some) } else { Ok(None) }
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
        let values = parser.list(Token::CloseBracket, listed_value)?;
        return Ok(Some(FirstValue::List(values)));
    }
    if parser.is_at(Token::OpenBrace) && shape != Shape::Single {
        let hint = "a list of first values is written `[1, 2, 3]`";
        return Err(parser.unexpected_with_hint("`[` or a string", hint));
    }
    Ok(Some(FirstValue::One(without_assignment(parser)?)))
}

/// One of a list of first values. Those of a record are a list in turn.
fn listed_value(parser: &mut Parser) -> Parsed<ExprId> {
    let start = parser.cursor.span;
    if !parser.eat(Token::OpenBracket) {
        return without_assignment(parser);
    }
    let values = parser.nested(|parser| parser.list(Token::CloseBracket, listed_value))?;
    Ok(parser.finish(Expr::List(values), start))
}

/// What follows `option`.
fn option(parser: &mut Parser, visibility: Visibility) -> Parsed<OptionItem> {
    let name = parser.name()?;
    let shape = shape(parser)?;
    let address = address(parser)?;
    let allowed = allowed(parser)?;
    let first = first_value(parser, shape)?;
    let cell = Cell { name, shape, address, first, visibility };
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
