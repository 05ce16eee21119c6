//! Expands the items of a program to a draft.
//!
//! | files | job |
//! |---|---|
//! | `program`, with `cells`, `first_values` and `flags` | take the items in turn |
//! | `expression`, with `blocks`, `places`, `matching` and `built_ins` | walk the syntax, and decide what each piece becomes |
//! | `expander`, with `exits`, `format_strings` and `variables` | hold what the walk knows on its way |
//! | `builder`, with `calls`, `choice`, `dispatch`, `format_call` and `locations` | make the nodes |

mod blocks;
mod builder;
mod built_ins;
mod calls;
mod cells;
mod choice;
mod dispatch;
mod exits;
mod expander;
mod expression;
mod first_values;
mod flags;
mod format_call;
mod format_strings;
mod locations;
mod matching;
mod places;
mod program;
mod variables;

#[cfg(feature = "debug")]
pub use self::{
    cells::{cell_shape, declare_records},
    expander::Expander,
    expression::new_expander,
    locations::length_of,
};
#[cfg(feature = "debug")]
pub use builder::Storage;
pub use program::{ExpandedItems, expand_items};
