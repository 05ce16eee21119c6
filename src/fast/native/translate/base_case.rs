//! Finds the base case of a recursive state, which its callers can do without a frame.
//!
//! Half the calls of a recursion over a binary tree end at once. So a call within a group does the
//! callee's first test itself. If that leads straight to a return, no header is pushed, and there is
//! no return for the processor to predict.
//!
//! ```text
//! graph                                function
//!
//! fib:  if n < 2 goto base                   take fuel
//! more: ...                                  if n < 2: r = n, goto then
//!       call fib, then ...                   push a header, goto more
//! base: r = n; return
//! ```

use crate::fast::flow::{BlockId, Condition, Graph, Op, Origin, Terminator};

/// Each call gets a copy of at most this many operations.
const MAX_OPERATIONS: usize = 6;

/// The start of a state that may return at once. None of its operations can stop the run.
pub struct BaseCase<'a> {
    /// What comes before the test.
    pub before: &'a [(Op, Origin)],
    /// It holds when the state takes its base case.
    pub applies: Condition,
    /// What comes between the test and the return.
    pub ops: &'a [(Op, Origin)],
    /// What the base case returns.
    pub truth: bool,
    /// Where the state goes on in any other case.
    pub otherwise: BlockId,
}

impl<'a> BaseCase<'a> {
    /// The base case of the state that starts at `entry`, if it has one.
    pub fn of(graph: &'a Graph, entry: BlockId) -> Option<Self> {
        let before = &graph[entry].ops;
        let Terminator::Branch(condition, [on_false, on_true]) = graph[entry].terminator else {
            return None;
        };
        let cases = [(condition, on_true, on_false), (condition.negated(), on_false, on_true)];
        cases.into_iter().find_map(|(applies, base, otherwise)| {
            let Terminator::Return(truth) = graph[base].terminator else { return None };
            let ops = &graph[base].ops;
            let can_be_copied = before.len() + ops.len() <= MAX_OPERATIONS
                && before.iter().chain(ops).all(|(op, _)| op.is_pure());
            can_be_copied.then_some(Self { before, applies, ops, truth, otherwise })
        })
    }
}
