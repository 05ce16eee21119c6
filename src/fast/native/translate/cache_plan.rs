//! Chooses the cells of the MASS that get a copy in a register.
//!
//! The cells that are read most are cached, and a read counts for more the deeper it is in loops.
//! An innermost loop without calls also *carries* some of them: they are loaded before the loop,
//! and stay in registers from round to round.
//!
//! ```text
//! while (i < n) { t = row[i]; sum += t; i += 1; }
//! ```
//!
//! This loop carries `i`, `n` and `sum`. It does not carry `t`, which each round writes before it
//! reads it.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cell_set::CellSet;
use crate::fast::flow::{BlockId, Graph, Loop, Op, Slot, Terminator};
use crate::kernel::Layout;

/// A read inside a loop counts as this many reads outside it.
const LOOP_WEIGHT: u64 = 8;
/// The most that one read counts for, so that no sum overflows.
const MAX_WEIGHT: u64 = 1 << 30;

/// The cached cells of one function.
pub struct CachePlan {
    /// They are in order of address, and a cell's index here is its position in a [`CellSet`].
    cells: Vec<Slot>,
    /// The cells that each loop carries, by its header.
    carried: FxHashMap<BlockId, CellSet>,
}

impl CachePlan {
    /// Plans at most `max_cells` cells for a graph that is in reverse postorder.
    pub fn new(graph: &Graph, layout: Layout, max_cells: usize) -> Self {
        let loops = graph.loops();
        let cells = most_read_cells(graph, &loops, layout, max_cells);
        let mut plan = Self { cells, carried: FxHashMap::default() };
        let is_header = graph.headers();
        for each in &loops {
            // An outer loop's cells would only take registers from the inner one, and a call leaves
            // no cell in a register.
            let has_inner_loop =
                each.blocks.iter().any(|&block| block != each.header && is_header[block.index()]);
            let ends_in_call = |block| matches!(graph[block].terminator, Terminator::Call { .. });
            let has_call = each.blocks.iter().copied().any(ends_in_call);
            let carried = if has_inner_loop || has_call {
                CellSet::EMPTY
            } else {
                plan.worth_carrying(graph, each)
            };
            plan.carried.insert(each.header, carried);
        }
        plan
    }

    /// The cached cells, by position.
    pub fn cells(&self) -> &[Slot] {
        &self.cells
    }

    /// The position of `cell`, if it is cached.
    pub fn position(&self, cell: Slot) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The cached cells among `slots`.
    pub fn among(&self, slots: Range<Slot>) -> CellSet {
        let first_from = |slot: Slot| self.cells.partition_point(|&cell| cell < slot);
        CellSet::range(first_from(slots.start)..first_from(slots.end))
    }

    /// If `block` is the header of a loop, the cells that every edge to it must have in registers.
    pub fn carried_into(&self, block: BlockId) -> Option<CellSet> {
        self.carried.get(&block).copied()
    }

    fn set_of(&self, slots: impl Iterator<Item = Slot>) -> CellSet {
        let mut set = CellSet::EMPTY;
        for position in slots.filter_map(|slot| self.position(slot)) {
            set.insert(position);
        }
        set
    }

    /// The cells that a round of the loop may read before it writes them. Those that a computed
    /// write may hit are left out, as they would have to be loaded again.
    fn worth_carrying(&self, graph: &Graph, body: &Loop) -> CellSet {
        let mut read_first = CellSet::EMPTY;
        let mut aliased = CellSet::EMPTY;
        // For each block, the cells that every path from the header has written.
        let mut written_on_entry: FxHashMap<BlockId, CellSet> = FxHashMap::default();
        for &id in &body.blocks {
            let block = &graph[id];
            let mut written = written_on_entry.get(&id).copied().unwrap_or_default();
            for &(op, _) in &block.ops {
                read_first |= self.set_of(op.input_slots()).without(written);
                match op {
                    Op::Store { .. } | Op::RestoreCells { .. } => {
                        aliased |= self.among(op.written());
                    }
                    _ => written |= self.among(op.written()),
                }
            }
            read_first |= self.set_of(block.terminator.input_slots()).without(written);
            for &target in block.terminator.targets() {
                let on_entry = written_on_entry.entry(target).or_insert(written);
                *on_entry = *on_entry & written;
            }
        }
        read_first.without(aliased)
    }
}

/// The `count` cells that are read most, in order of address.
fn most_read_cells(graph: &Graph, loops: &[Loop], layout: Layout, count: usize) -> Vec<Slot> {
    let mut weights = vec![1; graph.blocks.len()];
    for block in loops.iter().flat_map(|each| &each.blocks) {
        weights[block.index()] = (weights[block.index()] * LOOP_WEIGHT).min(MAX_WEIGHT);
    }
    let mut reads: FxHashMap<Slot, u64> = FxHashMap::default();
    for (block, weight) in graph.blocks.iter().zip(weights) {
        let operands = block.ops.iter().flat_map(|(op, _)| op.input_slots());
        for slot in operands.chain(block.terminator.input_slots()) {
            if !slot.is_temporary(layout) {
                *reads.entry(slot).or_default() += weight;
            }
        }
    }
    let mut cells: Vec<_> = reads.keys().copied().collect();
    cells.sort_unstable_by_key(|cell| (Reverse(reads[cell]), *cell));
    cells.truncate(count);
    cells.sort_unstable();
    cells
}
