//! What each node is written inside: the blocks of locals, and the uses of macros.
//!
//! The scopes form a tree, and each node belongs to one of them. With `def twice(e) = e + e;`, the
//! block `{ let x = 1; let y = twice(x); put(y) }` has these:
//!
//! ```text
//! outermost               1, and the `||` that joins the statements
//! ├─ declaration of x     W(x, …)
//! └─ x
//!    ├─ use of twice      R(x) + R(x)
//!    ├─ declaration of y  W(y, …)
//!    └─ y                 put(R(y))
//! ```

use std::iter::successors;

use super::tree::NodeId;
use crate::source::Span;

/// The index of a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScopeId(u32);

impl ScopeId {
    /// The root of the tree of scopes.
    pub const OUTERMOST: Self = Self(u32::MAX);
}

/// What a scope adds to the one around it. A local is an index into `Names::locals`.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// The write that gives this local its first value.
    Declaration { local: u32 },
    /// All that follows that write, to the end of the local's block.
    Local { local: u32 },
    /// The expansion of one use of a macro, with its arguments.
    MacroUse {
        /// An index into `Names::macros`.
        definition: u32,
        span: Span,
        /// Whether the expansion writes, calls or uses the host.
        acts: bool,
    },
}

#[derive(Debug)]
struct Entry {
    scope: Scope,
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "it leads to the locals"))]
    outer: ScopeId,
    /// The nearest use of a macro around it. A long block puts many locals in between.
    outer_use: ScopeId,
}

/// The tree of scopes, and the scope of each node.
#[derive(Debug, Default)]
pub struct Scopes {
    entries: Vec<Entry>,
    /// By node. The nodes beyond its end are in the outermost scope.
    of_node: Vec<ScopeId>,
}

impl Scopes {
    /// Adds a scope inside `outer`.
    pub fn add(&mut self, scope: Scope, outer: ScopeId) -> ScopeId {
        let outer_use = self.nearest_use(outer);
        self.entries.push(Entry { scope, outer, outer_use });
        ScopeId(self.entries.len() as u32 - 1)
    }

    /// The number of scopes, without the outermost.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Puts `node` into `scope`.
    #[inline]
    pub fn assign(&mut self, node: NodeId, scope: ScopeId) {
        while self.of_node.len() <= node.index() {
            self.of_node.push(ScopeId::OUTERMOST);
        }
        self.of_node[node.index()] = scope;
    }

    /// The innermost scope of `node`.
    pub fn of(&self, node: NodeId) -> ScopeId {
        self.of_node.get(node.index()).copied().unwrap_or(ScopeId::OUTERMOST)
    }

    /// Notes that the use of a macro which `id` stands for has turned out to act.
    pub fn note_acts(&mut self, id: ScopeId) {
        if let Scope::MacroUse { acts, .. } = &mut self.entries[id.0 as usize].scope {
            *acts = true;
        }
    }

    /// Gives each local the index that `new` gives for it.
    pub fn renumber_locals(&mut self, new: impl Fn(u32) -> u32) {
        for entry in &mut self.entries {
            if let Scope::Declaration { local } | Scope::Local { local } = &mut entry.scope {
                *local = new(*local);
            }
        }
    }

    /// Follows the nodes into the tree that `Tree::wrap_nodes` has made, with the `replacements`
    /// that it gave. A node that was put around another gets that one's scope.
    pub fn follow_wrapping(&mut self, replacements: &[NodeId]) {
        let mut of_node = Vec::with_capacity(self.of_node.len());
        for (&scope, outermost) in self.of_node.iter().zip(replacements) {
            of_node.resize(outermost.index() + 1, scope);
        }
        self.of_node = of_node;
    }

    /// Every scope.
    #[cfg(feature = "debug")]
    pub fn all(&self) -> impl Iterator<Item = Scope> {
        self.entries.iter().map(|entry| entry.scope)
    }

    /// The scopes that `node` is in, the innermost first.
    #[cfg(feature = "debug")]
    pub fn around(&self, node: NodeId) -> impl Iterator<Item = Scope> {
        successors(self.entry(self.of(node)), |inner| self.entry(inner.outer)).map(|it| it.scope)
    }

    /// Those of them that are uses of macros.
    pub fn uses_around(&self, node: NodeId) -> impl Iterator<Item = Scope> {
        let innermost = self.entry(self.nearest_use(self.of(node)));
        successors(innermost, |inner| self.entry(inner.outer_use)).map(|it| it.scope)
    }

    /// The outermost scope has none.
    fn entry(&self, id: ScopeId) -> Option<&Entry> {
        self.entries.get(id.0 as usize)
    }

    /// `id` if that is the use of a macro, or else the nearest one around it.
    fn nearest_use(&self, id: ScopeId) -> ScopeId {
        match self.entry(id) {
            None | Some(Entry { scope: Scope::MacroUse { .. }, .. }) => id,
            Some(entry) => entry.outer_use,
        }
    }
}
