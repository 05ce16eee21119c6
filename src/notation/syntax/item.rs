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
//!            | option | enum | record
//! local      = name [ type ]
//! type       = ":" [ "&" ] [ name "." ] name
//! ```

use super::cell::{cell, option};
use super::expression::{block, expression};
use super::hints;
use super::members::{enumeration, record};
use super::node::NodeKind;
use super::parser::Parser;
use super::recovery::{skip_to_body, skip_to_item};
use super::skip::{TestBodies, block_length};
use super::token::{ItemKeyword, Token};
use super::tree::{Def, Do, ExprId, Item, Name, Test, Use, Visibility};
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
