//! Dead code elimination, and the merging of neighbours that one operation can do the work of.
//!
//! The pass walks each block backwards and tracks which slots are live. A temporary is dead if the
//! rest of the block does not read it, and no other block does. A cell is dead only if the block, or
//! one that it jumps forward to, overwrites it before anything reads it and before the run can
//! stop, since a stop shows the whole MASS.
//!
//! ```text
//! before             after
//!
//! %0 = x + 1                           nothing reads %0
//! y = 0                                y is overwritten below
//! %1 = x * 2         y = x * 2         the result goes straight to its cell
//! y = %1
//! check i < 8                          the load makes the same check
//! %2 = row[i]        %2 = row[i]
//! ```

use std::mem;

use crate::fast::flow::{Block, Graph, Op, Origin, Slot, Terminator, Value};
use crate::kernel::Layout;

/// How many overwritten cells the walk remembers, which keeps it linear.
const MAX_OVERWRITTEN_CELLS: usize = 8;
/// How many operations a check looks ahead for its load.
const MAX_DISTANCE_TO_LOAD: usize = 8;

/// Removes from `graph` the operations that make no difference.
pub fn eliminate_dead_code(graph: &mut Graph, layout: Layout) {
    let mut liveness = Liveness::new(graph, layout);
    let mut overwritten_at_start = vec![Vec::new(); graph.blocks.len()];
    for id in graph.ids().rev() {
        let block = &mut graph[id];
        // A block that the walk has not come to yet is taken to overwrite nothing.
        let overwritten = match block.terminator {
            Terminator::Jump(next) => overwritten_at_start[next.index()].clone(),
            _ => Vec::new(),
        };
        liveness.start_at_end_of(block, overwritten);
        remove_dead_operations(block, &mut liveness);
        overwritten_at_start[id.index()] = mem::take(&mut liveness.overwritten_cells);
        merge_checks_into_loads(&mut block.ops, layout);
    }
}

/// Which slots are live at the point that a backward walk over a block has reached.
struct Liveness {
    layout: Layout,
    /// Whether each temporary is read outside the block that writes it. If so, it is always live.
    crosses_blocks: Vec<bool>,
    /// Whether each temporary is read later in the block.
    is_read_later: Vec<bool>,
    /// The cells that are written again before anything can see them.
    overwritten_cells: Vec<Slot>,
}

impl Liveness {
    fn new(graph: &Graph, layout: Layout) -> Self {
        let crosses_blocks = graph.temporaries_that_cross_blocks(layout);
        let is_read_later = vec![false; crosses_blocks.len()];
        Self { layout, crosses_blocks, is_read_later, overwritten_cells: Vec::new() }
    }

    fn start_at_end_of(&mut self, block: &Block, overwritten_cells: Vec<Slot>) {
        self.overwritten_cells = overwritten_cells;
        for slot in block.terminator.input_slots() {
            self.note_read(slot);
        }
    }

    /// Moves from just after `op` to just before it.
    fn step_back_over(&mut self, op: Op) {
        if let Some(slot) = op.output() {
            self.note_write(slot);
        }
        for slot in op.input_slots() {
            self.note_read(slot);
        }
        // A load may read any cell of its array.
        if op.may_stop() || matches!(op, Op::Load { .. }) {
            self.overwritten_cells.clear();
        }
    }

    fn note_read(&mut self, slot: Slot) {
        match slot.temporary_number(self.layout) {
            Some(number) => self.is_read_later[number] = true,
            None => self.overwritten_cells.retain(|&cell| cell != slot),
        }
    }

    fn note_write(&mut self, slot: Slot) {
        if let Some(number) = slot.temporary_number(self.layout) {
            self.is_read_later[number] = false;
        } else if self.overwritten_cells.len() < MAX_OVERWRITTEN_CELLS {
            self.overwritten_cells.push(slot);
        }
    }

    fn is_dead(&self, slot: Slot) -> bool {
        self.is_dead_temporary(slot) || self.overwritten_cells.contains(&slot)
    }

    fn is_dead_temporary(&self, slot: Slot) -> bool {
        slot.temporary_number(self.layout)
            .is_some_and(|number| !self.crosses_blocks[number] && !self.is_read_later[number])
    }
}

fn remove_dead_operations(block: &mut Block, liveness: &mut Liveness) {
    // The operations that stay are gathered at the end of the vector, from `first_kept` on.
    let mut first_kept = block.ops.len();
    for position in (0..block.ops.len()).rev() {
        let (op, origin) = block.ops[position];
        if op.is_pure() && op.output().is_some_and(|to| liveness.is_dead(to)) {
            continue;
        }
        // The pair `%0 = …; cell = %0` becomes `cell = …`.
        if let Op::Move { to, from: Value::Slot(from) } = op
            && liveness.is_dead_temporary(from)
            && let Some((previous, _)) = block.ops[..position].last_mut()
            && let Some(output) = previous.output_mut()
            && *output == from
        {
            *output = to;
            continue;
        }
        liveness.step_back_over(op);
        first_kept -= 1;
        block.ops[first_kept] = (op, origin);
    }
    block.ops.drain(..first_kept);
}

/// In `x[i] += …` the index is checked for the store and again for the load. The load can do both.
/// It takes the check's origin, so that a fault is reported where it was before.
fn merge_checks_into_loads(ops: &mut Vec<(Op, Origin)>, layout: Layout) {
    let mut kept = 0;
    for position in 0..ops.len() {
        let (op, origin) = ops[position];
        if let Op::Check { index, length } = op
            && let Some((Op::Load { from: element, .. }, load_origin)) = ops[position + 1..]
                .iter_mut()
                .take(MAX_DISTANCE_TO_LOAD)
                .find(|(later, _)| !can_delay_check_past(*later, index, layout))
            && element.index == index
            && Value::Const(element.length.into()) == length
        {
            element.is_in_range = false;
            *load_origin = origin;
        } else {
            ops[kept] = (op, origin);
            kept += 1;
        }
    }
    ops.truncate(kept);
}

/// Whether a check of `index` can be made after `op` instead of before it. It cannot pass a load,
/// which may be in range only because of that check.
fn can_delay_check_past(op: Op, index: Value, layout: Layout) -> bool {
    op.is_unseen(layout) && !matches!(op, Op::Load { .. }) && op.output() != index.slot()
}
