//! The operators between operands, from the loosest to the tightest.

use super::parser::Parser;
use crate::c::parse::typing::Result;
use crate::c::tree::ExpressionId;
use crate::kernel::{BinaryOp, Logic, Precedence};

impl Parser<'_> {
    /// An expression that takes all the tokens.
    #[cfg(feature = "debug")]
    pub fn lone_expression(mut self) -> Result<ExpressionId> {
        let expression = self.expression()?;
        if !self.is_at_end() {
            return Err(self.expected("an operator"));
        }
        Ok(expression)
    }

    pub(super) fn expression(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        let mut before = Vec::new();
        let mut last = self.assignment()?;
        while self.eat(",") {
            before.push(last);
            last = self.assignment()?;
        }
        Ok(self.typer.comma(before, last, self.since(start)))
    }

    /// The value of a constant integer expression.
    pub(super) fn constant(&mut self) -> Result<i64> {
        let expression = self.conditional()?;
        self.typer.integer_constant(expression)
    }

    /// GNU C's `low ... high`, or one constant that is both.
    pub(super) fn constant_range(&mut self) -> Result<(i64, i64)> {
        let low = self.constant()?;
        Ok((low, if self.eat("...") { self.constant()? } else { low }))
    }

    pub(super) fn assignment(&mut self) -> Result<ExpressionId> {
        let target = self.conditional()?;
        let op = match self.text().strip_suffix('=').map(|rest| (rest, binary_operator(rest))) {
            Some(("", _)) => None,
            Some((_, Some(op))) if !op.compares() => Some(op),
            _ => return Ok(target),
        };
        self.advance();
        let value = self.nested(Self::assignment)?;
        match op {
            Some(op) => self.typer.update(op, target, value),
            None => self.typer.assign(target, value),
        }
    }

    /// A chain of `a ? b : c ? d : e` is read in a loop, so that it does not count as nesting.
    fn conditional(&mut self) -> Result<ExpressionId> {
        let mut branches = Vec::new();
        let mut last = self.chain(Logic::Or)?;
        while self.eat("?") {
            let then = if self.text() == ":" { None } else { Some(self.nested(Self::expression)?) };
            self.expect(":")?;
            branches.push((last, then));
            last = self.chain(Logic::Or)?;
        }
        branches.into_iter().try_rfold(last, |otherwise, (test, then)| match then {
            Some(then) => self.typer.conditional(test, then, otherwise),
            None => self.typer.binary_conditional(test, otherwise),
        })
    }

    /// A chain of `||` or of `&&`, or just one operand of it.
    fn chain(&mut self, logic: Logic) -> Result<ExpressionId> {
        let operand = |parser: &mut Self| match logic {
            Logic::Or => parser.chain(Logic::And),
            Logic::And => parser.binary(Precedence::And),
        };
        let start = self.here();
        let first = operand(self)?;
        if self.text() != logic.symbol() {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(logic.symbol()) {
            operands.push(operand(self)?);
        }
        self.typer.logic(logic, operands, self.since(start))
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn binary(&mut self, floor: Precedence) -> Result<ExpressionId> {
        let mut left = self.operand()?;
        while let Some(op) = binary_operator(self.text()).filter(|op| op.precedence() > floor) {
            self.advance();
            let right = self.binary(op.precedence())?;
            left = self.typer.binary(op, left, right)?;
        }
        Ok(left)
    }
}

fn binary_operator(text: &str) -> Option<BinaryOp> {
    Some(match text {
        "*" => BinaryOp::Mul,
        "/" => BinaryOp::Div,
        "%" => BinaryOp::Rem,
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Sub,
        "<<" => BinaryOp::Shl,
        ">>" => BinaryOp::Shr,
        "<" => BinaryOp::Lt,
        "<=" => BinaryOp::Le,
        ">" => BinaryOp::Gt,
        ">=" => BinaryOp::Ge,
        "==" => BinaryOp::Eq,
        "!=" => BinaryOp::Ne,
        "&" => BinaryOp::And,
        "^" => BinaryOp::Xor,
        "|" => BinaryOp::Or,
        _ => return None,
    })
}
