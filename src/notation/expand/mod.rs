//! Expands the items of a program to a draft.
//!
//! `expression` walks the syntax, replaces macros by their bodies, and decides what each piece
//! becomes. `builder` and `calls` make the nodes, and know nothing of syntax. `program` takes the
//! items in turn.

mod builder;
mod calls;
mod cells;
mod expression;
mod flags;
mod formats;
mod operands;
mod program;

#[cfg(feature = "debug")]
pub use self::{cells::cell_shape, expression::Expander, operands::find_array};
#[cfg(feature = "debug")]
pub use builder::Storage;
pub use program::{ExpandedItems, expand_items};
