//! Chooses the cells of the MASS that get a copy in a register.
//!
//! The cells that are read most are cached, and a read counts for more the deeper it is in loops.
//! An innermost loop also *carries* some of them: they are loaded before the loop,
//! and stay in registers from round to round.
//!
//! ```text
//! while (i < n) { t = row[i]; sum += t; i += 1; }
//! ```
//!
//! This loop carries `i`, `n` and `sum`. It does not carry `t`, which each round writes before it
//! reads it. Of those that it carries, `i` and `sum` change, and they are *resident*: the loop does
//! not store them until it ends or stops.
//!
//! In a recursion, the cells that its calls *pass* are resident in the whole function. They are
//! those that it writes just before a call, such as its arguments.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cell_set::CellSet;
use crate::fast::flow::{BlockId, Graph, Loop, Op, Slot, Terminator};
use crate::fast::native::effort::Effort;
use crate::fast::native::group::Group;
use crate::fast::native::weights::weights;
use crate::kernel::Layout;

/// A loop has at most this many resident cells of its own. Each side exit has code to store them all.
const MAX_RESIDENT_IN_LOOP: usize = 6;
/// A loop that makes calls loads its cells again after each, so it carries none if it would
/// carry more than this many.
const MAX_CARRIED_PAST_CALLS: usize = 12;
/// A recursion passes at most this many cells in registers.
const MAX_PASSED: usize = 3;

/// The cached cells of one function.
pub struct CachePlan {
    /// They are in order of address, and a cell's index here is its position in a [`CellSet`].
    cells: Vec<Slot>,
    /// The cells that must be in registers at the header of a loop, and after a call in one.
    expected: FxHashMap<BlockId, CellSet>,
    /// The cells that are resident in the whole function.
    passed: CellSet,
    /// For each block, those that are resident for the sake of its loop.
    resident_in_loop: Vec<CellSet>,
}

impl CachePlan {
    /// Plans as many cells as `effort` allows.
    pub fn new(group: &Group, layout: Layout, effort: Effort) -> Self {
        let graph = &group.graph;
        let loops = graph.loops();
        let mut plan = Self {
            cells: most_read_cells(graph, &loops, layout, effort.cached_cells),
            expected: FxHashMap::default(),
            passed: CellSet::EMPTY,
            resident_in_loop: vec![CellSet::EMPTY; graph.blocks.len()],
        };
        let is_header = graph.headers();
        for each in &loops {
            // An outer loop's cells would only take registers from the inner one.
            if each.blocks.iter().any(|&block| block != each.header && is_header[block.index()]) {
                plan.expected.insert(each.header, CellSet::EMPTY);
            } else {
                plan.plan_innermost(graph, each, effort);
            }
        }
        if effort.optimises {
            plan.passed = plan.worth_passing(group);
        }
        plan
    }

    fn plan_innermost(&mut self, graph: &Graph, body: &Loop, effort: Effort) {
        let ops = || body.blocks.iter().flat_map(|&id| &graph[id].ops).map(|&(op, _)| op);
        let carried = self.worth_carrying(graph, body);
        let has_call =
            body.blocks.iter().any(|&id| matches!(graph[id].terminator, Terminator::Call { .. }));
        if has_call && (carried.count() > MAX_CARRIED_PAST_CALLS || !effort.optimises) {
            self.expected.insert(body.header, CellSet::EMPTY);
            return;
        }
        let changing = carried & self.set_of(ops().filter_map(Op::output));
        let most = if effort.optimises { MAX_RESIDENT_IN_LOOP } else { 0 };
        let resident = changing.without(self.used_in_memory(ops())).first(most);
        self.expected.insert(body.header, carried);
        for &id in &body.blocks {
            self.resident_in_loop[id.index()] = resident;
            if let Terminator::Call { then, .. } = graph[id].terminator {
                let inside = then.into_iter().filter(|&block| body.contains(block));
                self.expected.extend(inside.map(|block| (block, carried)));
            }
        }
    }

    /// The cells that are most often written just before a call within the group.
    fn worth_passing(&self, group: &Group) -> CellSet {
        let aliased = self.used_in_memory(group.graph.ops().copied());
        let mut calls = vec![0; self.cells.len()];
        for block in &group.graph.blocks {
            if let Terminator::Call { callee, .. } | Terminator::Tail { callee, .. } =
                block.terminator
                && group.entry_of(callee).is_some()
            {
                // The arguments are written after the caller's values have been saved.
                let ops = block.ops.iter().rev().map(|&(op, _)| op);
                let last_ops = ops.take_while(|op| !matches!(op, Op::Save(_)));
                for position in
                    self.set_of(last_ops.filter_map(Op::output)).without(aliased).positions()
                {
                    calls[position] += 1;
                }
            }
        }
        let mut written: Vec<_> =
            (0..calls.len()).filter(|&position| calls[position] > 0).collect();
        written.sort_by_key(|&position| Reverse(calls[position]));
        self.set_of(written.into_iter().take(MAX_PASSED).map(|position| self.cells[position]))
    }

    /// The cached cells that `ops` may read or write as part of an array or a range.
    fn used_in_memory(&self, ops: impl Iterator<Item = Op>) -> CellSet {
        let mut used = CellSet::EMPTY;
        for op in ops {
            match op {
                Op::Load { from: element, .. } | Op::Store { to: element, .. } => {
                    used |= self.among(element.cells());
                }
                Op::SaveCells { from, count } | Op::RestoreCells { from, count } => {
                    used |= self.among(from..Slot(from.0 + count));
                }
                _ => {}
            }
        }
        used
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

    /// The cells that every edge to `block` must have in registers, if the plan says so.
    pub fn expected_at(&self, block: BlockId) -> Option<CellSet> {
        self.expected.get(&block).copied()
    }

    /// The cells that `block` writes to their registers alone.
    pub fn resident_in(&self, block: BlockId) -> CellSet {
        self.passed | self.resident_in_loop[block.index()]
    }

    /// The cells that are resident in every block.
    pub fn passed(&self) -> CellSet {
        self.passed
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
    let mut reads: FxHashMap<Slot, u64> = FxHashMap::default();
    for (block, weight) in graph.blocks.iter().zip(weights(graph, loops)) {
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
