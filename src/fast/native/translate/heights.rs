//! How many values the running state has on the stack, at the start of each block.
//!
//! That number is the same on every path to a block. So native code keeps the address of the frame,
//! and a push or a pop only changes the offset that the next one is translated with.

use crate::fast::flow::{Flow, Graph, Op};

/// The height of each block of `graph`, whose states each start with nothing on the stack.
pub fn heights(graph: &Graph, flow: &Flow) -> Vec<i64> {
    let mut heights = vec![0; graph.blocks.len()];
    for id in graph.ids() {
        let change: i64 = graph[id].ops.iter().map(|&(op, _)| change_of_height(op, flow)).sum();
        let at_end = heights[id.index()] + change;
        for target in graph[id].terminator.targets() {
            heights[target.index()] = at_end;
        }
    }
    heights
}

fn change_of_height(op: Op, flow: &Flow) -> i64 {
    match op {
        Op::Save(_) => 1,
        Op::Restore(_) => -1,
        Op::SaveCells { count, .. } => count.into(),
        Op::RestoreCells { count, .. } => -i64::from(count),
        Op::Host { call, .. } => -(flow.host_calls[call.0 as usize].argument_count() as i64),
        _ => 0,
    }
}
