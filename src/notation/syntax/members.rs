//! The grammar of `enum` and `record`.
//!
//! ```text
//! enum   = "enum" "{" { name [ "=" binary ] "," } "}"
//! record = "record" name "{" { name [ length ] [ type ] "," } "}"
//! ```

use rustc_hash::FxHashMap;

use super::cell::shape;
use super::expression::without_assignment;
use super::node::NodeKind;
use super::parser::Parser;
use super::recovery::skip_to_body;
use super::token::Token;
use super::tree::{Ast, Def, Enum, Expr, ExprId, Field, Name, Record, Shape, Visibility};
use crate::kernel::BinaryOp;
use crate::source::Diagnostic;

/// What follows `enum`.
pub fn enumeration(parser: &mut Parser, visibility: Visibility) -> Enum {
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
pub fn record(parser: &mut Parser, visibility: Visibility) -> Record {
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
