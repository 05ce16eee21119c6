//! Indexes into the tables of a draft. None of them is an address or a state's number.

/// An index into `Tables::locals`. Locals are in the order of their declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalIndex(pub usize);

/// An index into `Tables::states`. A state comes after the one that it is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateIndex(pub usize);

/// An index into `Tables::kept_ranges`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeepIndex(pub usize);

/// An index into `Declarations::cells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellIndex(pub usize);
