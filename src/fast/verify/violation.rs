//! What the verifier can find wrong with a graph.

use thiserror::Error;

use crate::fast::flow::BlockId;

/// A broken rule, and where it is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("in block {}, {cause}", block.0)]
pub struct Violation {
    pub block: BlockId,
    pub cause: Cause,
}

/// The rule that is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Cause {
    #[error("the index of operation {position} is not proved to be in range")]
    UnprovedIndex { position: usize },
    #[error("an array reaches past the public cells")]
    ArrayOutsideMass,
    #[error("the run can stop at a point that plain code cannot go on from")]
    NoWayBackToPlainCode,
    #[error("the stack is not balanced")]
    UnbalancedStack,
}
