//! The verifier's own interval arithmetic.
//!
//! It is kept apart from the optimiser's on purpose, so that one mistake cannot both set a mark and
//! approve it. It computes in 128 bits, where no operation on two values overflows. A result that
//! does not fit in 64 bits would wrap in the machine, and then nothing is known of it.

use crate::kernel::{BinaryOp, UnaryOp};

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: i128,
    pub max: i128,
}

impl Bounds {
    /// Every value of the machine.
    pub const ALL: Self = Self::between(i64::MIN as i128, i64::MAX as i128);
    /// No value. Its hull with other bounds is those bounds.
    pub const NONE: Self = Self::between(i128::MAX, i128::MIN);

    pub const fn between(min: i128, max: i128) -> Self {
        Self { min, max }
    }

    pub fn of_number(number: i64) -> Self {
        Self::between(number.into(), number.into())
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn includes(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    /// The smallest bounds that include both.
    pub fn hull(self, other: Self) -> Self {
        Self::between(self.min.min(other.min), self.max.max(other.max))
    }

    /// The numbers that both include.
    pub fn overlap(self, other: Self) -> Self {
        Self::between(self.min.max(other.min), self.max.min(other.max))
    }

    /// The bounds of a value that is within these, and differs from one that is within `other`.
    pub fn differing_from(self, other: Self) -> Self {
        let is_excluded = |number| other == Self::between(number, number);
        let min = if is_excluded(self.min) { self.min + 1 } else { self.min };
        let max = if is_excluded(self.max) { self.max - 1 } else { self.max };
        Self::between(min, max)
    }

    /// The bounds of `op x`.
    pub fn of_unary(op: UnaryOp, x: Self) -> Self {
        match op {
            _ if let Some(x) = x.number() => Self::of_number(op.apply(x)),
            UnaryOp::Not => Self::between(0, 1),
            UnaryOp::Complement => Self::between(-x.max - 1, -x.min - 1),
            UnaryOp::Negate => Self::between(-x.max, -x.min).unless_wrapped(),
            UnaryOp::Popcount | UnaryOp::Ctz | UnaryOp::Clz => Self::between(0, 64),
        }
    }

    /// The bounds of `x op y`.
    pub fn of_binary(op: BinaryOp, x: Self, y: Self) -> Self {
        if let (Some(x), Some(y)) = (x.number(), y.number()) {
            return op.apply(x, y).map_or(Self::ALL, Self::of_number);
        }
        // A shift takes its count modulo 64.
        let any_count = Self::between(0, 63);
        let count = if any_count.includes(y) { y } else { any_count };
        let exact = match op {
            BinaryOp::Add => Self::between(x.min + y.min, x.max + y.max),
            BinaryOp::Sub => Self::between(x.min - y.max, x.max - y.min),
            BinaryOp::Mul => x.extremes(y, |x, y| x * y),
            BinaryOp::Div if y.min > 0 => x.extremes(y, |x, y| x / y),
            BinaryOp::Rem => {
                let largest_divisor = y.min.abs().max(y.max.abs()).max(1);
                let below_divisor = Self::between(1 - largest_divisor, largest_divisor - 1);
                x.hull(Self::of_number(0)).overlap(below_divisor)
            }
            BinaryOp::Shl => x.extremes(count, |x, count| x << count),
            BinaryOp::Ushr if x.min < 0 => Self::between(0, i128::from(u64::MAX) >> count.min),
            BinaryOp::Shr | BinaryOp::Ushr => x.extremes(count, |x, count| x >> count),
            BinaryOp::And => x.masked().overlap(y.masked()),
            BinaryOp::Or | BinaryOp::Xor if x.min >= 0 && y.min >= 0 => {
                let bits = i128::BITS - x.max.max(y.max).leading_zeros();
                Self::between(0, (1 << bits) - 1)
            }
            BinaryOp::Div | BinaryOp::Or | BinaryOp::Xor => Self::ALL,
            BinaryOp::Lt
            | BinaryOp::Le
            | BinaryOp::Gt
            | BinaryOp::Ge
            | BinaryOp::Eq
            | BinaryOp::Ne => Self::between(0, 1),
        };
        exact.unless_wrapped()
    }

    /// The only number within them, if there is just one.
    fn number(self) -> Option<i64> {
        i64::try_from(self.min).ok().filter(|_| self.min == self.max)
    }

    fn unless_wrapped(self) -> Self {
        if Self::ALL.includes(self) { self } else { Self::ALL }
    }

    /// The bounds of any value that has been masked with one of these.
    fn masked(self) -> Self {
        if self.min >= 0 { Self::between(0, self.max) } else { Self::ALL }
    }

    /// The bounds of a function that only rises or only falls when one operand changes.
    fn extremes(self, other: Self, function: fn(i128, i128) -> i128) -> Self {
        let mut extremes = Self::NONE;
        for x in [self.min, self.max] {
            for y in [other.min, other.max] {
                let value = function(x, y);
                extremes = extremes.hull(Self::between(value, value));
            }
        }
        extremes
    }
}
