//! A compiled program, as the machines that run it share it.

use std::sync::Arc;

use super::bytecode::Bytecode;
use super::encode::encode_plain;
use crate::fast::flow::{Flow, Graph, StateId};
use crate::fast::optimise::Optimiser;
use crate::kernel::Kernel;
use crate::source::SourceMap;

/// A program at every stage of compiling. Optimised graphs are added to it as runs ask for them,
/// and nothing else in it changes.
pub struct Image {
    /// The text, for messages.
    pub sources: Arc<SourceMap>,
    /// The one expression, with its names and its data.
    pub kernel: Kernel,
    /// The plain flow graphs.
    pub flow: Flow,
    /// Those graphs as instructions.
    pub bytecode: Bytecode,
    optimiser: Optimiser,
    /// Fuel that lasts some milliseconds at most, even if every call is of the largest state.
    #[cfg(feature = "debug")]
    pub fuel_per_slice: u64,
}

impl Image {
    /// Encodes `flow`, which was compiled from `kernel`.
    pub fn new(sources: SourceMap, kernel: Kernel, flow: Flow) -> Self {
        Self {
            bytecode: encode_plain(&flow),
            optimiser: Optimiser::new(&flow),
            #[cfg(feature = "debug")]
            fuel_per_slice: fuel_per_slice(&flow),
            sources: Arc::new(sources),
            kernel,
            flow,
        }
    }

    /// The optimised graph of `state`, which is made now if no machine has needed it before.
    pub fn optimised_graph(&self, state: StateId) -> &Graph {
        self.optimiser.graph(&self.flow, &self.kernel.data, state)
    }
}

/// Divides a fixed amount of work by the most that one call can cost.
#[cfg(feature = "debug")]
fn fuel_per_slice(flow: &Flow) -> u64 {
    use crate::fast::flow::Op;

    const OPERATIONS_PER_SLICE: u64 = 1 << 27;
    const MOST_FUEL_PER_SLICE: u64 = 1 << 20;

    let mut greatest_cost = 1;
    for state in &flow.states {
        let mut cost = state.plain.size() as u64;
        for op in state.plain.ops() {
            if let Op::SaveCells { count, .. } = op {
                cost += u64::from(*count);
            }
        }
        greatest_cost = greatest_cost.max(cost);
    }
    (OPERATIONS_PER_SLICE / greatest_cost).clamp(1, MOST_FUEL_PER_SLICE)
}
