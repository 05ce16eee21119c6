//! The kernel as source text, which compiles to the same kernel.

mod expression;
mod program;
mod quoted;

#[cfg(feature = "debug")]
pub use expression::print_excerpt;
pub use program::print;
