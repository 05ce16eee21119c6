//! The arithmetic of `#if`, by precedence climbing. Every value has 64 bits.

use super::lexer::PpToken;
use super::limits::check_nesting;
use crate::c::literals::{self, Number};
use crate::c::token::TokenKind;
use crate::source::{Diagnostic, Span, with_stack};

/// The binary operators, from those that bind least.
const OPERATORS: [&[&str]; 12] = [
    &[","],
    &["?"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Whether the condition on the `line` holds. Its `tokens` have had their macros expanded.
pub fn holds(tokens: &[PpToken], line: Span) -> Result<bool, Diagnostic> {
    let mut reader = Reader { tokens, line, depth: 0 };
    let value = reader.expression(0, true)?;
    if reader.tokens.is_empty() { Ok(value.is_true()) } else { Err(reader.expected("an operator")) }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn signed(value: impl Into<i64>) -> Self {
        Self { bits: value.into() as u64, is_unsigned: false }
    }

    fn is_true(self) -> bool {
        self.bits != 0
    }

    /// The number that its bits mean in a type that `is_unsigned` or not.
    fn number(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

/// Evaluates as it reads. An operand that a short circuit skips is not *live*, and may divide by 0.
struct Reader<'t> {
    tokens: &'t [PpToken],
    line: Span,
    depth: usize,
}

impl<'t> Reader<'t> {
    /// An expression of the operators from `OPERATORS[least]` on.
    fn expression(&mut self, least: usize, is_live: bool) -> Result<Value, Diagnostic> {
        let mut left = self.operand(is_live)?;
        while let Some((operator, level)) = self.take_operator(least) {
            if operator.is("?") {
                left = self.nested(|reader| reader.choice(left, level, is_live))?;
                continue;
            }
            let is_skipped = operator.is(if left.is_true() { "||" } else { "&&" });
            let right = self.expression(level + 1, is_live && !is_skipped)?;
            if is_live && !right.is_true() && (operator.is("/") || operator.is("%")) {
                return Err(operator.error("this condition divides by zero"));
            }
            left = apply(&operator.text, left, right);
        }
        Ok(left)
    }

    /// What follows the `?` after a `condition`.
    fn choice(
        &mut self,
        condition: Value,
        level: usize,
        is_live: bool,
    ) -> Result<Value, Diagnostic> {
        let yes = self.expression(0, is_live && condition.is_true())?;
        self.expect(":")?;
        let no = self.expression(level, is_live && !condition.is_true())?;
        let bits = if condition.is_true() { yes.bits } else { no.bits };
        Ok(Value { bits, is_unsigned: yes.is_unsigned || no.is_unsigned })
    }

    fn operand(&mut self, is_live: bool) -> Result<Value, Diagnostic> {
        let missing = self.expected("a value");
        let Some(token) = self.tokens.split_off_first() else { return Err(missing) };
        match (token.kind, &*token.text) {
            (TokenKind::Identifier, _) => Ok(Value::signed(0)),
            (TokenKind::Number, text) => integer(text).map_err(|why| token.error(why)),
            (TokenKind::Character, text) => character(text).map_err(|why| token.error(why)),
            (_, "(") => {
                let value = self.nested(|reader| reader.expression(0, is_live))?;
                self.expect(")")?;
                Ok(value)
            }
            (_, operator @ ("+" | "-" | "~" | "!")) => {
                let value = self.nested(|reader| reader.operand(is_live))?;
                Ok(match operator {
                    "-" => Value { bits: value.bits.wrapping_neg(), ..value },
                    "~" => Value { bits: !value.bits, ..value },
                    "!" => Value::signed(!value.is_true()),
                    _ => value,
                })
            }
            _ => Err(missing),
        }
    }

    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Value, Diagnostic>,
    ) -> Result<Value, Diagnostic> {
        self.depth += 1;
        check_nesting(self.depth, self.line)?;
        let value = with_stack(|| read(self));
        self.depth -= 1;
        value
    }

    fn take_operator(&mut self, least: usize) -> Option<(&'t PpToken, usize)> {
        let next = self.tokens.first()?;
        let level = (least..OPERATORS.len()).find(|&at| OPERATORS[at].contains(&&*next.text))?;
        self.tokens = &self.tokens[1..];
        Some((next, level))
    }

    fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        if !self.tokens.first().is_some_and(|next| next.is(text)) {
            return Err(self.expected(&format!("`{text}`")));
        }
        self.tokens = &self.tokens[1..];
        Ok(())
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let at = self.tokens.first().map_or(self.line.last(), |next| next.written_at);
        Diagnostic::error(at, format!("expected {what} in this condition"))
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    let is_unsigned = left.is_unsigned || right.is_unsigned;
    let (x, y) = (left.number(is_unsigned), right.number(is_unsigned));
    let arithmetic = |result: i128| Value { bits: result as u64, is_unsigned };
    match operator {
        "||" => Value::signed(x != 0 || y != 0),
        "&&" => Value::signed(x != 0 && y != 0),
        "|" => arithmetic(x | y),
        "^" => arithmetic(x ^ y),
        "&" => arithmetic(x & y),
        "==" => Value::signed(x == y),
        "!=" => Value::signed(x != y),
        "<" => Value::signed(x < y),
        ">" => Value::signed(x > y),
        "<=" => Value::signed(x <= y),
        ">=" => Value::signed(x >= y),
        "<<" => shift_left(left, right.number(right.is_unsigned)),
        ">>" => shift_left(left, -right.number(right.is_unsigned)),
        "+" => arithmetic(x + y),
        "-" => arithmetic(x - y),
        "*" => arithmetic(x.wrapping_mul(y)),
        "/" => arithmetic(x.checked_div(y).unwrap_or(0)),
        "%" => arithmetic(x.checked_rem(y).unwrap_or(0)),
        _comma => right,
    }
}

/// As in gcc, a negative `count` shifts the other way.
fn shift_left(value: Value, count: i128) -> Value {
    let (number, distance) = (value.number(value.is_unsigned), count.abs().min(64));
    let shifted = if count < 0 { number >> distance } else { number << distance };
    Value { bits: shifted as u64, ..value }
}

fn integer(text: &str) -> Result<Value, String> {
    let Number::Integer(value, _) = literals::number(text)? else {
        return Err(format!("`{text}` is not an integer"));
    };
    // Every integer has 64 bits here, so only one that needs them all is unsigned by its size.
    Ok(Value { bits: value as u64, is_unsigned: text.contains(['u', 'U']) || value < 0 })
}

fn character(text: &str) -> Result<Value, String> {
    let (value, ty) = literals::character(text)?;
    Ok(Value { bits: value as u64, is_unsigned: !ty.is_signed() })
}
