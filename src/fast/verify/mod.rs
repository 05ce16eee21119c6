//! Proves that every access marked `is_in_range` is in range.
//!
//! Native code makes such an access without a check, so a wrong mark would let a program reach
//! outside its MASS. Lowering, value numbering and range analysis all set marks, and later passes
//! move and remove the checks that they rest on. The verifier trusts none of them. It looks only at
//! the finished graphs, and shares no analysis or arithmetic with the optimiser. A build with debug
//! assertions runs it on every graph before native code can be made of it.
//!
//! It never accepts a wrong mark. It may fail to find the invariant behind a right one, though, so
//! a rejection is a bug in either the compiler or the search in [`invariant`].
//!
//! | file | job |
//! |---|---|
//! | [`violation`] | what can be wrong |
//! | [`model`] | a graph as assignments, checks and claims, with what each stop of the run may change |
//! | [`slice`] | drops what no claim depends on |
//! | [`bounds`], [`facts`] | what is known of a value, and at a point |
//! | [`invariant`] | guesses what holds at the header of a loop |
//! | [`solver`] | checks the guesses, and proves the claims from them |
//!
//! # Stops
//!
//! While a run is stopped, an embedder may change any cell. So no proof may carry a fact about a
//! cell past a point where the run can stop and later go on in the same code:
//!
//! | point | in plain code | in optimised code |
//! |---|---|---|
//! | a call | forgets cells and temporaries | the same |
//! | a host call | forgets cells and temporaries | must lead back to plain code |
//! | an inlined call | | must lead back to plain code |
//! | a write to a cell, which ends a step | forgets cells | never stops |
//!
//! Only the values on the stack keep their facts throughout, for nothing else can write to them.

mod bounds;
mod facts;
mod invariant;
mod model;
mod slice;
mod solver;
#[cfg(test)]
mod tests;
mod violation;

use super::flow::{Flow, Graph, Op};
use crate::kernel::StateNumber;
use model::{GraphKind, Model, ProgramInfo};

/// Checks the graphs of one program. It panics at a graph that breaks a rule, since that is a bug
/// in the compiler.
pub struct Verifier {
    program: ProgramInfo,
}

impl Verifier {
    /// Checks every plain graph that marks an access.
    pub fn new(flow: &Flow) -> Self {
        let plain_graphs: Vec<&Graph> = flow.plain_graphs().collect();
        let host_calls = (0..flow.host_calls.count()).map(|id| &flow.host_calls[id]);
        let program = ProgramInfo::new(flow.layout, host_calls, plain_graphs.into_iter());
        let verifier = Self { program };
        // A plain graph can have millions of blocks, and its model would then take much of the
        // memory that compiling may use. Without a mark there is nothing to prove of it.
        for id in flow.state_ids().filter(|&id| has_marks(flow.plain(id))) {
            verifier.check(flow.state(id).number, GraphKind::Plain, flow.plain(id));
        }
        verifier
    }

    /// Checks the optimised graph of the state that has `number`.
    pub fn check_optimised(&self, number: Option<StateNumber>, graph: &Graph) {
        self.check(number, GraphKind::Optimised, graph);
    }

    fn check(&self, number: Option<StateNumber>, kind: GraphKind, graph: &Graph) {
        if let Err(violation) = Model::new(graph, kind, &self.program).and_then(solver::prove) {
            let block = &graph[violation.block];
            panic!("{kind:?} code of state {number:?}: {violation}\n{block:#?}");
        }
    }
}

fn has_marks(graph: &Graph) -> bool {
    graph.ops().any(|op| match op {
        Op::Load { from: element, .. } | Op::Store { to: element, .. } => element.is_in_range,
        _ => false,
    })
}
