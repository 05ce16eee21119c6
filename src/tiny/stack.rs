//! The explicit stack: all that a recursive evaluator would leave on the native one.
//!
//! While state 7 is at the `R(1)` in `a - 7 || W(0, 5 + R(1))`, its part of the stack is this:
//!
//! ```text
//! frames   a = 7
//! tasks    ||  W  +  R      the operators that have begun, from the root inwards
//! values       0  5  1      their operands that are evaluated already
//! ```

use crate::kernel::{FaultCause, MAX_HELD_VALUES, NodeId, StateNumber};

/// The most tasks that the stack may have. That is 1 GiB of them.
const MAX_TASKS: usize = 1 << 27;

/// A call of `f` that has not returned yet.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The value of `a` in this call.
    pub a: StateNumber,
    /// The truth that the caller gets whatever this call yields. Only a tail call sets it: the
    /// call in `f(2) & 0` replaces the frame that it was made in, and leaves `false` here.
    pub forced_truth: Option<bool>,
    /// The tasks before this index are those of the callers.
    pub first_task: usize,
    /// The values before this index are those of the callers.
    pub first_value: usize,
}

/// A node of the expression whose evaluation has begun.
#[derive(Clone, Copy)]
pub struct Task {
    pub node: NodeId,
    /// How many of its operands have begun. A `keep` goes on to count the cells that it restores.
    pub progress: u32,
}

/// The three stacks of the picture above. On each, a call's part lies on top of its caller's.
#[derive(Default)]
pub struct Stack {
    pub frames: Vec<Frame>,
    pub tasks: Vec<Task>,
    pub values: Vec<i64>,
}

impl Stack {
    /// The innermost task of the running call. It has none once its expression has a value.
    pub fn current_task(&self) -> Option<Task> {
        let first_task = self.frames.last().map_or(0, |frame| frame.first_task);
        self.tasks[first_task..].last().copied()
    }

    /// Counts one more piece of the current task's work as begun.
    pub fn note_progress(&mut self) {
        self.tasks.last_mut().expect("a task is under way").progress += 1;
    }

    /// Begins to evaluate `node`.
    pub fn begin(&mut self, node: NodeId) {
        self.tasks.push(Task { node, progress: 0 });
    }

    /// Ends the current task. Its `value` replaces the `operand_count` values that it still has.
    pub fn finish(&mut self, operand_count: usize, value: i64) {
        self.tasks.pop();
        self.values.truncate(self.values.len() - operand_count);
        self.values.push(value);
    }

    /// The last `count` values, in the order in which they were evaluated.
    pub fn last_values(&self, count: usize) -> &[i64] {
        &self.values[self.values.len() - count..]
    }

    pub fn pop_value(&mut self) -> i64 {
        self.values.pop().expect("every finished task leaves a value")
    }

    /// Adds a call that has no tasks or values yet.
    pub fn push_frame(&mut self, a: StateNumber, forced_truth: Option<bool>) {
        let first_task = self.tasks.len();
        let first_value = self.values.len();
        self.frames.push(Frame { a, forced_truth, first_task, first_value });
    }

    /// Removes the running call, with whatever it had begun.
    pub fn pop_frame(&mut self) -> Frame {
        let frame = self.frames.pop().expect("a call is running");
        self.tasks.truncate(frame.first_task);
        self.values.truncate(frame.first_value);
        frame
    }

    /// Makes room for a frame, `kept_cells` values, and a walk over an expression of `nodes` nodes.
    /// Asking in advance makes a lack of memory a fault, where a push would abort the process.
    pub fn reserve(&mut self, nodes: usize, kept_cells: usize) -> Result<(), FaultCause> {
        // The operand of each `f`, and of the one about to be made, does not count as a held value.
        let most_values = MAX_HELD_VALUES + self.frames.len() + 1;
        if self.values.len() + kept_cells > most_values || self.tasks.len() > MAX_TASKS {
            return Err(FaultCause::TooManyHeldValues);
        }
        let no_memory = |_| FaultCause::NoMemoryForStack;
        self.frames.try_reserve(1).map_err(no_memory)?;
        self.tasks.try_reserve(nodes).map_err(no_memory)?;
        self.values.try_reserve(nodes + kept_cells).map_err(no_memory)
    }
}
