//! Bounds the time and the memory that compiling one state takes.
//!
//! Cranelift cannot be interrupted, and does not check its allocations. Its cost is not in
//! proportion to a function's size: it pays for every value in every block that the value lives
//! through. So the cost is estimated beforehand, and a state that would go over [`MAX_COST`] is
//! given less effort:
//!
//! 1. It gets fewer cached cells, since each may live through every block.
//! 2. It is compiled without Cranelift's optimiser. That reuses and hoists values, and so can make
//!    the result of every operation live through every block.
//! 3. If it is still too costly, it stays with the interpreter.
//!
//! For one loop of statements like `if (c3 < c21) { c39 += c15; }` over 128 cells:
//!
//! | statements | optimised | cached cells |
//! |--:|---|--:|
//! | 100 | yes | 128 |
//! | 200 | yes | 95 |
//! | 1,000 | no | 29 |
//! | 5,000 | no | 3 |
//! | 15,000 | stays with the interpreter | |
//!
//! The unit of cost is a nanosecond on a current processor. The rates are those of the worst shapes
//! in `tests/limits/native.rs`, so most states cost far less than their estimate. Memory follows
//! time, at up to half a byte a nanosecond.

use rustc_hash::FxHashSet;

use crate::fast::flow::{Callee, Graph, Op, Slot, Terminator};
use crate::kernel::Layout;

/// The most that compiling one state may cost: 0.4 s, and so about 200 MB.
pub const MAX_COST: u64 = 400_000_000;
/// The most cells that any function caches.
pub const MAX_CACHED_CELLS: usize = 128;

const PER_FUNCTION: u64 = 200_000;
const PER_OPERATION: u64 = 12_000;
const PER_SIDE_EXIT: u64 = 25_000;
/// Every side exit uses the counters, and the register allocator goes through all those uses again
/// each time that it splits a counter's range.
const PER_PAIR_OF_SIDE_EXITS: u64 = 8;
/// For a value that lives through a block, where paths may join.
const PER_VALUE_AND_BLOCK: u64 = 6_000;
/// For a value that lives past a side exit.
const PER_VALUE_AND_SIDE_EXIT: u64 = 300;
/// For a cached cell that competes for a register at an operation.
const PER_CELL_AND_OPERATION: u64 = 150;
/// Cranelift gives each variable a table with an entry for every block, live there or not.
const PER_VARIABLE_AND_BLOCK: u64 = 10;
/// What the optimiser adds for each operation.
const OPTIMISING_PER_OPERATION: u64 = 50_000;
/// What it adds if it keeps an operation's result alive past a block or a side exit.
const OPTIMISING_PER_OPERATION_AND_BLOCK: u64 = 500;

/// How hard Cranelift is to work on one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// Whether Cranelift's own optimiser runs.
    pub optimises: bool,
    /// How many cells may get a copy in a register.
    pub cached_cells: usize,
    /// The estimated cost, which is at most [`MAX_COST`].
    pub cost: u64,
}

impl Effort {
    /// The most effort that `graph` can be given. It is `None` if even the least costs too much.
    pub fn affordable_for(graph: &Graph, layout: Layout) -> Option<Self> {
        let shape = Shape::of(graph, layout);
        let mut left = MAX_COST.checked_sub(shape.least_cost())?;

        // The optimiser may take half of what is left, so that some cells are cached with it.
        let optimises = shape.cost_of_optimising() <= left / 2;
        if optimises {
            left -= shape.cost_of_optimising();
        }

        let cost_per_cell =
            shape.whole.cost_of_living_through() + shape.operations * PER_CELL_AND_OPERATION;
        let cached_cells = shape.cells.min(MAX_CACHED_CELLS).min((left / cost_per_cell) as usize);
        left -= cached_cells as u64 * cost_per_cell;
        Some(Self { optimises, cached_cells, cost: MAX_COST - left })
    }
}

/// A stretch of a graph, in the order of its blocks.
#[derive(Clone, Copy, Default)]
struct Stretch {
    blocks: u64,
    side_exits: u64,
}

impl Stretch {
    /// What it costs to keep one value alive from the start of the stretch to its end.
    fn cost_of_living_through(self) -> u64 {
        self.blocks * PER_VALUE_AND_BLOCK + self.side_exits * PER_VALUE_AND_SIDE_EXIT
    }
}

/// The measures of a graph that its cost depends on.
struct Shape {
    operations: u64,
    whole: Stretch,
    /// How many different cells it reads.
    cells: usize,
    /// How many of its temporaries cross blocks, and so are variables of Cranelift's.
    variables: u64,
    /// What it costs to keep each temporary alive from its first mention to its last.
    cost_of_temporaries: u64,
}

impl Shape {
    fn of(graph: &Graph, layout: Layout) -> Self {
        let mut survey = Survey {
            layout,
            so_far: Stretch::default(),
            cells: FxHashSet::default(),
            last_mentions: vec![None; graph.temporaries as usize],
            cost_of_temporaries: 0,
        };
        for block in &graph.blocks {
            for &(op, _) in &block.ops {
                survey.note_reads(op.input_slots());
                survey.so_far.side_exits += side_exits_of_op(op);
                if let Some(slot) = op.output() {
                    survey.note_mention(slot);
                }
            }
            survey.note_reads(block.terminator.input_slots());
            survey.so_far.side_exits += side_exits_of_terminator(block.terminator);
            survey.so_far.blocks += 1;
        }
        let crosses_blocks = graph.temporaries_that_cross_blocks(layout);
        Self {
            operations: graph.size() as u64,
            whole: survey.so_far,
            cells: survey.cells.len(),
            variables: crosses_blocks.into_iter().filter(|&crosses| crosses).count() as u64,
            cost_of_temporaries: survey.cost_of_temporaries,
        }
    }

    /// The cost with no cached cells and no optimiser.
    fn least_cost(&self) -> u64 {
        let Stretch { blocks, side_exits } = self.whole;
        // A side exit adds two of Cranelift's blocks: the cold one, and the one that goes on.
        let cranelift_blocks = blocks + 2 * side_exits;
        PER_FUNCTION
            + self.operations * PER_OPERATION
            + side_exits * PER_SIDE_EXIT
            + side_exits * side_exits * PER_PAIR_OF_SIDE_EXITS
            + self.variables * cranelift_blocks * PER_VARIABLE_AND_BLOCK
            + self.cost_of_temporaries
    }

    fn cost_of_optimising(&self) -> u64 {
        let blocks = self.whole.blocks + self.whole.side_exits;
        self.operations * (OPTIMISING_PER_OPERATION + blocks * OPTIMISING_PER_OPERATION_AND_BLOCK)
    }
}

/// A walk over a graph that measures it.
struct Survey {
    layout: Layout,
    /// From the start of the graph to this point.
    so_far: Stretch,
    cells: FxHashSet<Slot>,
    /// For each temporary, what it would cost to live from the start to its latest mention.
    last_mentions: Vec<Option<u64>>,
    cost_of_temporaries: u64,
}

impl Survey {
    fn note_reads(&mut self, slots: impl Iterator<Item = Slot>) {
        for slot in slots {
            if !slot.is_temporary(self.layout) {
                self.cells.insert(slot);
            }
            self.note_mention(slot);
        }
    }

    /// If `slot` is a temporary, charges it for the stretch since it was last mentioned.
    fn note_mention(&mut self, slot: Slot) {
        let Some(number) = slot.temporary_number(self.layout) else { return };
        let here = self.so_far.cost_of_living_through();
        self.cost_of_temporaries += here - self.last_mentions[number].unwrap_or(here);
        self.last_mentions[number] = Some(here);
    }
}

fn side_exits_of_op(op: Op) -> u64 {
    match op {
        // It checks the depth and the fuel.
        Op::Enter { depth: 1.. } => 2,
        // It may look for a buffer first, which takes as many blocks as a side exit does.
        Op::Host { .. } => 2,
        _ => op.may_stop().into(),
    }
}

fn side_exits_of_terminator(terminator: Terminator) -> u64 {
    // A call checks whether its callee is cold, and a computed one checks its number twice before.
    let for_callee = |callee| if callee == Callee::Computed { 3 } else { 1 };
    match terminator {
        // It checks the room on the stack, the depth and the fuel.
        Terminator::Call { callee, .. } => 3 + for_callee(callee),
        Terminator::Tail { callee, .. } => 1 + for_callee(callee),
        _ => 0,
    }
}
