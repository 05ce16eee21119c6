//! Finds the chains of equality tests that a jump table can stand for.
//!
//! `match`, `call` and a run of `else if` all become such a chain:
//!
//! ```text
//! one:   if x == 1 goto first
//! two:   if x == 2 goto second             x - 1 chooses from first, second, other, third
//! four:  if x == 4 goto third
//!        goto other
//! ```

use super::graph::Graph;
use super::slot::{Slot, Value};
use super::terminator::{BlockId, Terminator, Test};

/// A shorter chain is as quick as a table.
const FEWEST_CASES: usize = 6;
/// A longer chain is cut here, which bounds the search. Its rest may be a table of its own.
const MOST_CASES: usize = 256;
/// A table may have this many entries for each case.
const ENTRIES_PER_CASE: u64 = 8;

/// A choice among many blocks by the value of one slot.
pub struct Switch {
    pub subject: Slot,
    /// The value that chooses the first of `targets`.
    pub least: i64,
    /// The block for each value from `least` on.
    pub targets: Vec<BlockId>,
    /// The block for every other value.
    pub otherwise: BlockId,
}

/// One test of a chain.
struct Case {
    subject: Slot,
    value: i64,
    if_equal: BlockId,
    otherwise: BlockId,
}

impl Graph {
    /// The switch that does what the terminator of `head` and the tests after it do, if there are
    /// enough of them and their values lie close together. The graph must be in order, and
    /// `is_header` is what [`Graph::headers`] gives.
    pub fn switch_at(&self, head: BlockId, is_header: &[bool]) -> Option<Switch> {
        let cases = self.chain_from(head, is_header);
        let least = cases.iter().map(|case| case.value).min()?;
        let span = cases.iter().map(|case| case.value.abs_diff(least)).max()?;
        if cases.len() < FEWEST_CASES || span >= cases.len() as u64 * ENTRIES_PER_CASE {
            return None;
        }
        let Case { subject, otherwise, .. } = *cases.last()?;
        let mut targets = vec![otherwise; span as usize + 1];
        for case in &cases {
            targets[case.value.abs_diff(least) as usize] = case.if_equal;
        }
        Some(Switch { subject, least, targets, otherwise })
    }

    /// The tests of one slot for different values that follow `head` with nothing between them.
    fn chain_from(&self, head: BlockId, is_header: &[bool]) -> Vec<Case> {
        let mut cases: Vec<Case> = Vec::new();
        let mut block = head;
        while let Some(case) = case_of(self[block].terminator)
            && cases.len() < MOST_CASES
            && cases.iter().all(|other| other.subject == case.subject && other.value != case.value)
        {
            let next = case.otherwise;
            cases.push(case);
            // A table that passed a header by would enter its loop from the side.
            if is_header[next.index()] || !self[next].ops.is_empty() {
                break;
            }
            block = next;
        }
        cases
    }
}

fn case_of(terminator: Terminator) -> Option<Case> {
    let Terminator::Branch(condition, [if_false, if_true]) = terminator else { return None };
    let (subject, value) = match (condition.x, condition.y) {
        (Value::Slot(slot), Value::Const(value)) | (Value::Const(value), Value::Slot(slot)) => {
            (slot, value)
        }
        _ => return None,
    };
    match condition.test {
        Test::Eq => Some(Case { subject, value, if_equal: if_true, otherwise: if_false }),
        Test::Ne => Some(Case { subject, value, if_equal: if_false, otherwise: if_true }),
        _ => None,
    }
}
