//! The draft: a program whose macros and names are gone, and whose numbers are not yet chosen.
//!
//! Its tree has the kernel's nodes. But where the kernel has the address of a local or the number
//! of a state, the draft says which local or which state, as an index into one of its tables. So
//! `do twice(x) -> r { r = x + x; }` has the body `W(Local(1), R(Local(0)) + R(Local(0)))`.
//!
//! This is plain data. `expand` makes it, and the later stages read it.

mod declarations;
mod exits;
mod ids;
mod number;
mod tables;

pub use declarations::{
    Cell, Declarations, Field, FieldValues, FirstList, FirstValues, Flag, FlagKind, Record,
};
pub use exits::{Exit, ExitKind, Obstacle};
pub use ids::{CellIndex, KeepIndex, LocalIndex, StateIndex};
pub use number::{Constant, Number};
pub use tables::{
    Assignment, Draft, Group, KeptRange, Local, Pattern, Signature, State, StateKind, Tables,
};
