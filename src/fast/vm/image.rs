//! A compiled program, as the machines that run it share it.

use std::sync::Arc;
#[cfg(feature = "debug")]
use std::sync::OnceLock;

use super::bytecode::Bytecode;
use crate::fast::flow::{Flow, Graph, StateId};
use crate::fast::optimise::Optimiser;
use crate::kernel::{Kernel, StateNumber};
use crate::source::SourceMap;

/// A computed call finds a state up to this number in a table, and any other by hashing.
const LARGEST_SMALL_STATE: i64 = 1 << 17;

/// A program at every stage of compiling. Graphs are added to it as runs ask for them, and nothing
/// that is in it changes.
pub struct Image {
    /// The text, for messages.
    pub sources: Arc<SourceMap>,
    /// The one expression, with its names and its data.
    pub kernel: Arc<Kernel>,
    /// The plain flow graphs.
    pub flow: Flow,
    /// For each small number, the state that a computed call of it runs.
    pub small_states: Vec<StateId>,
    optimiser: Optimiser,
    #[cfg(feature = "debug")]
    bytecode: OnceLock<Arc<Bytecode>>,
}

impl Image {
    /// The image of `flow`, which is that of `kernel`.
    pub fn new(sources: SourceMap, kernel: Arc<Kernel>, flow: Flow) -> Self {
        Self {
            small_states: small_states(&flow),
            optimiser: Optimiser::new(&flow),
            #[cfg(feature = "debug")]
            bytecode: OnceLock::new(),
            sources: Arc::new(sources),
            kernel,
            flow,
        }
    }

    /// The optimised graph of `state`, which is made now if no machine has needed it before.
    pub fn optimised_graph(&self, state: StateId) -> &Graph {
        self.optimiser.graph(&self.flow, &self.kernel.data, state)
    }

    /// New plain code that has all the states, in order.
    pub fn encode_all(&self) -> Bytecode {
        let mut bytecode = Bytecode::new(&self.flow);
        bytecode.add(&self.flow, &bytecode.missing(&self.flow));
        bytecode
    }
}

#[cfg(feature = "debug")]
impl Image {
    /// The plain code of all the states. The machines of the debugger, a trace and a profile start
    /// with this, so that a `Pc` means the same to all of them.
    #[inline]
    pub fn bytecode(&self) -> &Arc<Bytecode> {
        self.bytecode.get_or_init(|| Arc::new(self.encode_all()))
    }

    /// Fuel that lasts some milliseconds at most, even if every call is of the largest state.
    pub fn fuel_per_slice(&self) -> u64 {
        const OPERATIONS_PER_SLICE: u64 = 1 << 27;
        const MAX_FUEL_PER_SLICE: u64 = 1 << 20;

        (OPERATIONS_PER_SLICE / self.flow.extremes.cost.max(1)).clamp(1, MAX_FUEL_PER_SLICE)
    }
}

/// The state for each number from 0 to the largest small one that has code of its own.
fn small_states(flow: &Flow) -> Vec<StateId> {
    let numbers = flow.by_number.keys().map(|number| number.0);
    let largest = numbers.filter(|&number| number <= LARGEST_SMALL_STATE).max().unwrap_or(0);
    (0..=largest)
        .map(|number| flow.by_number.get(&StateNumber(number)).copied().unwrap_or(StateId::GENERAL))
        .collect()
}
