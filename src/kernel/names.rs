//! What the source called things. No engine's behaviour depends on it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Address, Kernel, Node, NodeId, Position, StateNumber};
use crate::source::Span;

/// What the source called things. It travels beside the kernel, for messages and the debugger.
#[derive(Debug, Default)]
pub struct Names {
    /// In the order of their numbers.
    pub states: Vec<StateName>,
    /// In the order of their addresses.
    pub locals: Vec<LocalName>,
    /// Each use of a macro of the program's own that has effects, with the indexes of its nodes.
    pub macro_uses: Vec<(Span, Range<usize>)>,
    pub has_main: bool,
}

/// What locals belong to: a `do` with the states written inside it, `main`, or `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Do(StateNumber),
    Main,
    Start,
}

#[derive(Debug)]
pub struct StateName {
    pub number: StateNumber,
    /// `draw` for a named `do`, `for in draw` for a loop inside it.
    pub name: Option<String>,
    pub owner: Owner,
    pub span: Span,
}

#[derive(Debug)]
pub struct LocalName {
    /// An argument on its way to a parameter has none, and nor has a local of the prelude's macros.
    pub name: Option<String>,
    pub address: Address,
    pub owner: Owner,
    /// From its declaration to the end of its block.
    pub scope: Span,
    /// The same as indexes of nodes, which also covers the macros that are used there.
    pub nodes: Range<usize>,
}

impl Names {
    pub fn state(&self, number: StateNumber) -> Option<&StateName> {
        let found = self.states.binary_search_by_key(&number, |state| state.number);
        found.ok().map(|index| &self.states[index])
    }
}

impl Kernel {
    /// The named locals that are in scope at `position` in the code of `owner`, in the order of
    /// their declarations and without those that others hide. `is_pending` says that what is
    /// written at `position` has yet to be done, so a local that it declares does not exist yet.
    pub fn locals_at(
        &self,
        position: Position,
        owner: Owner,
        is_pending: bool,
    ) -> Vec<(&str, Address)> {
        let node = self.place_in_tree(position.node);
        let exists = |local: &&LocalName| match (local.nodes.start, position.node == self.root) {
            (0, _) => local.owner == owner,
            // The end of a state is the end of its block.
            (_, true) => !is_pending && local.scope.end == position.span.end,
            (start, false) => (start + usize::from(is_pending)..local.nodes.end).contains(&node),
        };
        let all = self.names.locals.iter().rev().filter(exists);
        let mut names = FxHashSet::default();
        let mut locals: Vec<_> = all
            .filter_map(|local| Some((local.name.as_deref()?, local.address)))
            .filter(|local| names.insert(local.0))
            .collect();
        locals.reverse();
        locals
    }

    /// Every use of a macro of the program's own that has effects.
    pub fn macro_uses(&self) -> impl Iterator<Item = Span> {
        self.names.macro_uses.iter().map(|(span, _)| *span)
    }

    /// Those of [`Self::macro_uses`] whose expansion `node` is a part of, the innermost first.
    pub fn macro_uses_around(&self, node: NodeId) -> impl Iterator<Item = Span> {
        let node = self.place_in_tree(node);
        let uses = self.names.macro_uses.iter();
        uses.filter(move |(_, nodes)| nodes.contains(&node)).map(|(span, _)| *span)
    }

    /// Nodes are numbered in the order of the text, so this tells what `own` is written inside.
    fn place_in_tree(&self, own: NodeId) -> usize {
        // A `keep` moves the call in it to a new node, but not the call's operands.
        let mut node = own;
        while let Node::Keep { body, .. } = self.tree[node] {
            node = body;
        }
        if node != own || matches!(self.tree[node], Node::Call(_)) {
            node = self.tree[node].operands().next_back().unwrap_or(node);
        }
        node.index()
    }
}
