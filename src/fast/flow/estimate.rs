//! Judges from the kernel alone whether lowering is sure to stay within its limits.
//!
//! Which errors a program gets must not depend on what runs. So its states may wait to be lowered
//! only if lowering all of them could not fail. Each state gets the nodes that its guard protects,
//! and all those that no guard protects. The second line here says which states get each part:
//!
//! ```text
//! (a == 1 || a == 2 || trap("…")) && (a - 1 || put(33)) && (a - 2 || f(1))
//!  └─ 1 ─┘   └─ 2 ─┘   └─ all ─┘     └────── 1 ───────┘    └───── 2 ─────┘
//! ```

use rustc_hash::FxHashMap;

use super::code_map::MAX_OPERATIONS;
use super::graph::Graph;
use super::op::Op;
use crate::kernel::{Kernel, Node, Tree, guarded_state};

/// No node makes more operations than this, if a `keep` counts as one node for each of its cells.
const MAX_OPERATIONS_PER_NODE: usize = 12;
/// No node needs more temporaries: one for its value, and two to hold an operand that waits.
const MAX_TEMPORARIES_PER_NODE: usize = 3;
/// The nodes that all the states together may have.
const MAX_NODES: usize = MAX_OPERATIONS / MAX_OPERATIONS_PER_NODE;
/// How many of those may be copies of nodes that no guard protects.
const MAX_COPIED_NODES: usize = 80_000;

/// What the largest states of a program need.
#[derive(Clone, Copy, Default)]
pub struct Extremes {
    /// No plain graph has more temporaries.
    pub temporaries: u32,
    /// About the most that one call can cost, in operations and saved cells.
    #[cfg_attr(not(feature = "debug"), allow(dead_code, reason = "only slices of fuel need it"))]
    pub cost: u64,
}

impl Extremes {
    /// The extremes of a kernel with so many fixed states, if it is sure to be within the limits.
    pub fn estimate(kernel: &Kernel, state_count: usize) -> Option<Self> {
        let tree = &kernel.tree;
        let sizes = unfolded_sizes(tree);
        let start = sizes[kernel.start.index()] as usize;
        let root = sizes[kernel.root.index()] as usize;
        if start.saturating_add(root) > MAX_NODES - MAX_COPIED_NODES {
            return None;
        }

        let mut guarded = FxHashMap::default();
        let mut unvisited = vec![kernel.root];
        while let Some(node) = unvisited.pop() {
            let Node::Logic(logic, ref operands) = tree[node] else { continue };
            for &operand in operands {
                match guarded_state(tree, logic, operand) {
                    Some(state) => *guarded.entry(state).or_default() += sizes[operand.index()],
                    None => unvisited.push(operand),
                }
            }
        }
        let unguarded = root - guarded.values().sum::<u32>() as usize;
        if unguarded.saturating_mul(state_count) > MAX_COPIED_NODES {
            return None;
        }

        let largest = start.max(unguarded + guarded.into_values().max().unwrap_or(0) as usize);
        // Numbers and reads of cells make no operation, and they are about half of the nodes.
        let cost = largest as u64 / 2;
        Some(Self { temporaries: (MAX_TEMPORARIES_PER_NODE * largest) as u32, cost })
    }

    /// Takes account of one more graph.
    pub fn include(&mut self, graph: &Graph) {
        let saved_cells = graph.ops().map(|op| match *op {
            Op::SaveCells { count, .. } => u64::from(count),
            _ => 0,
        });
        self.cost = self.cost.max(graph.size() as u64 + saved_cells.sum::<u64>());
        self.temporaries = self.temporaries.max(graph.temporaries);
    }
}

/// For each node, how many it is made of. An operand that is shared counts each time it is used.
fn unfolded_sizes(tree: &Tree) -> Vec<u32> {
    let mut sizes: Vec<u32> = Vec::with_capacity(tree.size());
    for id in tree.ids() {
        let own = match tree[id] {
            Node::Keep { count, .. } => count.clamp(1, u32::MAX.into()) as u32,
            _ => 1,
        };
        let operands = tree[id].operands().map(|operand| sizes[operand.index()]);
        sizes.push(operands.fold(own, u32::saturating_add));
    }
    sizes
}
