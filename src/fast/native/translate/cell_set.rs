//! A set of cached cells.

use std::ops::{BitAnd, BitOr, BitOrAssign, Range};

use crate::fast::native::effort::MAX_CACHED_CELLS;

const _: () = assert!(MAX_CACHED_CELLS <= CellSet::CAPACITY);

/// A set of cached cells, each named by its position in the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(u128);

impl CellSet {
    /// Every position is below this.
    const CAPACITY: usize = u128::BITS as usize;
    pub const EMPTY: Self = Self(0);

    /// The set of all of `positions`.
    pub fn range(positions: Range<usize>) -> Self {
        let from = |position: usize| Self(u128::MAX.unbounded_shl(position as u32));
        from(positions.start).without(from(positions.end))
    }

    pub fn contains(self, position: usize) -> bool {
        self.0 >> position & 1 != 0
    }

    pub fn insert(&mut self, position: usize) {
        self.0 |= 1 << position;
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its first `count` members.
    pub fn first(self, count: usize) -> Self {
        let end = self.positions().nth(count).unwrap_or(Self::CAPACITY);
        self & Self::range(0..end)
    }

    /// Its members, in ascending order.
    pub fn positions(self) -> impl Iterator<Item = usize> {
        let end = Self::CAPACITY - self.0.leading_zeros() as usize;
        (0..end).filter(move |&position| self.contains(position))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
