//! Flow graphs: the kernel as basic blocks of three-address operations, one graph for each state.
//!
//! This folder has the types of a graph, and lowering, which makes each state's *plain* graph. That
//! graph does exactly what the kernel says, event by event. The optimiser starts from it.

mod code_map;
mod estimate;
mod graph;
mod loops;
mod lower;
mod op;
mod program;
mod slot;
#[cfg(feature = "jit")]
mod switch;
mod terminator;

pub use code_map::*;
pub use graph::{Block, Graph};
pub use loops::Loop;
#[cfg(any(test, feature = "jit"))]
pub use op::HostCallId;
pub use op::{Element, Op};
pub use program::Flow;
pub use slot::{Slot, Value};
#[cfg(feature = "jit")]
pub use switch::Switch;
pub use terminator::{BlockId, Callee, Condition, Targets, Terminator, Test};
