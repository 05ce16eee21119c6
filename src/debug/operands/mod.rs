//! What happens between two steps: the operands of `&&` and `||` get their values.

mod chains;
mod follower;

pub use chains::{Chains, OperandMark, TestedOperand};
pub use follower::Follower;
