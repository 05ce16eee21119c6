//! Gives each number that the program mentions a graph of its own, as far as that is affordable.
//!
//! Code that no guard protects is part of every state, and so is lowered once for each. When that
//! exceeds a budget, lowering starts again with fewer states, and the rest share the general copy.

use super::builder::{Builder, Copies};
use super::calls::{find_tail_calls, save_running_state};
use super::expression::Lowering;
use crate::fast::flow::code_map::{CodeMap, StateId};
use crate::fast::flow::graph::Graph;
use crate::fast::flow::program::{Flow, State};
use crate::fast::flow::terminator::Terminator;
use crate::kernel::{FixedStates, Folder, Kernel, Running, StateNumber};

/// The most operations that may be made for nodes that another state has code for too.
const MOST_COPIES: usize = 1_000_000;
/// Folding may visit this many nodes, and [`VISITS_PER_NODE`] more for each node of the program.
const FREE_VISITS: usize = 4_000_000;
const VISITS_PER_NODE: usize = 16;

/// The budget ran out after this many states.
struct OverBudget {
    affordable_states: usize,
}

/// The plain graphs of a program, unless it has more than
/// [`MAX_OPERATIONS`](crate::fast::flow::MAX_OPERATIONS).
pub fn lower(kernel: &Kernel) -> Option<Flow> {
    let mut fixed_states = FixedStates::mentioned_in(kernel);
    loop {
        match lower_states(kernel, &fixed_states) {
            Ok(flow) => return (!flow.is_too_large()).then_some(flow),
            Err(OverBudget { affordable_states }) => {
                fixed_states.numbers.truncate(affordable_states);
                fixed_states.others = Running::Any;
            }
        }
    }
}

fn lower_states(kernel: &Kernel, fixed_states: &FixedStates) -> Result<Flow, OverBudget> {
    let ids = (StateId::GENERAL.0 + 1..).map(StateId);
    let flow = Flow {
        layout: kernel.layout,
        states: Vec::new(),
        fixed_states: fixed_states.clone(),
        by_number: fixed_states.numbers.iter().copied().zip(ids).collect(),
        code_map: CodeMap::default(),
        host_calls: Vec::new(),
    };
    let folder = Folder::new(&kernel.tree, Running::Any);
    let mut states = StateLowering { kernel, folder, flow, copies: Copies::new(&kernel.tree) };
    // The start and the general copy come first, as their ids say.
    states.add(None, Running::Any);
    states.add(None, fixed_states.others);
    let is_first_attempt = fixed_states.others == Running::Unmentioned;
    for (lowered, &number) in fixed_states.numbers.iter().enumerate() {
        states.add(Some(number), Running::State(number));
        if is_first_attempt && states.is_over_budget() {
            return Err(OverBudget { affordable_states: lowered });
        }
    }
    Ok(states.flow)
}

/// What lasts from the lowering of one state to that of the next.
struct StateLowering<'a> {
    kernel: &'a Kernel,
    folder: Folder<'a>,
    flow: Flow,
    copies: Copies,
}

impl StateLowering<'_> {
    fn is_over_budget(&self) -> bool {
        let most_visits = FREE_VISITS + VISITS_PER_NODE * self.kernel.tree.size();
        self.folder.work > most_visits || self.copies.count > MOST_COPIES
    }

    /// Lowers the next state, knowing `running` of `a`.
    fn add(&mut self, number: Option<StateNumber>, running: Running) {
        self.folder.assume(running);
        let plain = self.next_graph(number);
        self.flow.states.push(State { number, plain });
    }

    fn next_graph(&mut self, number: Option<StateNumber>) -> Graph {
        let kernel = self.kernel;
        let id = StateId(self.flow.states.len() as u32);
        let end = kernel.end_of(number);
        let builder = Builder::new(&kernel.tree, &mut self.flow, &mut self.copies, id, end);
        let mut lowering = Lowering { kernel, folder: &mut self.folder, builder };
        if id == StateId::START {
            let halt = lowering.builder.final_block(Terminator::Halt);
            lowering.call(kernel.start, kernel.start, [halt, halt]);
        } else {
            let return_false = lowering.builder.final_block(Terminator::Return(false));
            let return_true = lowering.builder.final_block(Terminator::Return(true));
            lowering.condition(kernel.root, [return_false, return_true]);
        }
        let mut graph = lowering.builder.finish();
        if self.flow.is_too_large() {
            return Graph::default();
        }
        graph.put_in_order();
        graph.skip_empty_blocks();
        find_tail_calls(&mut graph);
        if id == StateId::GENERAL {
            save_running_state(&mut graph, &mut self.flow.code_map, kernel.layout);
        }
        graph.put_in_order();
        for block in &mut graph.blocks {
            block.ops.shrink_to_fit();
        }
        graph
    }
}
