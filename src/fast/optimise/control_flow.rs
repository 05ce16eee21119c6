//! Three passes that remove jumps: block merging, loop rotation and tail duplication.
//!
//! Each replaces a jump by the operations and the terminator of its target, and leaves the graph in
//! reverse postorder. Block merging does so where the jump is the only way to the target. The other
//! two make a copy, so they do it only for small targets.
//!
//! ```text
//! before                          after loop rotation            after tail duplication
//!
//!       goto test                       if i >= n goto done            if i >= n goto done
//! test: if i >= n goto done       body: if i & 1 goto next       body: if i & 1 goto next
//! body: if i & 1 goto next              s = s + i                      s = s + i
//!       s = s + i                       goto next                      i = i + 1
//!       goto next                 next: i = i + 1                      if i < n goto body
//! next: i = i + 1                       if i < n goto body             goto done
//!       goto test                 done:                          next: i = i + 1
//! done:                                                                if i < n goto body
//!                                                                done:
//! ```

use crate::fast::flow::{Block, BlockId, Graph, Loop, Op, Terminator};

/// Loop rotation copies a header of up to this many operations.
const MAX_ROTATED_OPERATIONS: usize = 6;
/// Tail duplication copies a block of up to this many operations.
const MAX_DUPLICATED_OPERATIONS: usize = 2;

/// Merges each block into its predecessor, if it has only one and that ends in a jump.
pub fn merge_blocks(graph: &mut Graph) {
    graph.skip_empty_blocks();
    graph.put_in_order();
    let mut incoming_edges = vec![0; graph.blocks.len()];
    for target in graph.blocks.iter().flat_map(|block| block.terminator.targets()) {
        incoming_edges[target.index()] += 1;
    }
    for id in graph.ids() {
        while let Terminator::Jump(next) = graph[id].terminator
            && next > id
            && incoming_edges[next.index()] == 1
        {
            replace_jump(graph, id, next);
            // The block is now unreachable, and must not take in its own successors.
            graph[next].terminator = Terminator::Halt;
        }
    }
    graph.put_in_order();
}

/// Repeats each loop's test at its end, so that a round takes one jump instead of two.
pub fn rotate_loops(graph: &mut Graph) {
    for candidate in graph.loops() {
        let header = candidate.header;
        if !exits_at_header(graph, &candidate) || !can_copy(&graph[header], MAX_ROTATED_OPERATIONS)
        {
            continue;
        }
        for &predecessor in &candidate.predecessors {
            if graph[predecessor].terminator == Terminator::Jump(header) {
                replace_jump(graph, predecessor, header);
            }
        }
    }
    graph.put_in_order();
}

/// Whether the header ends in a test that can leave the loop. If both of its ways led into the
/// loop, rotation would give the loop two entries.
fn exits_at_header(graph: &Graph, candidate: &Loop) -> bool {
    match graph[candidate.header].terminator {
        Terminator::Branch(_, targets) => targets.iter().any(|&target| !candidate.contains(target)),
        _ => false,
    }
}

/// Replaces each jump to a small block by a copy of it, such as the end of a loop after an `if`.
pub fn duplicate_tails(graph: &mut Graph) {
    let is_header = graph.headers();
    for id in graph.ids().rev() {
        if let Terminator::Jump(next) = graph[id].terminator
            && !is_header[next.index()]
            && can_copy(&graph[next], MAX_DUPLICATED_OPERATIONS)
        {
            replace_jump(graph, id, next);
        }
    }
    graph.put_in_order();
}

/// A call cannot be copied, because its site has only one continuation. A host call costs too much
/// for the jump before it to matter.
fn can_copy(block: &Block, max_operations: usize) -> bool {
    block.ops.len() <= max_operations
        && !matches!(block.terminator, Terminator::Call { .. })
        && !block.ops.iter().any(|(op, _)| matches!(op, Op::Host { .. }))
}

/// Replaces the jump that ends `block` by a copy of its `target`.
fn replace_jump(graph: &mut Graph, block: BlockId, target: BlockId) {
    let [block, target] = graph
        .blocks
        .get_disjoint_mut([block.index(), target.index()])
        .expect("no pass replaces a block's jump to itself");
    block.ops.extend_from_slice(&target.ops);
    block.terminator = target.terminator;
    block.terminator_origin = target.terminator_origin;
}
