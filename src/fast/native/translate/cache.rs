//! Which cells of the MASS get a copy in a register.

use std::ops::{BitAnd, BitOr, Range};

use rustc_hash::FxHashMap;

use crate::fast::flow::{BlockId, Graph, Loop, Op, Slot, Terminator};
use crate::kernel::Layout;

/// A set of cached cells, by position. Its width caps them, and with that the time to compile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

const MOST_CACHED: usize = u128::BITS as usize;

impl Cells {
    pub fn has(self, position: usize) -> bool {
        self.0 >> position & 1 != 0
    }

    pub fn insert(&mut self, position: usize) {
        self.0 |= 1 << position;
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn positions(self) -> impl Iterator<Item = usize> {
        (0..MOST_CACHED - self.0.leading_zeros() as usize)
            .filter(move |&position| self.has(position))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub struct Cache {
    /// In order of address.
    pub cells: Vec<Slot>,
    /// By loop header: the cells that stay in registers from round to round.
    carried: FxHashMap<BlockId, Cells>,
}

impl Cache {
    pub fn plan(graph: &Graph, layout: Layout) -> Self {
        let loops = graph.loops();
        let mut cache =
            Self { cells: most_read(graph, &loops, layout), carried: FxHashMap::default() };
        let is_header = graph.headers();
        for found in &loops {
            // An outer loop's cells would only take registers from the inner one.
            let is_tight = found.blocks.iter().all(|&block| {
                (block == found.header || !is_header[block.index()])
                    && !matches!(graph[block].terminator, Terminator::Call { .. })
            });
            let carried =
                if is_tight { cache.read_before_written(graph, found) } else { Cells::default() };
            cache.carried.insert(found.header, carried);
        }
        cache
    }

    pub fn position(&self, cell: Slot) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn within(&self, slots: Range<Slot>) -> Cells {
        let below = |end: Slot| {
            u128::MAX.unbounded_shl(self.cells.partition_point(|&cell| cell < end) as u32)
        };
        Cells(below(slots.start) & !below(slots.end))
    }

    /// For a loop's header, the cells that every edge must bring.
    pub fn loaded_before(&self, block: BlockId) -> Option<Cells> {
        self.carried.get(&block).copied()
    }

    /// The cells that a round of the loop may read before it writes them, less those that one of its
    /// computed writes may hit.
    fn read_before_written(&self, graph: &Graph, found: &Loop) -> Cells {
        let (mut read, mut aliased) = (Cells::default(), Cells::default());
        let mut written_before: FxHashMap<BlockId, Cells> = FxHashMap::default();
        let of = |slots: &mut dyn Iterator<Item = Slot>| {
            slots.fold(Cells::default(), |all, slot| all | self.within(slot..Slot(slot.0 + 1)))
        };
        for &id in &found.blocks {
            let mut written = written_before.get(&id).copied().unwrap_or_default();
            for &(op, _) in &graph[id].ops {
                read = read | of(&mut op.input_slots()).without(written);
                match op {
                    Op::Store { .. } | Op::RestoreCells { .. } => {
                        aliased = aliased | self.within(op.written())
                    }
                    _ => written = written | self.within(op.written()),
                }
            }
            read = read | of(&mut graph[id].terminator.input_slots()).without(written);
            for &target in graph[id].terminator.targets() {
                written_before
                    .entry(target)
                    .and_modify(|all| *all = *all & written)
                    .or_insert(written);
            }
        }
        read.without(aliased)
    }
}

/// The cells that are read most, a read in a loop counting for more.
fn most_read(graph: &Graph, loops: &[Loop], layout: Layout) -> Vec<Slot> {
    let mut weights = vec![1u64; graph.blocks.len()];
    for block in loops.iter().flat_map(|found| &found.blocks) {
        weights[block.index()] = (weights[block.index()] * 8).min(1 << 30);
    }
    let mut reads: FxHashMap<Slot, u64> = FxHashMap::default();
    for (block, weight) in graph.blocks.iter().zip(weights) {
        let slots = block
            .ops
            .iter()
            .flat_map(|(op, _)| op.input_slots())
            .chain(block.terminator.input_slots());
        slots
            .filter(|slot| !slot.is_temporary(layout))
            .for_each(|cell| *reads.entry(cell).or_default() += weight);
    }
    let mut cells: Vec<_> = reads.keys().copied().collect();
    cells.sort_unstable_by_key(|cell| (std::cmp::Reverse(reads[cell]), *cell));
    cells.truncate(MOST_CACHED);
    cells.sort_unstable();
    cells
}
