//! Copies of a large array that share every page in which they agree.
//!
//! A copy is a tree of two levels: groups of pages, and pages of words. Both are shared by counted
//! references, so a clone costs one pointer for each group, and changing a page copies only that
//! page and its group. Whatever is missing from the tree is zero.

use std::rc::Rc;

use super::meter::{CountedBytes, MemoryMeter};

pub const WORDS_PER_PAGE: usize = 512;
const PAGES_PER_GROUP: usize = 512;

/// The words of one page. Only the last page of an array can be short.
struct Page {
    words: Box<[i64]>,
    _counted: CountedBytes,
}

/// Consecutive pages, of which those that are missing are all zero.
#[derive(Clone)]
struct Group {
    pages: [Option<Rc<Page>>; PAGES_PER_GROUP],
    _counted: CountedBytes,
}

/// A copy of an array of words.
#[derive(Clone, Default)]
pub struct PagedCopy {
    groups: Vec<Option<Rc<Group>>>,
}

impl PagedCopy {
    /// Copies page `number` of `array`, unless it is the same here already.
    pub fn store(&mut self, number: usize, array: &[i64], meter: &MemoryMeter) {
        let words = array.chunks(WORDS_PER_PAGE).nth(number).unwrap_or_default();
        let stored = match self.page(number) {
            Some(page) => &page.words,
            None => &[0; WORDS_PER_PAGE][..words.len()],
        };
        if stored == words {
            return;
        }
        let group_number = number / PAGES_PER_GROUP;
        if self.groups.len() <= group_number {
            self.groups.resize(group_number + 1, None);
        }
        let group = self.groups[group_number].get_or_insert_with(|| {
            let pages = [const { None }; PAGES_PER_GROUP];
            Rc::new(Group { pages, _counted: meter.count(size_of::<Group>()) })
        });
        let page = Page { words: words.into(), _counted: meter.count(size_of_val(words)) };
        Rc::make_mut(group).pages[number % PAGES_PER_GROUP] = Some(Rc::new(page));
    }

    /// Puts page `number` back into `array`, which is as long as it was when the page was stored.
    pub fn load(&self, number: usize, array: &mut [i64]) {
        let words = array.chunks_mut(WORDS_PER_PAGE).nth(number).unwrap_or_default();
        match self.page(number) {
            Some(page) => words.copy_from_slice(&page.words),
            None => words.fill(0),
        }
    }

    /// Lets go of the groups that lie wholly beyond the first `words`.
    pub fn truncate(&mut self, words: usize) {
        self.groups.truncate(words.div_ceil(WORDS_PER_PAGE * PAGES_PER_GROUP));
    }

    /// The numbers of the pages that this does not share with `other`.
    pub fn unshared_pages<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        (0..self.groups.len().max(other.groups.len()))
            .filter(|&group| !is_same(self.group(group), other.group(group)))
            .flat_map(|group| group * PAGES_PER_GROUP..(group + 1) * PAGES_PER_GROUP)
            .filter(|&page| !is_same(self.page(page), other.page(page)))
    }

    /// The memory that its pages would take if it shared none.
    pub fn bytes(&self) -> usize {
        self.unshared_pages(&Self::default()).count() * WORDS_PER_PAGE * size_of::<i64>()
    }

    fn group(&self, number: usize) -> Option<&Rc<Group>> {
        self.groups.get(number)?.as_ref()
    }

    fn page(&self, number: usize) -> Option<&Rc<Page>> {
        self.group(number / PAGES_PER_GROUP)?.pages[number % PAGES_PER_GROUP].as_ref()
    }
}

/// Whether the two are one allocation, or both missing.
fn is_same<T>(one: Option<&Rc<T>>, other: Option<&Rc<T>>) -> bool {
    one.map(Rc::as_ptr) == other.map(Rc::as_ptr)
}
