//! Which instruction each operation of an optimised graph became.
//!
//! Native code is made from the graph, but it starts and stops at instructions, as the interpreter
//! does. The encoder fills in this map as it goes, so nothing else has to know how it lays code
//! out.

use super::instruction::Pc;
use crate::fast::flow::BlockId;

/// The instructions of one optimised graph. It is filled block by block, in order.
#[derive(Clone, Default)]
pub struct OptimisedMap {
    /// For each block, the index in `instructions` of its first operation.
    blocks: Vec<u32>,
    /// The instruction of each operation and each terminator, block after block.
    instructions: Vec<Pc>,
}

impl OptimisedMap {
    /// Adds the next block, given the instruction of each of its operations and then that of its
    /// terminator.
    pub fn add_block(&mut self, instructions: &[Pc]) {
        self.blocks.push(self.instructions.len() as u32);
        self.instructions.extend(instructions);
    }

    /// Where the graph's code starts.
    pub fn start(&self) -> Pc {
        self.pc(BlockId::ENTRY, 0)
    }

    /// The instruction for the operation at `position` in `block`. The block's terminator has the
    /// position after its last operation.
    pub fn pc(&self, block: BlockId, position: usize) -> Pc {
        self.instructions[self.blocks[block.index()] as usize + position]
    }
}
