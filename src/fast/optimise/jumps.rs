//! Removes jumps, by joining blocks and by copying small ones.

use crate::fast::flow::{BlockId, Graph, Op, Terminator};

/// The most operations in a loop's test, and in another block, that are worth copying.
const LONGEST_TEST: usize = 6;
const LONGEST_COPY: usize = 2;

/// Appends to each block the one that only it jumps to. Leaves the graph in order.
pub fn join_blocks(graph: &mut Graph) {
    graph.skip_empty_blocks();
    graph.put_in_order();
    let mut entrances = vec![0; graph.blocks.len()];
    for target in graph.blocks.iter().flat_map(|block| block.terminator.targets()) {
        entrances[target.index()] += 1;
    }
    for id in graph.ids() {
        while let Terminator::Jump(next) = graph[id].terminator
            && next > id
            && entrances[next.index()] == 1
        {
            append(graph, id, next);
            graph[next].terminator = Terminator::Halt;
        }
    }
    graph.put_in_order();
}

/// Repeats a loop's test at its end, so that a round takes one jump instead of two.
pub fn turn_loops(graph: &mut Graph) {
    for found in graph.loops() {
        let header = found.header;
        // With both ways leading into the loop, it would get two entrances.
        let is_test = matches!(graph[header].terminator, Terminator::Branch(_, targets) if !targets.iter().all(|&it| found.contains(it)));
        if is_test && is_copyable(graph, header, LONGEST_TEST) {
            for &from in &found.predecessors {
                if graph[from].terminator == Terminator::Jump(header) {
                    append(graph, from, header);
                }
            }
        }
    }
    graph.put_in_order();
}

/// Replaces a jump to a small block by a copy of it, such as the end of a loop after an `if`.
pub fn copy_small_blocks(graph: &mut Graph) {
    let is_header = graph.headers();
    for id in graph.ids().rev() {
        if let Terminator::Jump(next) = graph[id].terminator
            && !is_header[next.index()]
            && is_copyable(graph, next, LONGEST_COPY)
        {
            append(graph, id, next);
        }
    }
    graph.put_in_order();
}

/// A call site has one continuation, so a call is not copied.
fn is_copyable(graph: &Graph, id: BlockId, longest: usize) -> bool {
    let block = &graph[id];
    block.ops.len() <= longest
        && !matches!(block.terminator, Terminator::Call { .. })
        && !block.ops.iter().any(|(op, _)| matches!(op, Op::Host { .. }))
}

fn append(graph: &mut Graph, to: BlockId, from: BlockId) {
    let both = graph.blocks.get_disjoint_mut([to.index(), from.index()]);
    let [to, from] = both.expect("a block that jumps to itself is a header, and ends in no test");
    to.ops.extend_from_slice(&from.ops);
    (to.terminator, to.terminator_origin) = (from.terminator, from.terminator_origin);
}
