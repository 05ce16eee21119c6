//! The flow graph: blocks of three-address operations. Both engines are made from it.

use std::ops::{Index, IndexMut, Range};

use super::{CallSiteId, Origin, StateId};
use crate::kernel::{BinaryOp, Layout, UnaryOp};

/// A cell of the MASS, or a register: those are numbered on from its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u32);

impl Slot {
    /// `a`, in the general copy.
    pub fn running_state(layout: Layout) -> Self {
        Self(layout.total)
    }

    /// The number that a computed call is about to call.
    pub fn callee(layout: Layout) -> Self {
        Self(layout.total + 1)
    }

    /// Each graph numbers its own from 0. None holds a value across a call, and in plain code none
    /// does across a host call: pending operands are on the stack.
    pub fn temporary(layout: Layout, number: u32) -> Self {
        Self(layout.total + 2 + number)
    }

    pub fn temporary_number(self, layout: Layout) -> Option<usize> {
        self.0.checked_sub(Self::temporary(layout, 0).0).map(|number| number as usize)
    }

    pub fn is_temporary(self, layout: Layout) -> bool {
        self.temporary_number(layout).is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Const(i64),
    Slot(Slot),
}

/// Cell `base + index`, or a fault unless `0 <= index < length`. The whole array is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub base: u32,
    pub length: u32,
    pub index: Value,
    /// The optimiser has shown that it cannot fault.
    pub is_in_range: bool,
}

impl Element {
    pub fn cells(self) -> Range<Slot> {
        Slot(self.base)..Slot(self.base + self.length)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostCallId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Move {
        to: Slot,
        from: Value,
    },
    Unary {
        to: Slot,
        op: UnaryOp,
        x: Value,
    },
    Binary {
        to: Slot,
        op: BinaryOp,
        x: Value,
        y: Value,
    },
    /// Faults unless `0 <= index < length`.
    Check {
        index: Value,
        length: Value,
    },
    Load {
        to: Slot,
        from: Element,
    },
    Store {
        to: Element,
        from: Value,
    },
    /// Pushes onto the stack.
    Save(Value),
    Restore(Slot),
    /// For a `keep` of many cells.
    SaveCells {
        from: Slot,
        count: u32,
    },
    RestoreCells {
        from: Slot,
        count: u32,
    },
    /// Pops its arguments.
    Host {
        to: Slot,
        call: HostCallId,
    },
    /// An inlined call: takes fuel, and stops if `depth` more frames would be a new record.
    Enter {
        depth: u8,
    },
    /// An inlined tail call that fixes the truth that the caller gets.
    Force(bool),
}

/// A condition on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Lt,
    Le,
    Eq,
    Ne,
    /// `x & y` is not 0.
    AnyBit,
    NoBit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub test: Test,
    pub x: Value,
    pub y: Value,
}

impl Condition {
    pub fn is_true(x: Value) -> Self {
        Self { test: Test::Ne, x, y: Value::Const(0) }
    }

    pub fn new((test, is_reversed): (Test, bool), x: Value, y: Value) -> Self {
        if is_reversed { Self { test, x: y, y: x } } else { Self { test, x, y } }
    }

    /// That `x op y` is true, if one test can say so.
    pub fn of(op: BinaryOp, x: Value, y: Value) -> Option<Self> {
        Test::of(op).map(|test| Self::new(test, x, y))
    }

    pub fn negated(self) -> Self {
        let Self { test, x, y } = self;
        match test {
            Test::Lt => Self { test: Test::Le, x: y, y: x },
            Test::Le => Self { test: Test::Lt, x: y, y: x },
            Test::Eq => Self { test: Test::Ne, x, y },
            Test::Ne => Self { test: Test::Eq, x, y },
            Test::AnyBit => Self { test: Test::NoBit, x, y },
            Test::NoBit => Self { test: Test::AnyBit, x, y },
        }
    }
}

impl Test {
    /// The test for the truth of `op`, and whether it takes the operands in reverse.
    pub fn of(op: BinaryOp) -> Option<(Self, bool)> {
        let test = match op {
            BinaryOp::Lt | BinaryOp::Gt => Self::Lt,
            BinaryOp::Le | BinaryOp::Ge => Self::Le,
            BinaryOp::Eq => Self::Eq,
            BinaryOp::Ne | BinaryOp::Sub | BinaryOp::Xor => Self::Ne,
            BinaryOp::And => Self::AnyBit,
            _ => return None,
        };
        Some((test, matches!(op, BinaryOp::Gt | BinaryOp::Ge)))
    }

    #[inline(always)]
    pub fn holds(self, x: i64, y: i64) -> bool {
        match self {
            Self::Lt => x < y,
            Self::Le => x <= y,
            Self::Eq => x == y,
            Self::Ne => x != y,
            Self::AnyBit => x & y != 0,
            Self::NoBit => x & y == 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    State(StateId),
    /// The number is in [`Slot::callee`].
    Computed,
}

/// Where to go on, by truth: false, then true.
pub type Targets = [BlockId; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminator {
    Jump(BlockId),
    Branch(Condition, Targets),
    Call { callee: Callee, site: CallSiteId, then: Targets },
    Tail { callee: Callee, forced: Option<bool> },
    Return(bool),
    Halt,
}

impl Terminator {
    pub fn targets(&self) -> &[BlockId] {
        match self {
            Self::Jump(target) => std::slice::from_ref(target),
            Self::Branch(_, targets) | Self::Call { then: targets, .. } => targets,
            Self::Tail { .. } | Self::Return(_) | Self::Halt => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Self::Jump(target) => std::slice::from_mut(target),
            Self::Branch(_, targets) | Self::Call { then: targets, .. } => targets,
            Self::Tail { .. } | Self::Return(_) | Self::Halt => &mut [],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u32);

impl BlockId {
    pub const ENTRY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub ops: Vec<(Op, Origin)>,
    pub terminator: Terminator,
    pub terminator_origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub blocks: Vec<Block>,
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

    /// Its operations and exits.
    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.ops.len() + 1).sum()
    }

    /// Drops the blocks that cannot be reached, and puts the others in reverse postorder: then
    /// only the back edges of loops point backwards.
    pub fn put_in_order(&mut self) {
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut is_seen = vec![false; self.blocks.len()];
        let mut path = vec![(BlockId::ENTRY, 0)];
        is_seen[0] = true;
        while let Some((block, tried)) = path.last_mut() {
            *tried += 1;
            match self[*block].terminator.targets().get(*tried - 1) {
                Some(next) if std::mem::replace(&mut is_seen[next.index()], true) => {}
                Some(&next) => path.push((next, 0)),
                None => order.extend(path.pop().map(|(block, _)| block)),
            }
        }
        let mut renamed = vec![BlockId::ENTRY; self.blocks.len()];
        for (&block, position) in order.iter().rev().zip(0..) {
            renamed[block.index()] = BlockId(position);
        }
        let moved = order.iter().rev().map(|&id| {
            let mut block = Block { ops: std::mem::take(&mut self[id].ops), ..self[id] };
            block
                .terminator
                .targets_mut()
                .iter_mut()
                .for_each(|target| *target = renamed[target.index()]);
            block
        });
        self.blocks = moved.collect();
    }

    /// Points every edge past the blocks that do nothing but jump. If the graph is not in
    /// order, some may be left.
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
}
