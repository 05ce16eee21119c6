//! Interval arithmetic: the values that an operation can yield, given those of its operands.

use crate::kernel::{BinaryOp, UnaryOp};

/// The numbers from `low` to `high`, both included. It is empty if `low > high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const NON_NEGATIVE: Self = Self::at_least(0);
    /// The empty interval that changes nothing when it is joined to another.
    const EMPTY: Self = Self::new(i64::MAX, i64::MIN);
    const TRUTH: Self = Self::new(0, 1);
    /// The counts that a shift takes as they are. It reduces others modulo 64.
    const SHIFT_COUNTS: Self = Self::new(0, 63);

    const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn exactly(number: i64) -> Self {
        Self::new(number, number)
    }

    pub const fn at_least(low: i64) -> Self {
        Self::new(low, i64::MAX)
    }

    pub const fn at_most(high: i64) -> Self {
        Self::new(i64::MIN, high)
    }

    /// The valid indices of an array of `length` cells.
    pub fn indices(length: i64) -> Self {
        Self::new(0, length.saturating_sub(1))
    }

    /// Its number, if it has exactly one.
    pub fn as_constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The smallest interval that contains both.
    pub fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The numbers that are in both.
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// What to join to this interval so as to give up the bounds that `actual` exceeds. A lower
    /// bound falls to 0 first, since most counters never go below that.
    pub fn widening_for(self, actual: Self) -> Self {
        let mut widening = Self::EMPTY;
        if actual.low < self.low {
            widening.low = if actual.low >= 0 { 0 } else { i64::MIN };
        }
        if actual.high > self.high {
            widening.high = i64::MAX;
        }
        widening
    }

    /// The values of `op x`.
    pub fn unary(op: UnaryOp, x: Self) -> Self {
        match op {
            UnaryOp::Not => Self::TRUTH,
            UnaryOp::Complement => Self::new(!x.high, !x.low),
            UnaryOp::Negate => Self::binary(BinaryOp::Sub, Self::exactly(0), x),
            UnaryOp::Popcount | UnaryOp::Ctz | UnaryOp::Clz => Self::new(0, 64),
        }
    }

    /// The values of `x op y`.
    pub fn binary(op: BinaryOp, x: Self, y: Self) -> Self {
        let y_is_shift_count = y.is_within(Self::SHIFT_COUNTS);
        match op {
            BinaryOp::Add => Self::between_corners(x, y, i64::checked_add),
            BinaryOp::Sub => Self::between_corners(x, y, i64::checked_sub),
            BinaryOp::Mul => Self::between_corners(x, y, i64::checked_mul),
            BinaryOp::Div if y.low > 0 => Self::between_corners(x, y, i64::checked_div),
            // A remainder has the sign of `x`, and is no further from 0 than either operand.
            BinaryOp::Rem if y.low > 0 => {
                Self::new(x.low.clamp(1 - y.high, 0), x.high.clamp(0, y.high - 1))
            }
            BinaryOp::Rem if x.low >= 0 => Self::new(0, x.high),
            BinaryOp::Shl if y_is_shift_count => {
                Self::between_corners(x, y, |x, count| (i128::from(x) << count).try_into().ok())
            }
            BinaryOp::Shr if y_is_shift_count => {
                Self::between_corners(x, y, |x, count| Some(x >> count))
            }
            BinaryOp::Shr | BinaryOp::Ushr if x.low >= 0 => {
                let least_count = if y_is_shift_count { y.low } else { 0 };
                Self::new(0, x.high >> least_count)
            }
            BinaryOp::Ushr if y_is_shift_count && y.low > 0 => {
                Self::new(0, (u64::MAX >> y.low) as i64)
            }
            // An operand that is not negative is a mask for the other.
            BinaryOp::And if x.low >= 0 && y.low >= 0 => Self::new(0, x.high.min(y.high)),
            BinaryOp::And if x.low >= 0 => Self::new(0, x.high),
            BinaryOp::And if y.low >= 0 => Self::new(0, y.high),
            // The result has no bit above the highest bit of either operand.
            BinaryOp::Or | BinaryOp::Xor if x.low >= 0 && y.low >= 0 => {
                let unused_bits = (x.high | y.high | 1).leading_zeros();
                Self::new(0, (u64::MAX >> unused_bits) as i64)
            }
            _ if op.compares() => Self::TRUTH,
            _ => Self::ANY,
        }
    }

    /// The values of an operation that is monotonic in each operand, and so has its extremes where
    /// both operands have theirs. `apply` gives `None` if it wraps, and then any value is possible.
    fn between_corners(x: Self, y: Self, apply: impl Fn(i64, i64) -> Option<i64>) -> Self {
        let corners = [(x.low, y.low), (x.low, y.high), (x.high, y.low), (x.high, y.high)];
        let results = corners.map(|(x, y)| apply(x, y).map_or(Self::ANY, Self::exactly));
        results.into_iter().fold(Self::EMPTY, Self::join)
    }
}
