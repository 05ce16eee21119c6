//! Makes the tree that has the `keep`s.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::address_set::AddressSet;
use crate::kernel::{Effects, MAX_NODES, Node, NodeId, Scopes, StateNumber, Tree};
use crate::notation::limits::too_many_nodes;
use crate::notation::report::Attempt;
use crate::source::Span;

/// The `keep`s that a program needs.
#[derive(Default)]
pub struct Keeps {
    /// The runs of cells to keep around each node that needs it, the innermost first.
    around: FxHashMap<NodeId, Vec<Range<u32>>>,
    /// The states in which `main` needs a `keep` around it.
    pub states_before_main: Vec<StateNumber>,
    /// What that must keep, for all of them.
    pub around_main: AddressSet,
}

impl Keeps {
    /// Asks for a `keep` around `node` for each of `runs`.
    pub fn add(&mut self, node: NodeId, runs: impl IntoIterator<Item = Range<u32>>) {
        for run in runs {
            self.around.entry(node).or_default().push(run);
        }
    }

    /// Asks for a `keep` of `cells` around `main`, when it follows the body of `state`.
    pub fn add_around_main(&mut self, state: StateNumber, cells: &AddressSet) {
        if !cells.is_empty() {
            self.states_before_main.push(state);
            self.around_main = self.around_main.union(cells);
        }
    }

    /// Gives `copy` the `keep`s of `original`.
    pub fn copy(&mut self, original: NodeId, copy: NodeId) {
        if let Some(runs) = self.around.get(&original) {
            self.around.insert(copy, runs.clone());
        }
    }
}

/// A tree, and all that refers to its nodes.
pub struct KernelParts {
    pub tree: Tree,
    pub scopes: Scopes,
    pub root: NodeId,
    pub start: NodeId,
}

impl KernelParts {
    /// The same code with `keeps`. Each has the position and the scope of the node inside it.
    pub fn with_keeps(self, keeps: &Keeps) -> Attempt<Self> {
        if keeps.around.is_empty() {
            return Ok(self);
        }
        let Self { tree, mut scopes, root, start } = self;
        let count: usize = keeps.around.values().map(Vec::len).sum();
        if tree.size() + count > MAX_NODES {
            let first = keeps.around.keys().map(|&node| tree.span(node)).min();
            return Err(too_many_nodes(first.unwrap_or(Span::NOWHERE)));
        }
        let (tree, replacements) = tree.wrap_nodes(|tree, old, mut node| {
            // Only a node that acts can have a `keep`, which saves most nodes a search.
            if tree.has(node, Effects::ACTS)
                && let Some(runs) = keeps.around.get(&old)
            {
                for run in runs {
                    let from = run.start.into();
                    let count = run.len() as i64;
                    node = tree.push(Node::Keep { from, count, body: node }, tree.span(node));
                }
            }
            node
        });
        scopes.follow_wrapping(&replacements);
        let root = replacements[root.index()];
        let start = replacements[start.index()];
        Ok(Self { tree, scopes, root, start })
    }
}
