//! The stacks that a run has had, with the steps that it made on each.
//!
//! They form a tree, in which a stack is a child of the stack below its top frame. A call moves to
//! a child, a return to the parent, and a tail call to a sibling.

use rustc_hash::FxHashMap;

use crate::kernel::StateNumber;

// A program can recurse ten million deep, or call a new number each time. These bound the memory.
const MAX_STACKS: usize = 1 << 18;
const MAX_DEPTH: u64 = 256;

/// What steps are charged to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Frame {
    /// The expression that yields the first state.
    Start,
    State(StateNumber),
    /// All that is beyond a limit.
    Others,
}

/// An index into [`Stacks::all`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StackId(usize);

/// The stack on which `start` is evaluated.
const EMPTY: StackId = StackId(0);

/// A stack that the run has had.
pub struct Stack {
    top: Frame,
    below: StackId,
    depth: u64,
    /// The steps that were made while this was the whole stack.
    pub steps: u64,
}

/// The tree of stacks, and the run's place in it.
pub struct Stacks {
    /// In the order in which the run first had them.
    all: Vec<Stack>,
    /// The stack that comes of putting a frame on another stack.
    children: FxHashMap<(StackId, Frame), StackId>,
    current: StackId,
}

impl Stacks {
    pub fn new() -> Self {
        let empty = Stack { top: Frame::Start, below: EMPTY, depth: 0, steps: 0 };
        Self { all: vec![empty], children: FxHashMap::default(), current: EMPTY }
    }

    /// Charges a step to the current stack.
    #[inline]
    pub fn count_step(&mut self) {
        self.all[self.current.0].steps += 1;
    }

    /// Follows a call or a tail call that puts `frame` at `depth`.
    pub fn enter(&mut self, frame: Frame, depth: u64) {
        let current = &self.all[self.current.0];
        let is_same_stack = current.top == frame && current.depth == depth;
        let is_beyond_limit = current.top == Frame::Others && current.depth < depth;
        if is_same_stack || is_beyond_limit {
            return;
        }
        // A tail call replaces the frame that is there.
        self.leave(depth);

        let below = self.current;
        let has_room = self.all.len() < MAX_STACKS && depth <= MAX_DEPTH;
        let is_known = || self.children.contains_key(&(below, frame));
        let top = if has_room || is_known() { frame } else { Frame::Others };
        self.current = *self.children.entry((below, top)).or_insert_with(|| {
            self.all.push(Stack { top, below, depth, steps: 0 });
            StackId(self.all.len() - 1)
        });
    }

    /// Follows a return from `depth`. A frame that [`Frame::Others`] has swallowed changes nothing.
    pub fn leave(&mut self, depth: u64) {
        let current = &self.all[self.current.0];
        if current.depth == depth {
            self.current = current.below;
        }
    }

    /// The stacks on which any step was made.
    pub fn used(&self) -> impl Iterator<Item = &Stack> {
        self.all.iter().filter(|stack| stack.steps > 0)
    }

    /// The frames of `stack`, from the outermost.
    pub fn frames<'a>(&'a self, mut stack: &'a Stack) -> Vec<Frame> {
        let mut frames = vec![stack.top];
        while stack.below != EMPTY {
            stack = &self.all[stack.below.0];
            frames.push(stack.top);
        }
        frames.reverse();
        frames
    }
}
