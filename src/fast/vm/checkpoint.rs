//! Saving and restoring a machine, all but its bulk.
//!
//! The slots and the words of the stack can be huge, and little of them changes from one moment to
//! the next. So a [`Checkpoint`] leaves them out, and whoever keeps it stores them by the page.

use std::ops::Range;

use super::core::Core;
use super::instruction::Pc;
use crate::fast::flow::Slot;
use crate::host::Runtime;
use crate::kernel::Outcome;

/// A machine between runs, without its slots and without the words of its stack. The fields are
/// those of [`Core`] and of its stack. It has no code, which a machine only ever adds to.
#[derive(Clone)]
pub struct Checkpoint {
    runtime: Runtime,
    pc: Pc,
    calls: u64,
    last_general_call: Option<Pc>,
    cells_restored: u32,
    is_poisoned: bool,
    ending: Option<Outcome>,
    stack_top: usize,
    depth: u64,
    greatest_depth: u64,
}

impl Core {
    /// Copies everything but `self.slots` and `self.stack.in_use()`.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            runtime: self.runtime.clone(),
            pc: self.pc,
            calls: self.calls,
            last_general_call: self.last_general_call,
            cells_restored: self.cells_restored,
            is_poisoned: self.is_poisoned,
            ending: self.ending.clone(),
            stack_top: self.stack.top,
            depth: self.stack.depth,
            greatest_depth: self.stack.greatest_depth,
        }
    }

    /// Goes back, or forward, to a checkpoint of this same machine. The caller must then put back
    /// `self.slots`, and the words of the stack, which are returned.
    ///
    /// This needs no memory: the stack never shrinks, so it has at least the room that it had.
    #[must_use = "the words of the stack must be put back"]
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> &mut [i64] {
        self.runtime = checkpoint.runtime.clone();
        self.pc = checkpoint.pc;
        self.calls = checkpoint.calls;
        self.last_general_call = checkpoint.last_general_call;
        self.cells_restored = checkpoint.cells_restored;
        self.is_poisoned = checkpoint.is_poisoned;
        self.ending = checkpoint.ending.clone();
        self.stack.top = checkpoint.stack_top;
        self.stack.depth = checkpoint.depth;
        self.stack.greatest_depth = checkpoint.greatest_depth;
        &mut self.stack.words[..checkpoint.stack_top]
    }

    /// The slots that change without an event in an observed run. Every write to the MASS, which
    /// lies before them, is an event. After them are the temporaries that only optimised code uses,
    /// and the constants.
    pub fn registers(&self) -> Range<usize> {
        let layout = self.image.flow.layout;
        let Slot(end) = Slot::temporary(layout, self.plain.temporaries);
        layout.total as usize..end as usize
    }
}
