//! The loops of a graph that is in order.

use super::{BlockId, Graph};

pub struct Loop {
    /// Where its back edges point.
    pub header: BlockId,
    /// The blocks with an edge to the header, from inside or outside.
    pub predecessors: Vec<BlockId>,
    /// In order, the header first.
    pub blocks: Vec<BlockId>,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }
}

impl Graph {
    /// By block, with a block repeated if it has two edges there.
    fn predecessors(&self) -> Vec<Vec<BlockId>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for id in self.ids() {
            self[id]
                .terminator
                .targets()
                .iter()
                .for_each(|target| predecessors[target.index()].push(id));
        }
        predecessors
    }

    /// By block, whether a back edge points to it.
    pub fn headers(&self) -> Vec<bool> {
        let mut is_header = vec![false; self.blocks.len()];
        for id in self.ids() {
            self[id]
                .terminator
                .targets()
                .iter()
                .for_each(|&target| is_header[target.index()] |= target <= id);
        }
        is_header
    }

    /// In the order of their headers.
    pub fn loops(&self) -> Vec<Loop> {
        let is_header = self.headers();
        let predecessors = if is_header.contains(&true) { self.predecessors() } else { Vec::new() };
        let mut found_for = vec![None; self.blocks.len()];
        let loops = self.ids().filter(|id| is_header[id.index()]).map(|header| {
            let inner = |block: BlockId| {
                predecessors[block.index()].iter().copied().filter(move |&from| from >= header)
            };
            let mut unvisited: Vec<_> = inner(header).collect();
            let mut blocks = Vec::new();
            while let Some(block) = unvisited.pop() {
                if found_for[block.index()].replace(header) != Some(header) {
                    blocks.push(block);
                    unvisited.extend(inner(block));
                }
            }
            blocks.sort_unstable();
            Loop { header, predecessors: predecessors[header.index()].clone(), blocks }
        });
        loops.collect()
    }
}
