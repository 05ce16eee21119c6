//! The loops of a graph that is in order.
//!
//! In such a graph, an edge that points backwards is a back edge, and its target is a loop's
//! header. The loop is the blocks from which the header can be reached without leaving the part of
//! the graph that comes after it.

use super::graph::Graph;
use super::terminator::BlockId;

/// A header, and the blocks that go round through it.
pub struct Loop {
    /// The block that its back edges point to.
    pub header: BlockId,
    /// The blocks that have an edge to the header, from inside the loop or from outside.
    pub predecessors: Vec<BlockId>,
    /// The blocks of the loop. They are in order, so the header comes first.
    pub blocks: Vec<BlockId>,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }
}

impl Graph {
    /// For each block, whether it is the header of a loop.
    pub fn headers(&self) -> Vec<bool> {
        let mut is_header = vec![false; self.blocks.len()];
        for id in self.ids() {
            for &target in self[id].terminator.targets() {
                is_header[target.index()] |= target <= id;
            }
        }
        is_header
    }

    /// The loops, in the order of their headers.
    pub fn loops(&self) -> Vec<Loop> {
        let is_header = self.headers();
        if !is_header.contains(&true) {
            return Vec::new();
        }
        let predecessors = self.predecessors();
        // Marking a block with a header spares clearing the marks for each loop.
        let mut last_found_for = vec![None; self.blocks.len()];
        let mut loops = Vec::new();
        for header in self.ids().filter(|id| is_header[id.index()]) {
            let predecessors_in_loop = |block: BlockId| {
                predecessors[block.index()].iter().copied().filter(move |&from| from >= header)
            };
            let mut unvisited: Vec<BlockId> = predecessors_in_loop(header).collect();
            let mut blocks = Vec::new();
            while let Some(block) = unvisited.pop() {
                if last_found_for[block.index()] != Some(header) {
                    last_found_for[block.index()] = Some(header);
                    blocks.push(block);
                    unvisited.extend(predecessors_in_loop(block));
                }
            }
            blocks.sort_unstable();
            loops.push(Loop { header, predecessors: predecessors[header.index()].clone(), blocks });
        }
        loops
    }

    /// For each block, the blocks that have an edge to it. One with two edges is there twice.
    fn predecessors(&self) -> Vec<Vec<BlockId>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for id in self.ids() {
            for target in self[id].terminator.targets() {
                predecessors[target.index()].push(id);
            }
        }
        predecessors
    }
}
