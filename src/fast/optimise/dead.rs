//! Removes operations whose result no one sees, and merges neighbours that one can do for.

use crate::fast::flow::{Block, Graph, Op, Origin, Slot, Value};
use crate::kernel::Layout;

/// How many later writes to cells are remembered, and how far a check looks for its load.
const WINDOW: usize = 8;

pub fn remove_dead_operations(graph: &mut Graph, layout: Layout) {
    let mut temporaries = Temporaries::new(graph, layout);
    for block in &mut graph.blocks {
        sweep(block, &mut temporaries);
        merge_checks_into_loads(&mut block.ops, layout);
    }
}

/// Which temporaries are needed later, during a backward walk over a block.
struct Temporaries {
    layout: Layout,
    /// One that does counts as needed everywhere.
    crosses_blocks: Vec<bool>,
    is_needed: Vec<bool>,
}

impl Temporaries {
    fn new(graph: &Graph, layout: Layout) -> Self {
        let crosses_blocks = graph.temporaries_that_cross_blocks(layout);
        Self { layout, is_needed: vec![false; crosses_blocks.len()], crosses_blocks }
    }

    fn number(&self, slot: Slot) -> Option<usize> {
        slot.temporary_number(self.layout)
    }

    fn is_dead(&self, slot: Slot) -> bool {
        self.number(slot)
            .is_some_and(|number| !self.crosses_blocks[number] && !self.is_needed[number])
    }

    fn set_needed(&mut self, slot: Slot, is_needed: bool) {
        if let Some(number) = self.number(slot) {
            self.is_needed[number] = is_needed;
        }
    }
}

fn sweep(block: &mut Block, temporaries: &mut Temporaries) {
    block.terminator.input_slots().for_each(|slot| temporaries.set_needed(slot, true));
    // Cells that are written again before anything can look at them.
    let mut overwritten: Vec<Slot> = Vec::new();
    // What is kept gathers at the end.
    let mut first_kept = block.ops.len();
    for at in (0..block.ops.len()).rev() {
        let (op, origin) = block.ops[at];
        if op.is_pure()
            && op.output().is_some_and(|to| temporaries.is_dead(to) || overwritten.contains(&to))
        {
            continue;
        }
        // `t = …; cell = t` is `cell = …`.
        if let Op::Move { to, from: Value::Slot(from) } = op
            && temporaries.is_dead(from)
            && let Some(output) =
                block.ops[..at].last_mut().and_then(|(before, _)| before.output_mut())
            && *output == from
        {
            *output = to;
            continue;
        }
        if let Some(to) = op.output() {
            temporaries.set_needed(to, false);
            overwritten.extend(
                (overwritten.len() < WINDOW && temporaries.number(to).is_none()).then_some(to),
            );
        }
        for slot in op.input_slots() {
            temporaries.set_needed(slot, true);
            overwritten.retain(|&cell| cell != slot);
        }
        if op.may_stop() || matches!(op, Op::Load { .. }) {
            overwritten.clear();
        }
        first_kept -= 1;
        block.ops[first_kept] = (op, origin);
    }
    block.ops.drain(..first_kept);
}

/// In `x[i] += …` the load can do the check that comes before it, and takes the blame in its place.
fn merge_checks_into_loads(ops: &mut Vec<(Op, Origin)>, layout: Layout) {
    let mut kept = 0;
    for at in 0..ops.len() {
        ops[kept] = ops[at];
        kept += 1;
        let (Op::Check { index, length }, origin) = ops[at] else { continue };
        // Another load may owe its safety to this check.
        let is_unseen = |op: Op| {
            op.is_unseen(layout) && !matches!(op, Op::Load { .. }) && op.output() != index.slot()
        };
        if let Some((Op::Load { from, .. }, blamed)) =
            ops[at + 1..].iter_mut().take(WINDOW).find(|(op, _)| !is_unseen(*op))
            && (from.index, Value::Const(from.length.into())) == (index, length)
        {
            (from.is_in_range, *blamed) = (false, origin);
            kept -= 1;
        }
    }
    ops.truncate(kept);
}
