//! The interpreter. A call is a push and a jump, so it never recurses with the program.
//!
//! It does the common case of each instruction. For anything else it stops at the instruction and
//! says why. Each file imports only from those before it:
//!
//! | file | job |
//! |---|---|
//! | `context.rs` | what instructions work on, besides the slots |
//! | `opcodes.rs` | turning an opcode into a constant, so that each gets its own code |
//! | `unchecked.rs` | fetching instructions and operands without bounds checks |
//! | `executor.rs`, `calls.rs`, `execute.rs` | what each instruction does |
//! | `step.rs` | doing one, with an observer or without |
//! | `arms.rs` | the loop that WebAssembly has in place of handlers |
//! | `dispatch.rs` | the superinstructions, and the loop of an observed run |

mod arms;
mod calls;
mod context;
mod dispatch;
mod execute;
mod executor;
mod opcodes;
mod step;
#[cfg(test)]
mod tests;
mod unchecked;

pub use context::{Context, Counters};
pub use dispatch::{choose_handler, run};
pub use unchecked::{Cursor, Interpreter, LinkedCode, UnlinkedCode};
