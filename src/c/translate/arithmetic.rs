//! C's integer operators, from the kernel's signed 64-bit ones.
//!
//! A value is held extended to 64 bits by the sign of its type. So only what can overflow has to be
//! wrapped again, and only `unsigned long` needs comparisons and divisions of its own.

use super::builder::{Builder, Operand};
use super::translator::Translator;
use crate::c::types::Integer;
use crate::kernel::BinaryOp::{self, *};
use crate::kernel::{NodeId, UnaryOp};

/// Whether the low bytes of the result depend only on the low bytes of the operands. Such
/// operators can be chained, and wrapped once at the end.
pub fn works_on_low_bytes(op: BinaryOp) -> bool {
    matches!(op, Add | Sub | Mul | Shl | And | Or | Xor)
}

/// Whether the result can be out of its type's range when the operands are not.
pub fn can_overflow(op: BinaryOp) -> bool {
    matches!(op, Add | Sub | Mul | Shl)
}

impl Builder<'_> {
    /// `left op right` for unsigned numbers. Flipping the top bits turns their order into the signed one.
    pub fn compare_unsigned(&mut self, left: NodeId, op: BinaryOp, right: impl Operand) -> NodeId {
        let left = self.binary(left, Xor, i64::MIN);
        let right = self.binary(right, Xor, i64::MIN);
        self.binary(left, op, right)
    }
}

impl Translator<'_, '_> {
    /// `left op right` for operands of type `integer`. The result is not yet wrapped.
    pub fn operate(
        &mut self,
        left: NodeId,
        op: BinaryOp,
        right: NodeId,
        integer: Integer,
    ) -> NodeId {
        let is_unsigned_long = integer.size() == 8 && !integer.is_signed();
        let builder = self.builder();
        match op {
            // C leaves a count that is too large undefined, and x86 takes it modulo the width.
            Shl | Shr if integer.size() < 8 => {
                let count = builder.binary(right, And, 31);
                builder.binary(left, op, count)
            }
            Shr if is_unsigned_long => builder.binary(left, Ushr, right),
            Lt | Le | Gt | Ge if is_unsigned_long => builder.compare_unsigned(left, op, right),
            Div | Rem
                if !integer.is_signed()
                    && let Some(power) = power_of_two(builder, right) =>
            {
                match op {
                    Div => builder.binary(left, Ushr, i64::from(power.trailing_zeros())),
                    _ => builder.binary(left, And, (power - 1) as i64),
                }
            }
            Div | Rem if is_unsigned_long => self.divide_unsigned(left, op, right),
            _ => builder.binary(left, op, right),
        }
    }

    /// `dividend / divisor` or `dividend % divisor` for `unsigned long`, by signed division.
    ///
    /// Half of the dividend fits in a signed number. Twice its quotient is too small by one at most,
    /// which the remainder shows. With a divisor of 2^63 or more, that estimate is 0.
    fn divide_unsigned(&mut self, dividend: NodeId, op: BinaryOp, divisor: NodeId) -> NodeId {
        let mut effects = Vec::new();
        let divisor = self.reusable(divisor, &mut effects);
        let dividend = if self.builder().is_simple(dividend) {
            dividend
        } else {
            // The divisor's node may use any free cell, so the dividend is saved only after it has
            // run. Meanwhile the dividend is held as the left operand of a `+`.
            let saves_divisor = self.builder().sequence(std::mem::take(&mut effects));
            let dividend = self.builder().binary(dividend, Add, saves_divisor);
            self.save(dividend, &mut effects)
        };
        let builder = self.builder();
        let half = builder.binary(dividend, Ushr, 1);
        let estimate = builder.binary(half, Div, divisor);
        let estimate = builder.binary(estimate, Shl, 1);
        let is_huge = builder.binary(divisor, Shr, 63);
        let unless_huge = builder.unary(UnaryOp::Complement, is_huge);
        let estimate = builder.binary(estimate, And, unless_huge);
        let estimate = self.save(estimate, &mut effects);

        let builder = self.builder();
        let product = builder.binary(estimate, Mul, divisor);
        let remainder = builder.binary(dividend, Sub, product);
        let is_too_small = builder.compare_unsigned(remainder, Ge, divisor);
        let result = if op == Div {
            builder.binary(estimate, Add, is_too_small)
        } else {
            let excess = builder.binary(is_too_small, Mul, divisor);
            builder.binary(remainder, Sub, excess)
        };
        builder.after(effects, result)
    }
}

fn power_of_two(builder: &Builder, node: NodeId) -> Option<u64> {
    builder.constant(node).map(|value| value as u64).filter(|value| value.is_power_of_two())
}
