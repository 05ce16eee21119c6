//! A run of a C program, told in C: the [`Dialect`](super::dialect::Dialect) of that front end.
//!
//! The translator leaves a [`DebugInfo`](crate::c::debug_info::DebugInfo) with the program: the
//! typed tree, and where each part of it went in the kernel. These files use it to read a paused
//! machine, and none of them changes a run.

// The program.
mod authors;
mod index;
mod preprocessed;
mod spacing;

// A paused machine.
mod frames;
mod map;
mod memory;
mod objects;
mod steps;
mod values;
mod variables;

// The user's expressions.
mod assignment;
mod evaluation;
mod queries;

mod dialect;

pub use dialect::CDialect;
