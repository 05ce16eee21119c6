//! The control-flow graph of one function: blocks that jump to each other.

use rustc_hash::FxHashMap;

use crate::c::arena::{Arena, Id};
use crate::c::token::TokenRange;
use crate::c::tree::LabelId;
use crate::kernel::NodeId;

pub type BlockId = Id<Block>;

/// Code that is entered only at its start. It can be left at any branch, or at its end.
pub struct Block {
    /// What its state is called if it becomes one, as the `while` of `while in main`.
    pub name: String,
    /// The source that it stands for.
    pub tokens: TokenRange,
    /// Whether it is a state even if there is only one way to it.
    pub must_be_state: bool,
    pub is_loop: bool,
    pub steps: Vec<Step>,
    pub end: End,
}

/// One thing that a block does.
#[derive(Clone, Copy)]
pub enum Step {
    Effect(NodeId),
    /// Makes the jump if the test is true.
    Branch(NodeId, Jump),
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub to: BlockId,
    pub tokens: TokenRange,
}

/// How a block is left if none of its branches is taken.
#[derive(Clone, Copy)]
pub enum End {
    /// The block has not been written yet. If it never is, its label is outside this `({ … })`.
    Open,
    Jump(Jump),
    Return {
        has_result: bool,
        tokens: TokenRange,
    },
    /// The statements of a `({ … })` are done.
    Finish,
}

/// The blocks of a function, or of a `({ … })` in it, while they are written.
pub struct Flow {
    pub blocks: Arena<Block>,
    pub entry: BlockId,
    /// The block that steps are added to.
    current: BlockId,
    labels: FxHashMap<LabelId, BlockId>,
}

impl Flow {
    pub fn new(name: &str, tokens: TokenRange) -> Self {
        let mut blocks = Arena::default();
        let entry = blocks.add(Block::new(name, tokens));
        Self { blocks, entry, current: entry, labels: FxHashMap::default() }
    }

    pub fn new_block(&mut self, name: &str, tokens: TokenRange) -> BlockId {
        self.blocks.add(Block::new(name, tokens))
    }

    /// The block of `label`. If it is new, it gets `name` and `tokens`.
    pub fn block_of(&mut self, label: LabelId, name: &str, tokens: TokenRange) -> BlockId {
        *self.labels.entry(label).or_insert_with(|| self.blocks.add(Block::new(name, tokens)))
    }

    pub fn add(&mut self, step: Step) {
        self.blocks[self.current].steps.push(step);
    }

    /// Ends the current block, and goes on writing `next`.
    pub fn end(&mut self, end: End, next: BlockId) {
        self.blocks[self.current].end = end;
        self.current = next;
    }

    /// Ends the current block. What follows cannot be reached, unless it has a label.
    pub fn leave(&mut self, end: End, tokens: TokenRange) {
        let unreachable = self.new_block("", tokens);
        self.end(end, unreachable);
    }

    /// Lets the current block run on into `next`.
    pub fn fall_into(&mut self, next: BlockId, tokens: TokenRange) {
        self.end(End::Jump(Jump { to: next, tokens }), next);
    }

    /// Points each jump past the blocks that do nothing but jump on.
    pub fn skip_empty_blocks(&mut self) {
        // Following a chain marks its blocks first, so a loop of empty blocks ends at one of them.
        let mut destinations: FxHashMap<BlockId, BlockId> = FxHashMap::default();
        for mut id in self.blocks.ids() {
            let mut passed = Vec::new();
            while !destinations.contains_key(&id) {
                destinations.insert(id, id);
                passed.push(id);
                if let Block { steps, end: End::Jump(jump), .. } = &self.blocks[id]
                    && steps.is_empty()
                {
                    id = jump.to;
                }
            }
            let destination = destinations[&id];
            destinations.extend(passed.into_iter().map(|block| (block, destination)));
        }
        for id in self.blocks.ids() {
            for jump in self.blocks[id].jumps_mut() {
                jump.to = destinations[&jump.to];
            }
        }
    }

    /// For each block that can be reached, the number of ways into it.
    pub fn count_entries(&mut self) -> FxHashMap<BlockId, usize> {
        let mut entries = FxHashMap::default();
        let mut worklist = vec![self.entry];
        while let Some(id) = worklist.pop() {
            let count = entries.entry(id).or_default();
            *count += 1;
            if *count == 1 {
                worklist.extend(self.blocks[id].jumps_mut().map(|jump| jump.to));
            }
        }
        entries
    }
}

impl Block {
    fn new(name: &str, tokens: TokenRange) -> Self {
        Self {
            name: name.into(),
            tokens,
            must_be_state: false,
            is_loop: false,
            steps: Vec::new(),
            end: End::Open,
        }
    }

    fn jumps_mut(&mut self) -> impl Iterator<Item = &mut Jump> {
        let branches = self.steps.iter_mut().filter_map(|step| match step {
            Step::Branch(_, jump) => Some(jump),
            Step::Effect(_) => None,
        });
        branches.chain(if let End::Jump(jump) = &mut self.end { Some(jump) } else { None })
    }
}
