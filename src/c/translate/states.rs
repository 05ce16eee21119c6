//! Blocks become states. A block that only one jump leads to is inlined at that jump. Any other
//! is a state, which a jump reaches by a tail call.
//!
//! ```text
//! block:  effect; if test, jump to B; effect; jump to C
//! chain:  effect || test && (the chain of B) || effect || f(C) || 1
//! ```

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::flow::{BlockId, End, Flow, Jump, Step};
use super::translator::Translator;
use crate::c::token::TokenRange;
use crate::kernel::{Logic, NodeId, StateName, StateNumber};

/// A block that would be nested in more branches than this becomes a state.
const MAX_BRANCH_DEPTH: usize = 64;

/// Which blocks are states so far.
struct Partition {
    flow: Flow,
    /// For each block, the number of ways into it.
    entries: FxHashMap<BlockId, usize>,
    numbers: FxHashMap<BlockId, StateNumber>,
    /// The states whose bodies are still to be made.
    worklist: VecDeque<BlockId>,
    /// Whether the flow is the function's own, and not that of a `({ … })`.
    can_return: bool,
}

impl Translator<'_, '_> {
    /// Adds the states of `flow` to the output. Its entry is the state `first`.
    pub fn make_states(&mut self, mut flow: Flow, first: StateNumber) {
        flow.skip_empty_blocks();
        let mut partition = Partition {
            entries: flow.count_entries(),
            numbers: [(flow.entry, first)].into_iter().collect(),
            worklist: [flow.entry].into(),
            can_return: first == self.analysis.state_of(self.id),
            flow,
        };
        while let Some(block) = partition.worklist.pop_front() {
            let number = partition.numbers[&block];
            let body = self.chain_from(&mut partition, block, 0);
            self.output.define_state(number, body);
            self.name_state(number, &partition.flow, block);
        }
    }

    fn name_state(&mut self, number: StateNumber, flow: &Flow, block: BlockId) {
        let block = &flow.blocks[block];
        let function = self.tree.globals[self.id].name.as_deref().unwrap_or_default();
        let name = if block.name.is_empty() {
            function.into()
        } else {
            format!("{} in {function}", block.name)
        };
        let span = block.tokens.written_at(&self.tree.tokens);
        let owner = self.owner();
        self.output.names.states.push(StateName { number, name: Some(name), owner, span });
        if block.is_loop {
            self.output.info.loops.insert(number);
        }
        self.output.info.functions.insert(number, self.id);
    }

    /// The code from the start of `block` to wherever it leaves its state. It is always true.
    fn chain_from(
        &mut self,
        partition: &mut Partition,
        mut block: BlockId,
        depth: usize,
    ) -> NodeId {
        let tokens = partition.flow.blocks[block].tokens;
        let mut operands = Vec::new();
        loop {
            for step in partition.flow.blocks[block].steps.clone() {
                operands.push(match step {
                    Step::Effect(effect) => effect,
                    Step::Branch(test, jump) => self.at(jump.tokens, |this| {
                        let taken = this.branch_to(partition, jump, depth + 1);
                        this.builder().chain(Logic::And, [test, taken])
                    }),
                });
            }
            match partition.flow.blocks[block].end {
                End::Jump(jump) if partition.is_inlined(jump.to) => block = jump.to,
                end => return self.end_chain(partition, operands, end, tokens),
            }
        }
    }

    fn branch_to(&mut self, partition: &mut Partition, jump: Jump, depth: usize) -> NodeId {
        if depth <= MAX_BRANCH_DEPTH && partition.is_inlined(jump.to) {
            return self.chain_from(partition, jump.to, depth);
        }
        self.end_chain(partition, Vec::new(), End::Jump(jump), jump.tokens)
    }

    fn end_chain(
        &mut self,
        partition: &mut Partition,
        mut operands: Vec<NodeId>,
        end: End,
        tokens: TokenRange,
    ) -> NodeId {
        match end {
            End::Jump(jump) => {
                let state = self.state_for(partition, jump.to);
                operands.push(self.at(jump.tokens, |this| this.builder().call(state)));
            }
            End::Return { has_result, tokens } if partition.can_return => {
                let epilogue = self.at(tokens, |this| this.epilogue(has_result));
                if self.builder().constant(epilogue).is_none() {
                    operands.push(epilogue);
                }
            }
            End::Finish => {}
            End::Return { .. } | End::Open => {
                let message = "a jump into or out of a `({ … })` is not supported";
                self.error.get_or_insert(self.tree.error(tokens, message));
            }
        }
        self.at(tokens, |this| {
            operands.push(this.builder().number(1));
            this.builder().chain(Logic::Or, operands)
        })
    }

    fn state_for(&mut self, partition: &mut Partition, block: BlockId) -> StateNumber {
        *partition.numbers.entry(block).or_insert_with(|| {
            partition.worklist.push_back(block);
            self.output.new_state()
        })
    }
}

impl Partition {
    /// Whether the block's code takes the place of a jump to it. A block that only returns has no
    /// nodes yet, so each jump to it can have a copy.
    fn is_inlined(&self, id: BlockId) -> bool {
        let block = &self.flow.blocks[id];
        let only_returns = block.steps.is_empty() && !matches!(block.end, End::Jump(_));
        only_returns || self.entries[&id] == 1 && !block.must_be_state
    }
}
