//! Arithmetic on ranges of values.

use crate::kernel::{BinaryOp, UnaryOp};

/// From `low` to `high`, both included. Empty if `low > high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const NATURAL: Self = Self::new(0, i64::MAX);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn only_value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn unary(op: UnaryOp, x: Self) -> Self {
        match op {
            UnaryOp::Not => Self::new(0, 1),
            UnaryOp::Complement => Self::new(!x.high, !x.low),
            UnaryOp::Negate => Self::binary(BinaryOp::Sub, Self::new(0, 0), x),
            UnaryOp::Popcount | UnaryOp::Ctz | UnaryOp::Clz => Self::new(0, 64),
        }
    }

    pub fn binary(op: BinaryOp, x: Self, y: Self) -> Self {
        let is_shift = y.is_within(Self::new(0, 63));
        match op {
            BinaryOp::Add => x.corners(y, i64::checked_add),
            BinaryOp::Sub => x.corners(y, i64::checked_sub),
            BinaryOp::Mul => x.corners(y, i64::checked_mul),
            BinaryOp::Div if y.low > 0 => x.corners(y, i64::checked_div),
            BinaryOp::Rem if y.low > 0 => {
                Self::new(x.low.clamp(1 - y.high, 0), x.high.clamp(0, y.high - 1))
            }
            BinaryOp::Rem if x.low >= 0 => Self::new(0, x.high),
            BinaryOp::Shl if is_shift => {
                x.corners(y, |x, count| (i128::from(x) << count).try_into().ok())
            }
            BinaryOp::Shr if is_shift => x.corners(y, |x, count| Some(x >> count)),
            BinaryOp::Shr | BinaryOp::Ushr if x.low >= 0 => {
                Self::new(0, x.high >> if is_shift { y.low } else { 0 })
            }
            BinaryOp::Ushr if is_shift && y.low > 0 => Self::new(0, (u64::MAX >> y.low) as i64),
            BinaryOp::And => {
                let bound =
                    [x, y].into_iter().filter(|side| side.low >= 0).map(|side| side.high).min();
                bound.map_or(Self::ANY, |high| Self::new(0, high))
            }
            BinaryOp::Or | BinaryOp::Xor if x.low >= 0 && y.low >= 0 => {
                Self::new(0, (u64::MAX >> (x.high | y.high | 1).leading_zeros()) as i64)
            }
            _ if op.compares() => Self::new(0, 1),
            _ => Self::ANY,
        }
    }

    /// For an operation that is monotonic in each operand, unless it wraps.
    fn corners(self, other: Self, apply: impl Fn(i64, i64) -> Option<i64>) -> Self {
        let corners = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        let results =
            corners.map(|(x, y)| apply(x, y).map_or(Self::ANY, |value| Self::new(value, value)));
        results.into_iter().fold(results[0], Self::join)
    }
}
