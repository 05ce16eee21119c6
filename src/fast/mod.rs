//! The same machine as `tiny`, compiled: flow graphs, an optimiser, bytecode and native code.

// Each of these imports only from those before it.
pub mod flow;

mod verify;

mod optimise;

pub mod vm;

#[cfg(feature = "jit")]
pub mod native;

use crate::kernel::Kernel;
use flow::Flow;

/// The plain and the optimised graph of each state. `None` if the program has more than
/// [`flow::MAX_OPERATIONS`].
pub fn compile(kernel: &Kernel) -> Option<Flow> {
    let mut flow = flow::lower(kernel)?;
    optimise::optimise(&mut flow);
    if cfg!(debug_assertions) {
        verify::verify(&flow);
    }
    Some(flow)
}
