//! What each operator means. The engines and constant folding all ask here.

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Not,
    Complement,
    Negate,
    Popcount,
    Ctz,
    Clz,
}

impl UnaryOp {
    #[inline(always)]
    pub fn apply(self, x: i64) -> i64 {
        match self {
            Self::Not => (x == 0).into(),
            Self::Complement => !x,
            Self::Negate => x.wrapping_neg(),
            Self::Popcount => x.count_ones().into(),
            Self::Ctz => x.trailing_zeros().into(),
            Self::Clz => x.leading_zeros().into(),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Not => "!",
            Self::Complement => "~",
            Self::Negate => "-",
            Self::Popcount => "popcount",
            Self::Ctz => "ctz",
            Self::Clz => "clz",
        }
    }

    /// Whether it stands before its operand, rather than being written as a call.
    pub fn is_prefix(self) -> bool {
        matches!(self, Self::Not | Self::Complement | Self::Negate)
    }
}

/// An operator that always evaluates both of its operands. All arithmetic wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    /// `>>>`, which shifts in zeros.
    Ushr,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    /// The bitwise `&`. For `&&`, see [`Logic`].
    And,
    Xor,
    Or,
}

impl BinaryOp {
    /// The value of `x op y`. A division by zero has none.
    #[inline(always)]
    pub fn apply(self, x: i64, y: i64) -> Option<i64> {
        Some(match self {
            Self::Div | Self::Rem if y == 0 => return None,
            Self::Mul => x.wrapping_mul(y),
            Self::Div => x.wrapping_div(y),
            Self::Rem => x.wrapping_rem(y),
            Self::Add => x.wrapping_add(y),
            Self::Sub => x.wrapping_sub(y),
            Self::Shl => x.wrapping_shl(y as u32),
            Self::Shr => x.wrapping_shr(y as u32),
            Self::Ushr => (x as u64).wrapping_shr(y as u32) as i64,
            Self::Lt => (x < y).into(),
            Self::Le => (x <= y).into(),
            Self::Gt => (x > y).into(),
            Self::Ge => (x >= y).into(),
            Self::Eq => (x == y).into(),
            Self::Ne => (x != y).into(),
            Self::And => x & y,
            Self::Xor => x ^ y,
            Self::Or => x | y,
        })
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::Add => "+",
            Self::Sub => "-",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::Ushr => ">>>",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::And => "&",
            Self::Xor => "^",
            Self::Or => "|",
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::Mul | Self::Div | Self::Rem => Precedence::Product,
            Self::Add | Self::Sub => Precedence::Sum,
            Self::Shl | Self::Shr | Self::Ushr => Precedence::Shift,
            Self::Lt | Self::Le | Self::Gt | Self::Ge => Precedence::Order,
            Self::Eq | Self::Ne => Precedence::Equality,
            Self::And => Precedence::BitAnd,
            Self::Xor => Precedence::BitXor,
            Self::Or => Precedence::BitOr,
        }
    }

    /// Whether it faults when its right operand is 0.
    pub fn divides(self) -> bool {
        matches!(self, Self::Div | Self::Rem)
    }

    /// Whether a branch can find its truth without computing its value. That is so for the
    /// comparisons, for `-` and `^`, which are true when their operands differ, and for `&`.
    pub fn is_a_test(self) -> bool {
        self.compares() || matches!(self, Self::Sub | Self::Xor | Self::And)
    }

    pub fn compares(self) -> bool {
        matches!(self.precedence(), Precedence::Order | Precedence::Equality)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Xor | Self::Or)
    }
}

/// The two operators that evaluate only as many operands as they need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
}

impl Logic {
    /// The truth of an operand that ends the evaluation, and is then the value of the whole.
    pub fn deciding_truth(self) -> bool {
        self == Self::Or
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::And => "&&",
            Self::Or => "||",
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::And => Precedence::And,
            Self::Or => Precedence::Or,
        }
    }
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Operand,
}
