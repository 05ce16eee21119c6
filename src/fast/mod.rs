//! The same machine as `tiny`, compiled: flow graphs, an optimiser, bytecode and native code.

// Each of these imports only from those before it.
pub mod flow;

mod verify;

mod optimise;

pub mod vm;

#[cfg(feature = "jit")]
pub mod native;
