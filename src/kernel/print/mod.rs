//! The kernel as source text, which compiles to the same kernel.

mod expression;
mod program;
mod quoted;

#[cfg(feature = "debug")]
pub use expression::print_excerpt;
#[cfg(feature = "debug")]
pub use program::Printed;
pub use program::print;
