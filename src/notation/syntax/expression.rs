//! The grammar of expressions and blocks.
//!
//! ```text
//! expression = binary [ ("=" | "+=" | …) binary ]
//! binary     = unary { operator unary }
//! unary      = ("!" | "~" | "-" | "&") unary | "return" expression | postfix
//! postfix    = primary { "[" expression "]" | "." name }
//! primary    = number | character | string | call | match | block | "(" expression ")"
//! call       = [ name "." ] name [ "(" { expression "," } ")" ] [ block [ "else" (block | call) ] ]
//! match      = "match" "(" expression ")" "{" { pattern { "," pattern } "=>" expression "," } "}"
//! pattern    = "_" | binary [ ".." binary ]
//! block      = "{" { statement } [ expression ] "}"
//! statement  = ";" | "let" binding { "," binding } ";" | expression ";"
//! binding    = name [ ":" "&" [ name "." ] name ] "=" expression
//! ```

use super::cursor::Depth;
use super::hints::{self, COUNTING_LOOP, NO_INCREMENT};
use super::node::NodeKind;
use super::parser::Parser;
use super::recovery::{is_after_statement, is_at_item};
use super::return_word::RETURN;
use super::token::Token;
use super::tree::{Arm, Expr, ExprId, Name, Pattern, Statement};
use crate::kernel::{BinaryOp, Logic, Precedence, UnaryOp};
use crate::source::{Diagnostic, Span};

/// Any expression, an assignment included.
pub fn expression(parser: &mut Parser) -> ExprId {
    let start = parser.cursor.span;
    let place = without_assignment(parser);
    let op = match parser.cursor.token {
        Token::Equals => None,
        Token::Update(op) => Some(op),
        _ => return place,
    };
    parser.cursor.advance();
    let value = without_assignment(parser);
    if matches!(parser.cursor.token, Token::Equals | Token::Update(_)) {
        let error = Diagnostic::error(parser.cursor.span, "assignments cannot be chained");
        parser.fail(error.hint("an assignment yields 0: write `y = 5; x = y;`"));
    }
    parser.finish(Expr::Assign { place, op, value }, start)
}

/// An expression that leaves a following `=` alone.
pub fn without_assignment(parser: &mut Parser) -> ExprId {
    binary(parser, None)
}

/// An expression whose operators all bind tighter than `floor`.
///
/// Each round of the loop takes a whole run of operators of one precedence, and the operands in it
/// take all that binds tighter. In `x * y + z - w < 9`, the rounds make `x * y`, then
/// `(…) + z - w`, then `(…) < 9`.
fn binary(parser: &mut Parser, floor: Option<Precedence>) -> ExprId {
    let start = parser.cursor.span;
    let mut left = unary(parser);
    loop {
        let run = match parser.cursor.token {
            Token::Logic(logic) if Some(logic.precedence()) > floor => {
                logic_run(parser, left, logic)
            }
            Token::Binary(op) if Some(op.precedence()) > floor => {
                chain(parser, left, op.precedence())
            }
            _ => return left,
        };
        left = parser.finish(run, start);
    }
}

/// The run of `&&` or of `||` that follows `first`.
fn logic_run(parser: &mut Parser, first: ExprId, logic: Logic) -> Expr {
    let mut operands = vec![first];
    while parser.eat(Token::Logic(logic)) {
        operands.push(binary(parser, Some(logic.precedence())));
    }
    Expr::Logic(logic, operands)
}

/// The run of operators of one precedence that follows `first`.
fn chain(parser: &mut Parser, first: ExprId, precedence: Precedence) -> Expr {
    let mut rest = Vec::with_capacity(1);
    while let Token::Binary(op) = parser.cursor.token
        && op.precedence() == precedence
    {
        warn_if_line_continues(parser, op);
        parser.cursor.advance();
        rest.push((op, binary(parser, Some(precedence))));
    }
    Expr::Chain { first, rest }
}

/// After a `}`, a line that starts with `-` or `&` looks like a new statement, but is none.
fn warn_if_line_continues(parser: &mut Parser, op: BinaryOp) {
    let could_start_statement = matches!(op, BinaryOp::Sub | BinaryOp::And);
    let cursor = &parser.cursor;
    if could_start_statement && cursor.previous == Token::CloseBrace && cursor.starts_line() {
        let symbol = op.symbol();
        let message = format!("this `{symbol}` continues the expression that ends in `}}` above");
        parser.warn(cursor.span, message, "put `;` after the `}` to start a new statement");
    }
}

fn unary(parser: &mut Parser) -> ExprId {
    let apply: fn(ExprId) -> Expr = match parser.cursor.token {
        Token::Not => |operand| Expr::Unary(UnaryOp::Not, operand),
        Token::Tilde => |operand| Expr::Unary(UnaryOp::Complement, operand),
        Token::Binary(BinaryOp::Sub) => |operand| Expr::Unary(UnaryOp::Negate, operand),
        Token::Binary(BinaryOp::And) => Expr::AddressOf,
        Token::Name if is_at_return_value(parser) => return return_value(parser),
        _ => return postfix(parser),
    };
    let looks_like_decrement = parser.cursor.text_left().starts_with("--");
    let start = parser.cursor.advance();
    let operand = parser.nested(unary);
    let whole = parser.finish(apply(operand), start);
    if looks_like_decrement {
        parser.warn(parser.ast.span(whole), "this negates twice and changes nothing", NO_INCREMENT);
    }
    whole
}

/// `return value`. The value reaches as far to the right as it can.
fn return_value(parser: &mut Parser) -> ExprId {
    let start = parser.cursor.advance();
    let value = parser.nested(expression);
    parser.finish(Expr::Return(value), start)
}

fn is_at_return_value(parser: &Parser) -> bool {
    parser.cursor.text() == RETURN
        && parser.cursor.ahead().next().is_some_and(|(next, _)| parser.return_word.has_value(next))
}

/// A primary expression, with the indexes and the fields that follow it.
fn postfix(parser: &mut Parser) -> ExprId {
    let start = parser.cursor.span;
    let base = primary(parser);
    selectors(parser, base, start)
}

/// The indexes and the fields that follow `base`. A number has none, nor has what ends in `}`.
fn selectors(parser: &mut Parser, base: ExprId, start: Span) -> ExprId {
    let selected = match (parser.cursor.previous, parser.cursor.token) {
        (Token::CloseBrace, _) | (Token::Number, Token::Dot) => return base,
        (_, Token::OpenBracket) => {
            let open = parser.cursor.advance();
            let index = parser.nested(expression);
            parser.expect(Token::CloseBracket, "`]`");
            parser.note(NodeKind::Subscript, open);
            Expr::Index { array: base, index }
        }
        (_, Token::Dot) => {
            parser.cursor.advance();
            Expr::Field { base, name: parser.name() }
        }
        _ => return base,
    };
    let selected = parser.finish(selected, start);
    if !matches!(parser.cursor.token, Token::OpenBracket | Token::Dot) {
        return selected;
    }
    parser.nested(|parser| selectors(parser, selected, start))
}

fn primary(parser: &mut Parser) -> ExprId {
    let start = parser.cursor.span;
    let expr = match parser.cursor.token {
        Token::Number | Token::Character => Expr::Number(parser.number()),
        Token::Text => Expr::Text(parser.string_bytes()),
        Token::Name if parser.is_at_name() => return name_or_call(parser),
        Token::OpenBrace => return block(parser),
        Token::OpenParen => {
            parser.cursor.advance();
            let inner = parser.nested(expression);
            parser.expect(Token::CloseParen, "`)`");
            Expr::Parenthesised(inner)
        }
        _ => return parser.missing_expression("an expression"),
    };
    parser.finish(expr, start)
}

/// A name is a call if parentheses or a block follow it. So is `module.name`.
fn name_or_call(parser: &mut Parser) -> ExprId {
    let start = parser.cursor.span;
    let mut module = None;
    let mut name = parser.name();
    if is_at_call_in_module(parser) {
        parser.cursor.advance();
        module = Some(Box::new(name));
        name = parser.name();
    }
    let mut arguments = match parser.cursor.token {
        Token::OpenParen => parser.nested(|parser| arguments(parser, name)),
        Token::OpenBrace => Vec::new(),
        _ => return parser.finish(Expr::Name(name), name.span),
    };
    if let [value] = arguments[..]
        && module.is_none()
        && &parser.ast[name.symbol] == "match"
        && is_at_arms(parser)
    {
        let arms = parser.nested(arms);
        return parser.finish(Expr::Match { value, arms }, start);
    }
    match parser.cursor.token {
        Token::OpenBrace => {
            arguments.push(block(parser));
            if parser.eat(Token::Else) {
                arguments.push(after_else(parser));
            }
        }
        Token::Name | Token::Let if hints::has_body_in_c(&parser.ast[name.symbol]) => {
            parser.unexpected_with_hint("`{`", "a body always has braces");
        }
        _ => {}
    }
    parser.finish(Expr::Call { module, name, arguments: arguments.into() }, start)
}

/// Whether `.name(` or `.name {` comes next.
fn is_at_call_in_module(parser: &Parser) -> bool {
    if !parser.is_at(Token::Dot) {
        return false;
    }
    let mut ahead = parser.cursor.ahead().map(|(token, _)| token);
    ahead.next() == Some(Token::Name)
        && matches!(ahead.next(), Some(Token::OpenParen | Token::OpenBrace))
}

/// Whether the current token opens the arms of a `match`. A program may have a macro of that name,
/// so only a `=>` tells them from a block.
fn is_at_arms(parser: &Parser) -> bool {
    let ends_patterns = |token: &Token| {
        matches!(token, Token::FatArrow | Token::Semicolon | Token::OpenBrace | Token::CloseBrace)
    };
    parser.is_at(Token::OpenBrace)
        && parser.cursor.ahead().map(|(token, _)| token).find(ends_patterns)
            == Some(Token::FatArrow)
}

/// The arms of a `match`, with their braces. The comma after an arm may be left out after `}`.
fn arms(parser: &mut Parser) -> Vec<Arm> {
    let open = parser.cursor.advance();
    let mut arms = Vec::new();
    while !parser.eat(Token::CloseBrace) {
        let start = parser.cursor.span;
        arms.push(parser.node(NodeKind::Arm, arm));
        let needs_no_comma =
            parser.cursor.previous == Token::CloseBrace || parser.is_at(Token::CloseBrace);
        if !parser.eat(Token::Comma) && (!needs_no_comma || parser.cursor.span == start) {
            let hint = "an arm is one expression; several statements go in a block";
            parser.unexpected_with_hint("`,` or `}`", hint);
            break;
        }
    }
    parser.note(NodeKind::Arms, open);
    arms
}

fn arm(parser: &mut Parser) -> Arm {
    let mut patterns = vec![pattern(parser)];
    while parser.eat(Token::Comma) && !parser.is_at(Token::FatArrow) {
        patterns.push(pattern(parser));
    }
    parser.expect(Token::FatArrow, "`=>`");
    // A block ends the arm. Otherwise the `-` of a pattern after it would be a subtraction.
    let body = match parser.cursor.token {
        Token::OpenBrace => block(parser),
        _ => expression(parser),
    };
    Arm { patterns, body }
}

fn pattern(parser: &mut Parser) -> Pattern {
    if parser.cursor.text() == "_" {
        return Pattern::Any(parser.cursor.advance());
    }
    let low = without_assignment(parser);
    if !parser.eat(Token::Dots) {
        return Pattern::Value(low);
    }
    if parser.is_at(Token::Equals) {
        let hint = "`low..high` includes both of its ends";
        parser.unexpected_with_hint("the end of the range", hint);
    }
    Pattern::Range(low, without_assignment(parser))
}

/// The arguments of `callee` that stand in parentheses.
fn arguments(parser: &mut Parser, callee: Name) -> Vec<ExprId> {
    let open = parser.cursor.advance();
    let arguments = parser.list(Token::CloseParen, |parser| {
        refuse_c_for(parser, callee);
        let argument = expression(parser);
        refuse_c_for(parser, callee);
        argument
    });
    parser.note(NodeKind::Arguments, open);
    arguments
}

/// A `;` is an error among any arguments, but in `for (…; …; …)` it is clear what was meant.
fn refuse_c_for(parser: &mut Parser, callee: Name) {
    if parser.is_at(Token::Semicolon) && &parser.ast[callee.symbol] == "for" {
        let error = Diagnostic::error(parser.cursor.span, "`for` takes commas, not `;`");
        parser.fail(error.hint(COUNTING_LOOP));
    }
}

/// The last argument of a call: a block, or another call that ends in one, as in `else if`.
fn after_else(parser: &mut Parser) -> ExprId {
    const EXPECTED: &str = "a block, or a call with a block, after `else`";
    match parser.cursor.token {
        Token::OpenBrace => block(parser),
        Token::Name if parser.is_at_name() => {
            let call = parser.nested(name_or_call);
            if parser.cursor.previous != Token::CloseBrace {
                let message = format!("expected {EXPECTED}");
                parser.fail(Diagnostic::error(parser.ast.span(call), message));
            }
            call
        }
        _ => parser.missing_expression(EXPECTED),
    }
}

/// A block with its braces. An error in one statement does not stop it.
pub fn block(parser: &mut Parser) -> ExprId {
    let open = parser.cursor.span;
    if !parser.expect(Token::OpenBrace, "`{`") {
        let empty = Expr::Block { statements: Vec::new(), value: None };
        return parser.ast.push(empty, Span::empty_at(parser.cursor.previous_span.end));
    }
    let outer_failure = parser.failed_at.take();
    let was_muted = parser.is_muted;
    parser.is_muted |= outer_failure.is_some();
    let block = parser.nested(|parser| rest_of_block(parser, open));
    parser.is_muted = was_muted;
    parser.failed_at = parser.failed_at.or(outer_failure);
    parser.finish(block, open)
}

/// What follows the `{` at `open`, up to and including its `}`.
fn rest_of_block(parser: &mut Parser, open: Span) -> Expr {
    let depth = parser.cursor.depth;
    let mut statements = Vec::new();
    let mut value = None;
    let mut has_skipped = false;
    while !parser.eat(Token::CloseBrace) {
        if parser.is_at(Token::End) || is_at_item(&parser.cursor) {
            // If text was skipped after an error, the `}` may have been in it.
            parser.is_muted |= has_skipped;
            parser.fail(Diagnostic::error(open, "this `{` is never closed"));
            break;
        }
        if parser.eat(Token::Semicolon) {
            continue;
        }
        let start = parser.cursor.span;
        let statement = statement(parser);
        let ends_block = parser.is_at(Token::CloseBrace);
        if !ends_block && !parser.is_damaged() {
            parser.semicolon();
        }
        match statement {
            _ if parser.is_damaged() => {
                has_skipped = true;
                statements.push(recover(parser, statement, start, depth));
            }
            Statement::Discard(last) if ends_block => value = Some(last),
            _ => statements.push(statement),
        }
    }
    Expr::Block { statements, value }
}

/// A statement without its `;`.
fn statement(parser: &mut Parser) -> Statement {
    let start = parser.cursor.span;
    if !parser.eat(Token::Let) {
        return Statement::Discard(expression(parser));
    }
    let bindings = parser.declarations(binding);
    parser.note(NodeKind::Let, start);
    Statement::Let(bindings)
}

/// Skips the rest of the damaged statement that began at `start`, in a block of depth `block`. Its
/// last expression becomes an [`Expr::Error`], which also has those that are found on the way.
fn recover(parser: &mut Parser, mut statement: Statement, start: Span, block: Depth) -> Statement {
    let mut found = Vec::new();
    while !parser.is_at(Token::End)
        && (parser.cursor.span == start || !is_after_statement(&parser.cursor, block))
    {
        if parser.is_at_name() || parser.is_at(Token::OpenBrace) {
            found.push(expression(parser));
        } else {
            parser.cursor.advance();
        }
    }
    parser.cursor.depth.brackets = block.brackets;
    parser.failed_at = None;
    parser.note(NodeKind::DamagedStatement, start);
    parser.ast.damage.push(start.to(parser.cursor.reach()));

    let last = match &mut statement {
        Statement::Discard(expr) => Some(expr),
        Statement::Let(bindings) => bindings.last_mut().map(|(_, value)| value),
    };
    if let Some(last) = last {
        let span = parser.ast.span(*last).to(parser.cursor.reach());
        found.insert(0, *last);
        *last = parser.ast.push(Expr::Error(found), span);
    }
    statement
}

/// One `name = value` of a `let`.
fn binding(parser: &mut Parser) -> (Name, ExprId) {
    let name = parser.local_name();
    if !parser.eat(Token::Equals) {
        let hint = if parser.is_at(Token::OpenBracket) {
            "a local is one value; an array is an item, `cell row[9];`"
        } else {
            "a local has a first value: `let x = 0;`"
        };
        parser.unexpected_with_hint("`=`", hint);
    }
    (name, expression(parser))
}
