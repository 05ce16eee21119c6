//! The optimiser that both engines share.
//!
//! Wherever optimised code can stop (a call, inlined or not, a host call, a fault), the MASS, the
//! values on the stack and the fuel are exactly those of plain code. So it needs no way to undo its
//! work: it pushes the frames that it did without, and plain code goes on.

mod dead;
mod inline;
mod interval;
mod jumps;
mod plan;
mod ranges;
mod reuse;

use super::flow::{Flow, StateId};

/// Optimised code for more operations than this would cost more memory than it is worth. Loops get
/// theirs first.
const MOST_OPTIMISED: usize = 500_000;

pub fn optimise(flow: &mut Flow) {
    let (plan, layout) = (plan::Plan::new(flow), flow.layout);
    let mut roots: Vec<_> = (StateId::GENERAL.0..flow.states.len() as u32).map(StateId).collect();
    roots.sort_by_cached_key(|&root| !plan::is_loop(flow, root.index()));
    let mut operations_left = MOST_OPTIMISED;
    for root in roots {
        if flow.state(root).plain.size() > operations_left {
            continue;
        }
        let mut graph = inline::inline(flow, &plan, root);
        operations_left = operations_left.saturating_sub(graph.size());
        jumps::join_blocks(&mut graph);
        reuse::reuse_values(&mut graph, layout);
        dead::remove_dead_operations(&mut graph, layout);
        // Before loops are turned, while each still tests its counter on the way in.
        ranges::use_ranges(&mut graph, layout);
        jumps::join_blocks(&mut graph);
        jumps::turn_loops(&mut graph);
        jumps::copy_small_blocks(&mut graph);
        reuse::reuse_values(&mut graph, layout);
        dead::remove_dead_operations(&mut graph, layout);
        jumps::join_blocks(&mut graph);
        flow.states[root.index()].optimised = Some(graph);
    }
}
