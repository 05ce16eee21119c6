//! The ways in which a block can end.

use super::code_map::{CallSiteId, StateId};
use super::slot::{Slot, Value};
use crate::kernel::BinaryOp;

/// The index of a block in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u32);

impl BlockId {
    pub const ENTRY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Two blocks to choose between by a truth: the first is for false, and the second for true.
pub type Targets = [BlockId; 2];

/// A comparison of two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Lt,
    Le,
    Eq,
    Ne,
    /// `x & y != 0`
    AnyBit,
    /// `x & y == 0`
    NoBit,
}

impl Test {
    #[inline(always)]
    pub fn holds(self, x: i64, y: i64) -> bool {
        match self {
            Self::Lt => x < y,
            Self::Le => x <= y,
            Self::Eq => x == y,
            Self::Ne => x != y,
            Self::AnyBit => x & y != 0,
            Self::NoBit => x & y == 0,
        }
    }
}

/// What a branch asks: whether `test` holds for `x` and `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub test: Test,
    pub x: Value,
    pub y: Value,
}

impl Condition {
    /// The condition that `x` is not 0.
    pub fn is_true(x: Value) -> Self {
        Self { test: Test::Ne, x, y: Value::Const(0) }
    }

    /// The condition that `x op y` is not 0. There is one if [`BinaryOp::is_a_test`] says so.
    pub fn of(op: BinaryOp, x: Value, y: Value) -> Option<Self> {
        Some(match op {
            BinaryOp::Lt => Self { test: Test::Lt, x, y },
            BinaryOp::Le => Self { test: Test::Le, x, y },
            BinaryOp::Gt => Self { test: Test::Lt, x: y, y: x },
            BinaryOp::Ge => Self { test: Test::Le, x: y, y: x },
            BinaryOp::Eq => Self { test: Test::Eq, x, y },
            BinaryOp::Ne | BinaryOp::Sub | BinaryOp::Xor => Self { test: Test::Ne, x, y },
            BinaryOp::And => Self { test: Test::AnyBit, x, y },
            _ => return None,
        })
    }

    pub fn negated(self) -> Self {
        let Self { test, x, y } = self;
        match test {
            Test::Lt => Self { test: Test::Le, x: y, y: x },
            Test::Le => Self { test: Test::Lt, x: y, y: x },
            Test::Eq => Self { test: Test::Ne, x, y },
            Test::Ne => Self { test: Test::Eq, x, y },
            Test::AnyBit => Self { test: Test::NoBit, x, y },
            Test::NoBit => Self { test: Test::AnyBit, x, y },
        }
    }
}

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    State(StateId),
    /// The number of the state is in [`Slot::callee`].
    Computed,
}

/// The last thing that a block does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminator {
    Jump(BlockId),
    Branch(Condition, Targets),
    /// Pushes a frame for `site`. When the callee returns, its truth chooses from `then`.
    Call {
        callee: Callee,
        site: CallSiteId,
        then: Targets,
    },
    /// Calls in the running frame. With `forced`, the caller gets that truth whatever is returned.
    Tail {
        callee: Callee,
        forced: Option<bool>,
    },
    Return(bool),
    /// Ends the run.
    Halt,
}

impl Terminator {
    /// The blocks of the same graph that can come next.
    pub fn targets(&self) -> &[BlockId] {
        match self {
            Self::Jump(target) => std::slice::from_ref(target),
            Self::Branch(_, targets) | Self::Call { then: targets, .. } => targets,
            Self::Tail { .. } | Self::Return(_) | Self::Halt => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Self::Jump(target) => std::slice::from_mut(target),
            Self::Branch(_, targets) | Self::Call { then: targets, .. } => targets,
            Self::Tail { .. } | Self::Return(_) | Self::Halt => &mut [],
        }
    }

    /// The values that it compares.
    pub fn inputs_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let inputs = match self {
            Self::Branch(condition, _) => Some([&mut condition.x, &mut condition.y]),
            _ => None,
        };
        inputs.into_iter().flatten()
    }

    /// Those of the values that it compares that are slots.
    pub fn input_slots(self) -> impl Iterator<Item = Slot> {
        let inputs = match self {
            Self::Branch(condition, _) => Some([condition.x, condition.y]),
            _ => None,
        };
        inputs.into_iter().flatten().filter_map(Value::slot)
    }
}
