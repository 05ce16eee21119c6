//! The edges between blocks, and the order in which the blocks are translated.
//!
//! A block is translated only once an edge leads to it, since a jump table or a choice passes some
//! by. An edge that has to load or store cells gets a block of its own for that, so that leaving a
//! loop costs its rounds nothing.

use std::collections::BTreeSet;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};
use rustc_hash::FxHashMap;

use super::emitter::Emitter;
use super::heights::heights;
use super::slots::Slots;
use crate::fast::flow::{BlockId, Flow, Graph, Targets};
use crate::fast::native::weights::weights;

/// The blocks of one function.
pub struct Edges {
    /// The function's block for each block of the graph that an edge leads to.
    blocks: Vec<Option<ir::Block>>,
    /// Those of them that are not translated yet.
    waiting: BTreeSet<BlockId>,
    heights: Vec<i64>,
    /// For each block, how often it runs, going by the loops that it is in.
    weights: Vec<u64>,
    /// The block that is being translated.
    current: BlockId,
}

impl Edges {
    pub fn new(graph: &Graph, flow: &Flow) -> Self {
        let blocks = vec![None; graph.blocks.len()];
        Self {
            blocks,
            waiting: BTreeSet::new(),
            heights: heights(graph, flow),
            weights: weights(graph, &graph.loops()),
            current: BlockId::ENTRY,
        }
    }

    /// How many values the running state has on the stack at the start of `block`.
    pub fn height_of(&self, block: BlockId) -> i64 {
        self.heights[block.index()]
    }

    /// Moves to the start of the first block that waits to be translated, if one does.
    pub fn start_next_block(
        &mut self,
        emitter: &mut Emitter,
        slots: &mut Slots,
    ) -> Option<BlockId> {
        let id = self.waiting.pop_first()?;
        let block = self.block_for(emitter, id);
        emitter.builder.switch_to_block(block);
        self.current = id;
        emitter.height = self.height_of(id);
        slots.start_block(emitter, id);
        Some(id)
    }

    /// Ends the current block with a jump.
    pub fn jump(&mut self, emitter: &mut Emitter, slots: &mut Slots, to: BlockId) {
        let transfer = slots.agree_with(to);
        slots.transfer(emitter, transfer);
        let block = self.block_for(emitter, to);
        emitter.ins().jump(block, []);
    }

    /// Ends the current block with a branch on whether `condition` is not 0.
    pub fn branch(
        &mut self,
        emitter: &mut Emitter,
        slots: &mut Slots,
        condition: ir::Value,
        targets: Targets,
    ) {
        // Cranelift lays the second target out next, and that should not be the way out of a loop.
        let [on_false, on_true] = targets;
        let leaves_if_false = on_true > self.current
            && self.weights[on_false.index()] < self.weights[on_true.index()];
        self.fork(emitter, slots, &targets, |emitter, blocks| {
            if leaves_if_false {
                let fails = emitter.ins().icmp_imm_u(IntCC::Equal, condition, 0);
                emitter.ins().brif(fails, blocks[0], [], blocks[1], []);
            } else {
                emitter.ins().brif(condition, blocks[1], [], blocks[0], []);
            }
        });
    }

    /// Has `choose` end the current block. It is given the block to go to for each of `targets`.
    pub fn fork(
        &mut self,
        emitter: &mut Emitter,
        slots: &mut Slots,
        targets: &[BlockId],
        choose: impl FnOnce(&mut Emitter, &[ir::Block]),
    ) {
        let mut ways = FxHashMap::default();
        let mut detours = Vec::new();
        for &to in targets {
            ways.entry(to).or_insert_with(|| {
                if slots.agree_with(to).is_empty() {
                    return self.block_for(emitter, to);
                }
                let detour = emitter.builder.create_block();
                detours.push((detour, to));
                detour
            });
        }
        let blocks: Vec<_> = targets.iter().map(|to| ways[to]).collect();
        choose(emitter, &blocks);
        for (detour, to) in detours {
            emitter.start_sealed(detour);
            self.jump(emitter, slots, to);
        }
    }

    fn block_for(&mut self, emitter: &mut Emitter, id: BlockId) -> ir::Block {
        *self.blocks[id.index()].get_or_insert_with(|| {
            self.waiting.insert(id);
            emitter.builder.create_block()
        })
    }
}
