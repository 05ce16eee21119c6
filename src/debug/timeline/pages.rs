//! Copies of a large array that share every page in which they agree.

use std::cell::Cell;
use std::rc::Rc;

pub const PAGE_WORDS: usize = 512;
const BOOK_PAGES: usize = 512;

/// Counts the bytes that snapshots hold, each once however many share it.
#[derive(Clone, Default)]
pub struct Ledger(Rc<Cell<usize>>);

/// Bytes that are on a ledger for as long as this lives.
pub struct Charge(Ledger, usize);

impl Ledger {
    pub fn charge(&self, bytes: usize) -> Charge {
        self.0.set(self.bytes() + bytes);
        Charge(self.clone(), bytes)
    }

    pub fn bytes(&self) -> usize {
        self.0.get()
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        self.0.charge(self.1)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.0.0.set(self.0.bytes() - self.1);
    }
}

struct Page {
    words: Box<[i64]>,
    _charge: Charge,
}

#[derive(Clone)]
struct Book {
    pages: [Option<Rc<Page>>; BOOK_PAGES],
    _charge: Charge,
}

/// A tree of two levels, so that a clone costs little. What is missing from it is zero.
#[derive(Clone, Default)]
pub struct Pages {
    books: Vec<Option<Rc<Book>>>,
}

impl Pages {
    /// Makes page `number` that of `words`.
    pub fn store(&mut self, number: usize, words: &[i64], ledger: &Ledger) {
        let words = words.chunks(PAGE_WORDS).nth(number).unwrap_or_default();
        if self.page(number).map_or(&[0; PAGE_WORDS][..words.len()], |old| &old.words) == words {
            return;
        }
        self.books.resize(self.books.len().max(number / BOOK_PAGES + 1), None);
        let book = self.books[number / BOOK_PAGES].get_or_insert_with(|| {
            let _charge = ledger.charge(size_of::<Book>());
            Rc::new(Book { pages: [const { None }; BOOK_PAGES], _charge })
        });
        let page = Page { words: words.into(), _charge: ledger.charge(size_of_val(words)) };
        Rc::make_mut(book).pages[number % BOOK_PAGES] = Some(Rc::new(page));
    }

    /// The reverse of `store`.
    pub fn load(&self, number: usize, words: &mut [i64]) {
        let words = words.chunks_mut(PAGE_WORDS).nth(number).unwrap_or_default();
        match self.page(number) {
            Some(page) => words.copy_from_slice(&page.words),
            None => words.fill(0),
        }
    }

    /// Lets go of books that lie wholly beyond the first `words`.
    pub fn truncate(&mut self, words: usize) {
        self.books.truncate(words.div_ceil(PAGE_WORDS * BOOK_PAGES));
    }

    /// The numbers of the pages that are not shared with `other`.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        (0..self.books.len().max(other.books.len()))
            .filter(|&book| self.book(book).map(Rc::as_ptr) != other.book(book).map(Rc::as_ptr))
            .flat_map(|book| book * BOOK_PAGES..(book + 1) * BOOK_PAGES)
            .filter(|&page| self.page(page).map(Rc::as_ptr) != other.page(page).map(Rc::as_ptr))
    }

    /// What it would take if it shared nothing.
    pub fn bytes(&self) -> usize {
        self.differences(&Self::default()).count() * PAGE_WORDS * size_of::<i64>()
    }

    fn book(&self, number: usize) -> Option<&Rc<Book>> {
        self.books.get(number)?.as_ref()
    }

    fn page(&self, number: usize) -> Option<&Rc<Page>> {
        self.book(number / BOOK_PAGES)?.pages[number % BOOK_PAGES].as_ref()
    }
}
