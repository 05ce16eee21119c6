//! The user's expressions. The expander turns one into a small kernel, and the tiny machine runs
//! that beside the program.
//!
//! An expression may have no effect on the run. Yet macros such as `min` and `any` write locals of
//! their own and the prelude's cells, and loop by calling states of their own. So the tiny machine
//! gets an overlay on the MASS, which takes those writes and is then thrown away.

mod compiled;
mod compiler;
mod evaluation;

pub use compiler::Compiler;
pub use evaluation::Evaluation;
