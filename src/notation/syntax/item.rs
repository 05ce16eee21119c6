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
use super::node::NodeKind;
use super::parser::Parser;
use super::recovery::{skip_to_body, skip_to_item};
use super::skip::{TestBodies, block_length};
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
    let mut previous_start = parser.cursor.span;
    while !parser.is_at(Token::End) {
        if parser.eat(Token::Semicolon) {
            continue;
        }
        let start = parser.cursor.span;
        let errors_before = parser.errors;
        let keyword = match parser.cursor.item_keyword() {
            Some(keyword) if parser.is_at(Token::Name) => Some(item(parser, keyword, &mut items)),
            _ => {
                parser.fail(hints::not_an_item(&parser.cursor));
                parser.cursor.advance();
                None
            }
        };
        if parser.failed_at.take().is_some() {
            skip_to_item(&mut parser.cursor);
            // A `}` too many may have ended the blocks of the previous item too soon.
            let is_left_over = keyword.is_none() && parser.cursor.brace_balance().is_lt();
            let first = if is_left_over { previous_start } else { start };
            parser.ast.damage.push(first.to(parser.cursor.reach()));
        }
        previous_start = start;
        let sound = keyword.filter(|_| parser.errors == errors_before);
        parser.note(sound.map_or(NodeKind::DamagedItem, NodeKind::Item), start);
    }
    if !parser.ast.damage.is_empty() {
        items.retain(is_named);
    }
    items
}

/// Whether an item has the name that it is found by. A state is of use without one.
fn is_named(item: &Item) -> bool {
    match item {
        Item::Cell(cell) => !cell.name.is_missing(),
        Item::Option(option) => !option.cell.name.is_missing(),
        Item::Def(def) => !def.name.is_missing(),
        Item::Record(record) => !record.name.is_missing(),
        _ => true,
    }
}

/// Adds the item that starts with the current `keyword` to `items`, and gives the keyword that
/// follows its `private`. A `cell` may add several.
fn item(parser: &mut Parser, mut keyword: ItemKeyword, items: &mut Vec<Item>) -> ItemKeyword {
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
        ItemKeyword::Do => items.push(Item::Do(state(parser, visibility).into())),
        ItemKeyword::Main => items.push(Item::Main(body(parser))),
        ItemKeyword::Start => items.push(Item::Start(expression(parser))),
        ItemKeyword::Memory => items.push(Item::Memory(expression(parser))),
        ItemKeyword::Private => items.push(Item::Private(expression(parser))),
        ItemKeyword::Cell => {
            let cells = parser.declarations(|parser| cell(parser, visibility));
            items.extend(cells.into_iter().map(Item::Cell));
        }
        ItemKeyword::Def => items.push(Item::Def(def(parser, visibility).into())),
        ItemKeyword::Option => items.push(Item::Option(option(parser, visibility).into())),
        ItemKeyword::Enum => items.push(Item::Enum(enumeration(parser, visibility).into())),
        ItemKeyword::Record => items.push(Item::Record(record(parser, visibility).into())),
        ItemKeyword::Test => items.extend(test(parser).map(|test| Item::Test(test.into()))),
        ItemKeyword::Use => items.extend(use_item(parser).map(|used| Item::Use(used.into()))),
    }
    if !parser.is_damaged() {
        parser.semicolon();
    }
    keyword
}

/// The block of an item. It is looked for even if the head before it is damaged.
fn body(parser: &mut Parser) -> ExprId {
    if !parser.is_at(Token::OpenBrace) {
        parser.unexpected("`{`");
        skip_to_body(&mut parser.cursor);
    }
    block(parser)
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
fn use_item(parser: &mut Parser) -> Option<Use> {
    let span = parser.cursor.span;
    let path = parser.string("a path in quotes");
    if parser.is_damaged() {
        return None;
    }
    let mut alias = None;
    if parser.cursor.text() == "as" {
        parser.cursor.advance();
        alias = Some(parser.name());
    }
    Some(Use { path, span, alias })
}

/// What follows `test`, unless its body is skipped.
fn test(parser: &mut Parser) -> Option<Test> {
    let keyword = parser.cursor.previous_span;
    let name = parser.string("the test's name in quotes");
    let head = keyword.to(parser.cursor.previous_span);
    if parser.test_bodies == TestBodies::Skip && parser.is_at(Token::OpenBrace) {
        let rest = parser.cursor.text_left();
        if let Some(length) = block_length(rest) {
            parser.cursor.skip_block(length);
            return None;
        }
        // Searching to the end of the file for each of many tests would take quadratic time.
        parser.test_bodies = TestBodies::Parse;
    }
    Some(Test { name, head, body: body(parser) })
}

/// What follows `enum`.
fn enumeration(parser: &mut Parser, visibility: Visibility) -> Enum {
    if !parser.is_at(Token::OpenBrace) {
        let hint = "an enum has no name of its own: `enum { RED, GREEN }`";
        parser.unexpected_with_hint("`{`", hint);
    }
    let mut values = Vec::new();
    let mut steps = 0;
    let mut constants = members(parser, |parser| {
        let name = parser.name();
        if parser.eat(Token::Equals) {
            values.push(without_assignment(parser));
            steps = 0;
        }
        let body = counted_from(parser.ast, values.last().copied(), steps, name);
        steps += 1;
        Def { name, parameters: Vec::new(), positions: FxHashMap::default(), body, visibility }
    });
    constants.retain(|constant| !constant.name.is_missing());
    Enum { constants, values }
}

/// The constants of an `enum` or the fields of a `record`, with their braces.
fn members<T>(parser: &mut Parser, mut member: impl FnMut(&mut Parser) -> T) -> Vec<T> {
    if !parser.is_at(Token::OpenBrace) {
        parser.unexpected("`{`");
        skip_to_body(&mut parser.cursor);
    }
    let open = parser.cursor.span;
    if !parser.eat(Token::OpenBrace) {
        return Vec::new();
    }
    let members =
        parser.list(Token::CloseBrace, |parser| parser.node(NodeKind::Declaration, &mut member));
    parser.note(NodeKind::Members, open);
    members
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
fn record(parser: &mut Parser, visibility: Visibility) -> Record {
    let name = parser.name();
    let mut fields = members(parser, field);
    fields.retain(|field| !field.name.is_missing());
    if fields.is_empty() {
        parser.error(Diagnostic::error(name.span, "a record needs at least one field"));
    }
    Record { name, fields, visibility }
}

fn field(parser: &mut Parser) -> Field {
    let name = parser.name();
    let length = match shape(parser) {
        Shape::Single => None,
        Shape::Array(length) => Some(length),
        Shape::Fitted => {
            let error = Diagnostic::error(name.span, "an array in a record needs a length");
            parser.fail(error);
            None
        }
    };
    parser.record_type(name);
    Field { name, length }
}

/// What follows `do`. Only a state with a name can have parameters or a result.
fn state(parser: &mut Parser, visibility: Visibility) -> Do {
    let keyword = parser.cursor.previous_span;
    let has_number = matches!(parser.cursor.token, Token::Number | Token::Character);
    let number = has_number.then(|| parser.number());
    let mut name = None;
    let mut parameters = Vec::new();
    let mut result = None;
    if parser.is_at_name() || !has_number {
        name = Some(parser.name_of("a state's number or name"));
        parameters = parameter_list(parser, Parser::local_name);
        if parser.eat(Token::Arrow) {
            result = Some(parser.local_name());
        }
    }
    let head = keyword.to(parser.cursor.previous_span);
    let body = body(parser);
    Do { number, name, parameters, result, body, head, visibility }
}

/// What follows `def`.
fn def(parser: &mut Parser, visibility: Visibility) -> Def {
    let name = parser.name();
    let parameters = parameter_list(parser, Parser::name);
    if !parser.eat(Token::Equals) {
        let hint = "a macro is `def size = 10;` or `def twice(x) = 2 * x;`";
        parser.unexpected_with_hint("`=`", hint);
    }
    let body = expression(parser);
    let positions = parameters.iter().map(|parameter| parameter.symbol).zip(0..).collect();
    Def { name, parameters, positions, body, visibility }
}

/// Names in parentheses. No parentheses mean the same as empty ones.
fn parameter_list<'a>(
    parser: &mut Parser<'a>,
    parameter: fn(&mut Parser<'a>) -> Name,
) -> Vec<Name> {
    let open = parser.cursor.span;
    if !parser.eat(Token::OpenParen) {
        return Vec::new();
    }
    let mut parameters = parser.list(Token::CloseParen, parameter);
    parser.note(NodeKind::Arguments, open);
    parameters.retain(|parameter| !parameter.is_missing());
    parameters
}

/// One declaration of a `cell`.
fn cell(parser: &mut Parser, visibility: Visibility) -> Cell {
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

fn shape(parser: &mut Parser) -> Shape {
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
fn option(parser: &mut Parser, visibility: Visibility) -> OptionItem {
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
