//! Constant expressions.
//!
//! An operator whose operands are numbers is folded as soon as it is made. Where C requires a
//! constant, the evaluation goes further: through `&&`, `||` and `?:`, and to addresses.

use super::typer::{Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{Definition, ExpressionId, ExpressionKind, GlobalId};
use crate::c::types::{Integer, Type, TypeId, from_little_endian};
use crate::kernel::{BinaryOp, UnaryOp};
use crate::source::{Diagnostic, with_stack};

/// A number, or the address of a global plus a number.
#[derive(Clone, Copy)]
pub struct Constant {
    pub base: Option<GlobalId>,
    pub value: i64,
}

impl Constant {
    fn number(value: i64) -> Self {
        Self { base: None, value }
    }

    fn is_true(self) -> bool {
        self.base.is_some() || self.value != 0
    }
}

/// The error is the part of the expression that is not constant.
type Evaluation = std::result::Result<Constant, ExpressionId>;

impl Typer<'_> {
    /// Adds an operator, or its value if its operands are numbers.
    pub(super) fn add_folded(
        &mut self,
        kind: ExpressionKind,
        ty: TypeId,
        at: TokenRange,
    ) -> ExpressionId {
        let is_number = |operand| matches!(self.kind_of(operand), ExpressionKind::Number(_));
        let has_only_numbers = match kind {
            ExpressionKind::Cast(operand) | ExpressionKind::Unary(_, operand) => is_number(operand),
            ExpressionKind::Binary(_, left, right) => is_number(left) && is_number(right),
            ExpressionKind::Conditional { test, then, otherwise } => {
                [test, then, otherwise].into_iter().all(is_number)
            }
            _ => false,
        };
        let expression = self.add(kind, ty, at);
        if has_only_numbers && let Ok(constant) = self.evaluate(expression) {
            self.tree.expressions[expression].kind = ExpressionKind::Number(constant.value);
        }
        expression
    }

    /// The value of an expression that must be a constant integer.
    pub fn integer_constant(&mut self, expression: ExpressionId) -> Result<i64> {
        let value = self.integer_rvalue(expression)?;
        match self.evaluate(value) {
            Ok(Constant { base: None, value }) => Ok(value),
            Ok(_) => Err(self.not_constant(value)),
            Err(culprit) => Err(self.not_constant(culprit)),
        }
    }

    pub(super) fn not_constant(&self, culprit: ExpressionId) -> Diagnostic {
        let message = match self.kind_of(culprit) {
            ExpressionKind::Unsupported(message) => message,
            &ExpressionKind::Binary(op, _, right)
                if op.divides() && self.evaluate(right).is_ok_and(|it| !it.is_true()) =>
            {
                "this constant divides by zero"
            }
            _ => "this must be a constant",
        };
        self.error(self.tokens_of(culprit), message)
    }

    pub(super) fn evaluate(&self, expression: ExpressionId) -> Evaluation {
        let integer = self.tree.types.scalar(self.type_of(expression));
        let constant = with_stack(|| self.evaluate_unconverted(expression))?;
        match (constant.base, integer.ok_or(expression)?) {
            (None, integer) => Ok(Constant::number(integer.convert(constant.value))),
            (Some(_), Integer::Bool) => Ok(Constant::number(1)),
            // Every address fits in an `int`.
            (Some(_), integer) if integer.size() >= 4 => Ok(constant),
            _ => Err(expression),
        }
    }

    fn evaluate_unconverted(&self, expression: ExpressionId) -> Evaluation {
        match *self.kind_of(expression) {
            ExpressionKind::Number(value) => Ok(Constant::number(value)),
            ExpressionKind::Global(_)
            | ExpressionKind::Dereference(_)
            | ExpressionKind::Member { bits: None, .. } => self.read(expression).ok_or(expression),
            ExpressionKind::AddressOf(place) => self.evaluate_address(place),
            ExpressionKind::Cast(operand) => self.evaluate(operand),
            ExpressionKind::Unary(op, operand) => match self.evaluate(operand)? {
                Constant { base: None, value } => Ok(Constant::number(op.apply(value))),
                _ if op == UnaryOp::Not => Ok(Constant::number(0)),
                _ => Err(expression),
            },
            ExpressionKind::Binary(op, left, right) => {
                let integer = self.tree.types.scalar(self.type_of(left)).ok_or(left)?;
                apply(op, integer, self.evaluate(left)?, self.evaluate(right)?).ok_or(expression)
            }
            ExpressionKind::Logic(logic, ref operands) => {
                let deciding = logic.deciding_truth();
                for &operand in operands {
                    if self.evaluate(operand)?.is_true() == deciding {
                        return Ok(Constant::number(deciding.into()));
                    }
                }
                Ok(Constant::number((!deciding).into()))
            }
            ExpressionKind::Conditional { test, then, otherwise } => {
                self.evaluate(if self.evaluate(test)?.is_true() { then } else { otherwise })
            }
            _ => Err(expression),
        }
    }

    /// The integer at `place`, if that is within a literal or a `const` object.
    fn read(&self, place: ExpressionId) -> Option<Constant> {
        let Type::Integer(integer) = *self.shape_of(place) else { return None };
        let Constant { base, value: offset } = self.evaluate_address(place).ok()?;
        let global = &self.tree.globals[base?];
        let Definition::Object(object) = &global.definition else { return None };
        let is_fixed = global.name.is_none() || self.read_only.contains(&base?);
        let is_all_numbers = object.relocations.is_empty() && object.unsupported.is_none();
        let bytes =
            object.bytes.get(usize::try_from(offset).ok()?..)?.get(..integer.size() as usize)?;
        (is_fixed && is_all_numbers).then(|| Constant::number(from_little_endian(bytes)))
    }

    fn evaluate_address(&self, mut place: ExpressionId) -> Evaluation {
        let mut within = 0_i64;
        while let ExpressionKind::Member { record, offset, .. } = *self.kind_of(place) {
            within += offset as i64;
            place = record;
        }
        let start = match *self.kind_of(place) {
            ExpressionKind::Global(global) => Constant { base: Some(global), value: 0 },
            ExpressionKind::Dereference(pointer) => self.evaluate(pointer)?,
            _ => return Err(place),
        };
        Ok(Constant { value: start.value.wrapping_add(within), ..start })
    }
}

/// `left op right`, where `left` is an `integer`, if that is a constant.
fn apply(op: BinaryOp, integer: Integer, left: Constant, right: Constant) -> Option<Constant> {
    let base = match (op, left.base, right.base) {
        (_, None, None) => None,
        (BinaryOp::Add | BinaryOp::Sub, base, None) | (BinaryOp::Add, None, base) => base,
        (_, left, right) if left == right && (op == BinaryOp::Sub || op.compares()) => None,
        (BinaryOp::Eq | BinaryOp::Ne, ..) if left.is_true() != right.is_true() => {
            return Some(Constant::number((op == BinaryOp::Ne).into()));
        }
        _ => return None,
    };
    let (x, y) = (left.value, right.value);
    let value = match op {
        // gcc shifts every bit out of a constant, where a processor would reduce the count.
        BinaryOp::Shr if y >= 64 && integer.is_signed() => x >> 63,
        BinaryOp::Shl | BinaryOp::Shr if y >= 64 => 0,
        BinaryOp::Shl | BinaryOp::Shr if y < 0 => return None,
        _ => integer.apply(op, x, y)?,
    };
    Some(Constant { base, value })
}
