//! Expands the items of a program to a draft.
//!
//! `expression` walks the syntax, replaces macros by their bodies, and decides what each piece
//! becomes. `builder` and `calls` make the nodes, and know nothing of syntax. `program` takes the
//! items in turn.

mod builder;
mod calls;
mod cells;
mod choice;
mod dispatch;
mod exits;
mod expression;
mod first_values;
mod flags;
mod formats;
mod formatting;
mod places;
mod program;
mod variables;

#[cfg(feature = "debug")]
pub use self::{
    cells::{cell_shape, declare_records},
    expression::Expander,
    places::length_of,
};
#[cfg(feature = "debug")]
pub use builder::Storage;
pub use program::{ExpandedItems, expand_items};
