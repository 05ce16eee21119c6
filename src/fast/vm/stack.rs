//! The call stack, as data: each frame is the values that its caller holds, then a header.

use super::pages::OutOfMemory;
use crate::fast::flow::{CallSiteId, CodeMap, Origin, PointId};

/// The last word of a frame: its call site, and two bits for the truth that a tail call may have
/// fixed. That is how `{ f(a); }` yields 0 without a frame of its own.
#[derive(Clone, Copy, Debug)]
pub struct Header(pub i64);

impl Header {
    /// Set if the lowest bit is the truth to return.
    pub const IS_FORCED: i64 = 2;
    pub const SITE_SHIFT: i64 = 2;

    pub fn new(site: CallSiteId, forced: Option<bool>) -> Self {
        Self(i64::from(site.0) << Self::SITE_SHIFT | Self::forcing(forced))
    }

    /// Those two bits.
    pub fn forcing(forced: Option<bool>) -> i64 {
        forced.map_or(0, |truth| Self::IS_FORCED | i64::from(truth))
    }

    #[inline(always)]
    pub fn site(self) -> CallSiteId {
        CallSiteId((self.0 >> Self::SITE_SHIFT) as u32)
    }

    #[inline(always)]
    pub fn forced(self) -> Option<bool> {
        (self.0 & Self::IS_FORCED != 0).then_some(self.0 & 1 != 0)
    }

    /// The first tail call to fix the truth wins: it is the last to return.
    #[inline(always)]
    pub fn with_forcing(self, forcing: i64) -> Self {
        if self.forced().is_some() { self } else { Self(self.0 | forcing) }
    }
}

#[derive(Debug, Default)]
pub struct Stack {
    /// In use up to `top`. The rest is room to push into.
    pub words: Vec<i64>,
    pub top: usize,
    /// In frames of the kernel, whether inlined or not.
    pub depth: u64,
    /// The greatest depth so far. A call that would go deeper stops first, so this is exact at no
    /// cost to the others.
    pub greatest_depth: u64,
}

impl Stack {
    pub fn in_use(&self) -> &[i64] {
        &self.words[..self.top]
    }

    pub fn make_room(&mut self, for_words: usize) -> Result<(), OutOfMemory> {
        let needed = self.top + for_words;
        if needed > self.words.len() {
            let length = needed.max(self.words.len() + self.words.len() / 4);
            self.words.try_reserve_exact(length - self.words.len()).map_err(|_| OutOfMemory)?;
            self.words.resize(length, 0);
        }
        Ok(())
    }

    pub fn try_clone(&self, spare_words: usize) -> Result<Self, OutOfMemory> {
        let mut clone = Self { words: Vec::new(), ..*self };
        clone.make_room(spare_words)?;
        clone.words[..self.top].copy_from_slice(self.in_use());
        Ok(clone)
    }

    /// Pushes the frames that optimised code at `place` has done without, among the values that
    /// their callers hold. Plain code can then go on from the same point.
    pub fn add_inlined_frames(&mut self, origin: Origin, code_map: &CodeMap) {
        let (mut point, mut inlined_in): (PointId, _) = (origin.point, origin.inlined_in);
        let mut at = self.top;
        while let Some(site) = inlined_in.map(|site| code_map[site]) {
            at -= code_map.held_at(point);
            self.words.copy_within(at..self.top, at + 1);
            self.words[at] = Header::new(site.plain, site.forced).0;
            (self.top, self.depth) = (self.top + 1, self.depth + 1);
            (point, inlined_in) = (site.point, site.inlined_in);
        }
    }

    /// Turns the top frame, which optimised code pushed, into those that plain code would have.
    pub fn unfold_top_frame(&mut self, code_map: &CodeMap) {
        self.top -= 1;
        let header = Header(self.words[self.top]);
        let site = code_map[header.site()];
        self.depth -= u64::from(site.depth);
        self.add_inlined_frames(
            Origin { point: site.point, inlined_in: site.inlined_in },
            code_map,
        );
        self.words[self.top] = Header::new(site.plain, header.forced()).0;
        (self.top, self.depth) = (self.top + 1, self.depth + 1);
    }
}
