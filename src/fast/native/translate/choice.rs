//! Finds the branches that are better done without a jump (*if-conversion*).
//!
//! A branch that the processor predicts wrongly costs as much as some fifty operations. So if all
//! the ways from a branch do only a little arithmetic before they meet again, native code does the
//! arithmetic of every way, and picks among the results.
//!
//! ```text
//! graph                                     function
//!
//!       if n & 1 goto odd                   half = n / 2
//! even: n = n / 2; enter; goto next         more = n + 1
//! odd:  n = n + 1; enter; goto next         n = n & 1 ? more : half
//!                                           enter; goto next
//! ```
//!
//! The ways meet at one block, or else, as here, they end in copies of the same code, which tail
//! duplication has made for the interpreter's sake.

use std::collections::BTreeSet;

use crate::fast::flow::{Block, BlockId, Condition, Graph, Op, Origin, Terminator, Value};

/// The most that the operations and the tests of all the ways may cost together.
const MAX_COST: usize = 14;
/// A test costs a comparison and, as a rule, one conditional move.
const TEST_COST: usize = 2;
/// The copies at the ends of the ways may have this many operations.
const MAX_SHARED_OPERATIONS: usize = 3;

/// A branch with all its ways.
pub struct Choice<'a> {
    pub way: Way<'a>,
    pub join: Join,
}

/// Operations that cannot stop the run, and what comes after them.
pub struct Way<'a> {
    pub ops: &'a [(Op, Origin)],
    pub next: Next<'a>,
}

pub enum Next<'a> {
    /// The way is at its end.
    Join,
    /// It goes on in another block, with no test.
    Way(Box<Way<'a>>),
    /// The first way is for false, and the second for true.
    Test(Condition, Box<[Way<'a>; 2]>),
}

/// Where the ways of a choice meet.
#[derive(Clone, Copy)]
pub enum Join {
    Block(BlockId),
    /// Each ends in a copy of what `block` does from `position` on.
    Copies {
        block: BlockId,
        position: usize,
    },
}

impl<'a> Choice<'a> {
    /// The choice that starts with the terminator of `head`, if there is one that costs little.
    pub fn at(graph: &'a Graph, head: BlockId, is_header: &[bool]) -> Option<Self> {
        let Terminator::Branch(..) = graph[head].terminator else { return None };
        let goes_forward = |id: BlockId| {
            matches!(graph[id].terminator, Terminator::Jump(_) | Terminator::Branch(..))
                && graph[id].terminator.targets().iter().all(|&target| target > id)
        };
        let can_be_inside = |id: BlockId| {
            let is_cheap = cheap_prefix(&graph[id]).len() == graph[id].ops.len();
            is_cheap && goes_forward(id) && !is_header[id.index()]
        };
        if !goes_forward(head) {
            return None;
        }

        // The ends of the ways move on, the earliest first, until they meet.
        let mut ends: BTreeSet<_> = graph[head].terminator.targets().iter().copied().collect();
        for _ in 0..MAX_COST {
            if let Some(join) = join_of(graph, &ends, is_header) {
                let mut builder = Builder { graph, ends: &ends, budget: MAX_COST };
                return Some(Self { way: builder.way(&[], head)?, join });
            }
            let passed = ends.iter().copied().find(|&id| can_be_inside(id))?;
            ends.remove(&passed);
            ends.extend(graph[passed].terminator.targets());
        }
        None
    }
}

/// Where ways that end at the blocks `ends` meet, if they do.
fn join_of(graph: &Graph, ends: &BTreeSet<BlockId>, is_header: &[bool]) -> Option<Join> {
    let &first = ends.first()?;
    if ends.len() == 1 {
        return Some(Join::Block(first));
    }
    let rest_of = |id: BlockId| {
        let block = &graph[id];
        (&block.ops[cheap_prefix(block).len()..], block.terminator, block.terminator_origin)
    };
    let rest = rest_of(first);
    let are_copies = rest.0.len() <= MAX_SHARED_OPERATIONS
        && ends.iter().all(|&id| !is_header[id.index()] && rest_of(id) == rest);
    are_copies.then(|| Join::Copies { block: first, position: cheap_prefix(&graph[first]).len() })
}

/// Makes the tree of ways, in which a block that two ways share is there twice.
struct Builder<'a, 'e> {
    graph: &'a Graph,
    ends: &'e BTreeSet<BlockId>,
    /// What the ways that are still to come may cost.
    budget: usize,
}

impl<'a> Builder<'a, '_> {
    /// The way that does `ops`, and then the terminator of `block`.
    fn way(&mut self, ops: &'a [(Op, Origin)], block: BlockId) -> Option<Way<'a>> {
        self.pay_for(ops)?;
        let next = match self.graph[block].terminator {
            Terminator::Jump(next) => Next::Way(Box::new(self.way_from(next)?)),
            Terminator::Branch(condition, [on_false, on_true]) => {
                self.budget = self.budget.checked_sub(TEST_COST)?;
                Next::Test(condition, Box::new([self.way_from(on_false)?, self.way_from(on_true)?]))
            }
            _ => return None,
        };
        Some(Way { ops, next })
    }

    fn way_from(&mut self, id: BlockId) -> Option<Way<'a>> {
        let block = &self.graph[id];
        if !self.ends.contains(&id) {
            return self.way(&block.ops, id);
        }
        let ops = if self.ends.len() == 1 { &[] } else { cheap_prefix(block) };
        self.pay_for(ops)?;
        Some(Way { ops, next: Next::Join })
    }

    fn pay_for(&mut self, ops: &[(Op, Origin)]) -> Option<()> {
        let cost = ops.iter().map(|&(op, _)| cost_of(op)).sum::<Option<_>>()?;
        self.budget = self.budget.checked_sub(cost)?;
        Some(())
    }
}

/// The first operations of `block`, as far as they can be done on a way that is not taken.
fn cheap_prefix(block: &Block) -> &[(Op, Origin)] {
    let count = block.ops.iter().take(MAX_COST).take_while(|&&(op, _)| cost_of(op).is_some());
    &block.ops[..count.count()]
}

/// About how many instructions `op` takes. It is `None` if `op` is slow, or does more than set a slot.
fn cost_of(op: Op) -> Option<usize> {
    match op {
        _ if !op.is_pure() => None,
        Op::Binary { op, y, .. } if op.divides() => {
            matches!(y, Value::Const(divisor @ 1..) if divisor.count_ones() == 1).then_some(3)
        }
        // Its index has to be forced into the array, which must then have an element.
        Op::Load { from, .. } => (from.length > 0).then_some(3),
        _ => Some(1),
    }
}
