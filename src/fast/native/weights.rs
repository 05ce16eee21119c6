//! Guesses how often each block of a graph runs.

use crate::fast::flow::{Graph, Loop};

/// A block inside a loop counts as this many outside it.
const LOOP_WEIGHT: u64 = 8;
/// The most that one block counts for, so that no sum overflows.
const MAX_WEIGHT: u64 = 1 << 30;

/// The weight of each block of `graph`, which has these `loops`.
pub fn weights(graph: &Graph, loops: &[Loop]) -> Vec<u64> {
    let mut weights = vec![1; graph.blocks.len()];
    for block in loops.iter().flat_map(|each| &each.blocks) {
        weights[block.index()] = (weights[block.index()] * LOOP_WEIGHT).min(MAX_WEIGHT);
    }
    weights
}
