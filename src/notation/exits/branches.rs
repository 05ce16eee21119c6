//! Puts pieces after a test or a statement.

use std::cmp::Reverse;

use super::join::join;
use super::maker::Maker;
use super::piece::{Label, Piece, Targets};
use crate::kernel::NodeId;
use crate::notation::report::Attempt;

/// What follows a test if it is false, and if it is true.
pub struct Branches {
    /// Where the test must go. For a branch that only jumps, this is where it jumps to.
    pub targets: Targets,
    pieces: [Piece; 2],
}

impl Branches {
    pub fn new(maker: &mut Maker, pieces: [Piece; 2]) -> Self {
        let targets = pieces.each_ref().map(|it| it.as_jump().unwrap_or_else(|| Label::new(maker)));
        Self { targets, pieces }
    }

    /// The whole, given the piece for the test.
    pub fn after(self, maker: &mut Maker, mut test: Piece) -> Attempt<Piece> {
        let mut branches: Vec<_> = self.targets.into_iter().zip(self.pieces).collect();
        branches.retain(|(_, branch)| branch.as_jump().is_none());
        // A branch that ends in one way leaves the test with two, so it needs no flag if it is first.
        branches.sort_by_key(|(label, branch)| (branch.only_label().is_none(), Reverse(*label)));
        for (label, branch) in branches {
            test = join(maker, test, label, branch)?;
        }
        Ok(test)
    }
}

/// `test`, which has no exit in it, and then one of `pieces`.
pub fn branch_on(maker: &mut Maker, test: NodeId, pieces: [Piece; 2]) -> Attempt<Piece> {
    let branches = Branches::new(maker, pieces);
    let test = Piece::plain(maker, test, branches.targets)?;
    branches.after(maker, test)
}

/// `statement`, which yields 0, and then `rest`.
pub fn before(maker: &mut Maker, statement: NodeId, rest: Piece) -> Attempt<Piece> {
    let label = Label::new(maker);
    join(maker, Piece::statement(statement, label), label, rest)
}
