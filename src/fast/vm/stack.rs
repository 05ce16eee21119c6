//! The call stack, which is data: one array of words.
//!
//! A call pushes one word, its [`Header`]. Between two headers lie the values that one state holds:
//! the old values of the cells that it keeps, and the operands that wait for a call to return. They
//! are in the order of evaluation. Here state 1 has called state 2 from within
//! `keep(x) { y = z + f(2); }`:
//!
//! ```text
//!            ┌───────────────────────────────┐
//!            │ free words                    │
//!     top ─▶ ├───────────────────────────────┤ ─┐
//!            │ values that state 2 holds     │  │ the frame of state 2
//!            │ header: the site of `f(2)`    │  │
//!            ├───────────────────────────────┤ ─┤
//!            │ pending operand: value of `z` │  │
//!            │ kept cell: old value of `x`   │  │ the frame of state 1
//!            │ header: the start's call      │  │
//!       0 ─▶ └───────────────────────────────┘ ─┘
//! ```
//!
//! There is no frame pointer. A header names a call site, and the code map says how many values the
//! caller holds at that site, which leads to the header below. No temporary holds a value across a
//! call, so the site is all that any engine needs to go on.

use super::pages::OutOfMemory;
use crate::fast::flow::CallSiteId;

/// The word that a call pushes: its call site, and two bits for a forced truth.
///
/// ```text
///  63                          2      1        0
/// ┌─────────────────────────────┬───────────┬───────┐
/// │ call site                   │ is forced │ truth │
/// └─────────────────────────────┴───────────┴───────┘
/// ```
///
/// `{ f(a); }` yields 0 whatever `f` does, and is a tail call all the same: it forces that truth in
/// the header that is already there, and the return honours it. The two bits are a *forcing*.
#[derive(Clone, Copy, Debug)]
pub struct Header(pub i64);

impl Header {
    /// This bit is set if the lowest bit is the truth to return.
    pub const IS_FORCED: i64 = 2;
    /// The position of the call site in the word.
    pub const SITE_SHIFT: i64 = 2;

    /// The header of a call from `site`.
    pub fn new(site: CallSiteId, forced: Option<bool>) -> Self {
        Self(i64::from(site.0) << Self::SITE_SHIFT | Self::forcing(forced))
    }

    /// The two bits that force a truth, or force nothing.
    pub fn forcing(forced: Option<bool>) -> i64 {
        forced.map_or(0, |truth| Self::IS_FORCED | i64::from(truth))
    }

    /// The call that pushed this header.
    #[inline(always)]
    pub fn site(self) -> CallSiteId {
        CallSiteId((self.0 >> Self::SITE_SHIFT) as u32)
    }

    /// The truth that the caller will get whatever is returned, if a tail call has fixed one.
    #[inline(always)]
    pub fn forced(self) -> Option<bool> {
        (self.0 & Self::IS_FORCED != 0).then_some(self.0 & 1 != 0)
    }

    /// Applies a tail call's forcing. The first tail call to force a truth wins, because it would
    /// be the last to return.
    #[inline(always)]
    pub fn with_forcing(self, forcing: i64) -> Self {
        if self.forced().is_some() { self } else { Self(self.0 | forcing) }
    }
}

/// The words of the stack, and how deep it is. It grows when asked to, and never shrinks.
#[derive(Debug, Default)]
pub struct Stack {
    /// The words below `top` are in use. The rest are free to push into.
    pub words: Vec<i64>,
    /// The index of the first free word.
    pub top: usize,
    /// The number of the kernel's frames that the headers stand for.
    pub depth: u64,
    /// The greatest depth so far. A call that would go deeper stops the engine, so the one check
    /// that calls make keeps this exact and enforces the limit on depth too.
    pub greatest_depth: u64,
}

impl Stack {
    /// The words that are in use, from the bottom.
    pub fn in_use(&self) -> &[i64] {
        &self.words[..self.top]
    }

    /// How many more frames can be pushed without passing the greatest depth. A running engine
    /// counts this down and up in place of the depth, which makes the check a comparison with 0.
    pub fn depth_budget(&self) -> u64 {
        self.greatest_depth - self.depth
    }

    /// Takes the depth from the budget that an engine was left with.
    pub fn set_depth_budget(&mut self, budget: u64) {
        self.depth = self.greatest_depth - budget;
    }

    /// Makes sure that at least `count` words are free.
    pub fn make_room(&mut self, count: usize) -> Result<(), OutOfMemory> {
        let needed = self.top + count;
        if needed > self.words.len() {
            // A stack may take much of the memory there is, so it grows by a quarter, not twofold.
            let length = needed.max(self.words.len() + self.words.len() / 4);
            self.words.try_reserve_exact(length - self.words.len()).map_err(|_| OutOfMemory)?;
            self.words.resize(length, 0);
        }
        Ok(())
    }

    /// Pushes `values`, for which there must be room.
    pub fn push_all(&mut self, values: &[i64]) {
        self.words[self.top..][..values.len()].copy_from_slice(values);
        self.top += values.len();
    }

    /// Pops `count` words, and returns them in the order in which they were pushed.
    pub fn pop_many(&mut self, count: usize) -> &[i64] {
        self.top -= count;
        &self.words[self.top..][..count]
    }

    /// Copies the words in use into a new stack that has `free_words` more.
    pub fn try_clone(&self, free_words: usize) -> Result<Self, OutOfMemory> {
        let mut clone = Self { words: Vec::new(), ..*self };
        clone.make_room(free_words)?;
        clone.words[..self.top].copy_from_slice(self.in_use());
        Ok(clone)
    }
}
