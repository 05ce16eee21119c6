//! The numbers that mean something: addresses, states and the size of the MASS.

use std::fmt;

/// The index of a cell of the MASS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u32);

impl Address {
    /// The address as an index into [`Machine::mass`](crate::Machine::mass).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The value of `a` in a state, and the argument of `f` that calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateNumber(pub i64);

impl fmt::Display for StateNumber {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The size of the MASS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// How many cells a computed address can reach. The private range follows them. It holds the
    /// local variables, and only an address that is written as a number reaches it.
    pub public: u32,
    /// How many cells there are in all.
    pub total: u32,
}
