//! The optimiser, which makes the graphs that the interpreter and native code both run.
//!
//! | pass | what it does |
//! |---|---|
//! | [`inline`] | copies callees into their callers, and turns tail calls into loops |
//! | [`value_numbering`] | propagates constants and copies, and reuses results and loads |
//! | [`dead_code`] | removes operations whose results nothing reads |
//! | [`ranges`] | follows intervals, to remove index checks and tests that always go one way, and threads jumps |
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
mod direct_calls;
mod guess;
mod inline;
mod inline_plan;
mod interval;
mod known_ranges;
mod procedures;
mod ranges;
mod simplify;
mod value_numbering;

use std::sync::OnceLock;

use super::flow::{Flow, Graph, StateId};
use super::verify::Verifier;
use crate::kernel::{Data, Layout};
pub use direct_calls::is_loop;
use guess::Guesses;
use inline_plan::InlinePlan;

/// The optimised graphs of one program, which all its machines share.
///
/// A graph is made when it is first asked for, by whichever thread asks, and then never changes or
/// moves. It depends on the plain graphs alone, so it is the same whatever has run before, but for
/// the ids of its points and call sites.
pub struct Optimiser {
    plan: OnceLock<InlinePlan>,
    /// Indexed by state.
    graphs: Box<[OnceLock<Graph>]>,
    /// Only a build with debug assertions has one.
    verifier: OnceLock<Verifier>,
}

impl Optimiser {
    /// An optimiser for `flow`, which has optimised nothing yet.
    pub fn new(flow: &Flow) -> Self {
        Self {
            plan: OnceLock::new(),
            graphs: flow.states.iter().map(|_| OnceLock::new()).collect(),
            verifier: OnceLock::new(),
        }
    }

    /// The optimised graph of `state`. `flow` must be the one that the optimiser was made for,
    /// and `data` is that of its kernel.
    pub fn graph(&self, flow: &Flow, data: &[Data], state: StateId) -> &Graph {
        self.graphs[state.index()].get_or_init(|| {
            let plan = self.plan.get_or_init(|| InlinePlan::new(flow, &Guesses::new(flow, data)));
            let mut graph = inline::inline(flow, plan, state);
            run_passes(&mut graph, flow.layout);
            if cfg!(debug_assertions) {
                let verifier = self.verifier.get_or_init(|| Verifier::new(flow));
                verifier.check_optimised(flow.state(state).number, &graph);
            }
            graph
        })
    }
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
