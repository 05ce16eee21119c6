//! Which pages of a machine's slots have been written, and which hold a watched cell.
//!
//! Both facts share one byte a page. A write to a page whose byte is 0 needs no attention, since
//! the page is known to be dirty and nobody watches it. That one test is all that most writes cost.

use std::ops::Range;

use super::paged_copy::WORDS_PER_PAGE;
use crate::kernel::Address;

/// The page is as it was in the last snapshot that was taken or restored.
const CLEAN: u8 = 1;
/// The page holds a watched cell.
const WATCHED: u8 = 2;

/// The flags of each page.
pub struct PageTable {
    flags: Box<[u8]>,
    /// The numbers of the pages that are not clean.
    dirty: Vec<usize>,
}

impl PageTable {
    /// A table in which all the pages of so many `slots` are clean.
    pub fn new(slots: usize) -> Self {
        Self { flags: vec![CLEAN; slots.div_ceil(WORDS_PER_PAGE)].into(), dirty: Vec::new() }
    }

    #[inline(always)]
    pub fn needs_attention(&self, address: Address) -> bool {
        self.flags[address.index() / WORDS_PER_PAGE] != 0
    }

    /// Notes that these slots may have changed.
    pub fn mark_dirty(&mut self, slots: Range<usize>) {
        for page in pages_of(slots) {
            if self.flags[page] & CLEAN != 0 {
                self.flags[page] &= !CLEAN;
                self.dirty.push(page);
            }
        }
    }

    pub fn mark_cell_dirty(&mut self, address: Address) {
        self.mark_dirty(address.index()..address.index() + 1);
    }

    pub fn dirty_page_count(&self) -> usize {
        self.dirty.len()
    }

    /// The numbers of the dirty pages, which count as clean from now on.
    pub fn take_dirty_pages(&mut self) -> Vec<usize> {
        for &page in &self.dirty {
            self.flags[page] |= CLEAN;
        }
        std::mem::take(&mut self.dirty)
    }

    pub fn watch(&mut self, cells: &Range<u32>) {
        for flags in &mut self.flags[pages_of(cells.start as usize..cells.end as usize)] {
            *flags |= WATCHED;
        }
    }

    pub fn watch_nothing(&mut self) {
        for flags in &mut self.flags {
            *flags &= !WATCHED;
        }
    }
}

fn pages_of(slots: Range<usize>) -> Range<usize> {
    slots.start / WORDS_PER_PAGE..slots.end.div_ceil(WORDS_PER_PAGE)
}
