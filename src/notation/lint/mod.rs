//! Warnings for code that is legal but hardly ever what its author meant.
//!
//! A lint only looks; the program is the same without it. The expansion shows each expression of
//! the program's own to the [`Linter`] as soon as it has become a node, while its names still have
//! their meaning. Most lints can answer there and then. The others note what they saw, and judge
//! it once the whole draft is there.
//!
//! A false warning cannot be switched off. So where the text leaves a doubt, a lint keeps silent.

mod bare_calls;
mod calls;
mod context;
mod expression;
mod hiding;
mod lets;
mod linter;
mod locals;
mod matching;
mod prelude;
mod ranges;
mod running_state;
mod skipped_step;
mod start;
mod state_values;
mod timeout;
mod unreachable;
mod usage;
mod variables;

pub use context::{Context, DraftProgram, Expanded};
pub use expression::check_statement;
pub use linter::Linter;
pub use start::check_start;
pub use usage::Usage;
