//! Warnings for code that is legal but hardly ever what its author meant.
//!
//! A lint only looks; the program is the same without it. There are two kinds. The expansion shows
//! each expression of the program's own to [`check_expression`] as soon as it has become a node,
//! while its names still have their meaning. [`check_program`] looks at the finished draft.

mod calls;
mod context;
mod expression;
mod prelude;
mod program;
mod usage;

pub use context::{Check, Context, Expanded};
pub use expression::{check_expression, check_statement};
pub use program::check_program;
pub use usage::Usage;
