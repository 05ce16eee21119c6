//! The optimiser, which makes the graphs that the interpreter and native code both run.
//!
//! | pass | what it does |
//! |---|---|
//! | [`inline`] | copies callees into their callers, and turns tail calls into loops |
//! | [`value_numbering`] | propagates constants and copies, and reuses results and loads |
//! | [`dead_code`] | removes operations whose results nothing reads |
//! | [`ranges`] | follows intervals, to remove index checks and tests that always go one way |
//! | [`control_flow`] | merges blocks, rotates loops and duplicates small blocks |
//!
//! Every pass keeps one rule. Wherever optimised code can stop (at a call, inlined or not, at a
//! host call or at a fault), the MASS, the values on the stack and the fuel are exactly those of
//! plain code. So a stop has no work to undo: it pushes the frames of the inlined calls, and plain
//! code goes on.
//!
//! A pass may carry what it knows past an inlined call or a host call, because a run that stops
//! there never comes back to the same point of optimised code. It must forget everything at a real
//! call, which does come back, after the callee or an embedder has changed any cell.

mod control_flow;
mod dead_code;
mod inline;
mod inline_plan;
mod interval;
mod known_ranges;
mod ranges;
mod simplify;
mod value_numbering;

use super::flow::{Flow, Graph, StateId};
use crate::kernel::Layout;
use inline_plan::InlinePlan;

/// The most operations of optimised code in a program, which bounds the memory that compiling
/// takes. The states that do not fit run their plain code.
const MAX_OPTIMISED_OPERATIONS: usize = 500_000;

/// Gives the states of `flow` their optimised graphs.
pub fn optimise(flow: &mut Flow) {
    let plan = InlinePlan::new(flow);
    let mut operations_left = MAX_OPTIMISED_OPERATIONS;
    for state in loops_first(flow) {
        if flow.state(state).plain.size() > operations_left {
            continue;
        }
        let mut graph = inline::inline(flow, &plan, state);
        operations_left = operations_left.saturating_sub(graph.size());
        run_passes(&mut graph, flow.layout);
        flow.states[state.index()].optimised = Some(graph);
    }
}

/// Every state but the start, which runs only once. Loops come first, since they gain the most.
fn loops_first(flow: &Flow) -> Vec<StateId> {
    let mut states: Vec<_> = (StateId::GENERAL.0..flow.states.len() as u32).map(StateId).collect();
    states.sort_by_cached_key(|&state| !inline_plan::is_loop(flow, state));
    states
}

/// Improves a graph that has just had its callees inlined.
fn run_passes(graph: &mut Graph, layout: Layout) {
    control_flow::merge_blocks(graph);
    value_numbering::reuse_values(graph, layout);
    dead_code::eliminate_dead_code(graph, layout);

    // This comes before loop rotation, while each loop still tests its counter in its header.
    ranges::apply_ranges(graph, layout);

    control_flow::merge_blocks(graph);
    control_flow::rotate_loops(graph);
    control_flow::duplicate_tails(graph);

    // The copied blocks now stand next to the code that computes their operands.
    value_numbering::reuse_values(graph, layout);
    dead_code::eliminate_dead_code(graph, layout);
    control_flow::merge_blocks(graph);
}
