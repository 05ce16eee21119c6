//! Makes the tree that has the `keep`s.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::address_set::AddressSet;
use crate::kernel::{Node, NodeId, Scopes, StateNumber, Tree};
use crate::notation::limits::{MAX_NODES, too_many_nodes};
use crate::notation::report::Attempt;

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
pub struct Code {
    pub tree: Tree,
    pub scopes: Scopes,
    pub root: NodeId,
    pub start: NodeId,
}

impl Code {
    /// The same code with `keeps`. Each has the position and the scope of the node inside it.
    pub fn with_keeps(self, keeps: &Keeps) -> Attempt<Self> {
        if keeps.around.is_empty() {
            return Ok(self);
        }
        let Self { tree: old, mut scopes, root, start } = self;
        let mut tree = Tree::default();
        // For each old node, what takes its place as an operand.
        let mut replacements: Vec<NodeId> = Vec::with_capacity(old.size());
        // For each new node, the old one that it comes from.
        let mut origins = Vec::with_capacity(old.size());
        for (id, (node, span)) in old.ids().zip(old.into_nodes()) {
            let mut new = tree.push(node.map_operands(|it| replacements[it.index()]), span);
            for run in keeps.around.get(&id).into_iter().flatten() {
                let keep =
                    Node::Keep { from: run.start.into(), count: run.len() as i64, body: new };
                new = tree.push(keep, span);
            }
            if tree.size() > MAX_NODES {
                return Err(too_many_nodes(span));
            }
            replacements.push(new);
            origins.resize(tree.size(), id);
        }
        scopes.move_nodes(&origins);
        let root = replacements[root.index()];
        let start = replacements[start.index()];
        Ok(Self { tree, scopes, root, start })
    }
}
