//! The flow graph of one state.

use std::mem;
use std::ops::{Index, IndexMut};

use super::code_map::Origin;
use super::op::Op;
use super::slot::Slot;
use super::terminator::{BlockId, Terminator};
use crate::kernel::Layout;

/// A basic block: operations that run one after another, and then a terminator.
#[derive(Clone, Debug)]
pub struct Block {
    pub ops: Vec<(Op, Origin)>,
    pub terminator: Terminator,
    pub terminator_origin: Origin,
}

/// A graph is *in order* when its blocks are in reverse postorder. Then every block can be reached,
/// and the only edges that point backwards are the back edges of loops.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub blocks: Vec<Block>,
    /// How many temporaries it uses.
    pub temporaries: u32,
}

impl Index<BlockId> for Graph {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }
}

impl IndexMut<BlockId> for Graph {
    fn index_mut(&mut self, id: BlockId) -> &mut Block {
        &mut self.blocks[id.index()]
    }
}

impl Graph {
    pub fn add(&mut self, block: Block) -> BlockId {
        self.blocks.push(block);
        BlockId(self.blocks.len() as u32 - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.blocks.iter().flat_map(|block| &block.ops).map(|(op, _)| op)
    }

    /// The number of its operations and terminators.
    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.ops.len() + 1).sum()
    }

    /// Drops the blocks that cannot be reached, and puts the others in reverse postorder.
    pub fn put_in_order(&mut self) {
        let mut order = self.postorder();
        order.reverse();
        // Most passes leave the order as it was.
        if order.iter().copied().eq(self.ids()) {
            return;
        }
        let mut new_ids = vec![BlockId::ENTRY; self.blocks.len()];
        for (position, old_id) in order.iter().enumerate() {
            new_ids[old_id.index()] = BlockId(position as u32);
        }
        let mut blocks = Vec::with_capacity(order.len());
        for id in order {
            let mut block = Block { ops: mem::take(&mut self[id].ops), ..self[id] };
            for target in block.terminator.targets_mut() {
                *target = new_ids[target.index()];
            }
            blocks.push(block);
        }
        self.blocks = blocks;
    }

    /// The blocks that can be reached, as a depth-first search leaves them.
    fn postorder(&self) -> Vec<BlockId> {
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut is_reached = vec![false; self.blocks.len()];
        is_reached[BlockId::ENTRY.index()] = true;
        // Each block on the path from the entry has the targets that are still to be tried.
        let mut path = Vec::with_capacity(self.blocks.len().min(64));
        path.push((BlockId::ENTRY, self[BlockId::ENTRY].terminator.targets().iter()));
        while let Some((block, untried)) = path.last_mut() {
            if let Some(&next) = untried.find(|target| !is_reached[target.index()]) {
                is_reached[next.index()] = true;
                path.push((next, self[next].terminator.targets().iter()));
            } else {
                order.push(*block);
                path.pop();
            }
        }
        order
    }

    /// Points every edge past the blocks that do nothing but jump. If the graph is not in order,
    /// some such edges may be left.
    pub fn skip_empty_blocks(&mut self) {
        for id in self.ids().rev() {
            let mut terminator = self[id].terminator;
            for target in terminator.targets_mut() {
                if let Block { ops, terminator: Terminator::Jump(next), .. } = &self[*target]
                    && ops.is_empty()
                {
                    *target = *next;
                }
            }
            self[id].terminator = match terminator {
                Terminator::Branch(_, [one, other]) if one == other => Terminator::Jump(one),
                _ => terminator,
            };
        }
    }

    /// For each temporary, whether some block reads it without having written it first.
    pub fn temporaries_that_cross_blocks(&self, layout: Layout) -> Vec<bool> {
        let number = |slot: Slot| slot.temporary_number(layout);
        let mut crosses = vec![false; self.temporaries as usize];
        let mut last_written_in = vec![None; self.temporaries as usize];
        for id in self.ids() {
            for (op, _) in &self[id].ops {
                for read in op.input_slots().filter_map(number) {
                    crosses[read] |= last_written_in[read] != Some(id);
                }
                if let Some(written) = op.output().and_then(number) {
                    last_written_in[written] = Some(id);
                }
            }
            for read in self[id].terminator.input_slots().filter_map(number) {
                crosses[read] |= last_written_in[read] != Some(id);
            }
        }
        crosses
    }
}
