//! What a debugger asks about a position: which locals are there, and which macros led to it.

use rustc_hash::FxHashSet;

use super::fault::Position;
use super::names::{LocalName, MacroUse, Owner};
use super::numbers::Address;
use super::program::Kernel;
use super::scopes::Scope;
use super::tree::{Effects, NodeId};
use crate::source::Span;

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
        let owned = self.locals_of(owner);
        let (parameters, declared) = owned.split_at(owned.partition_point(|it| it.is_parameter));
        let mut innermost_first = Vec::new();
        if position.node != self.root {
            innermost_first.extend(self.declared_around(position.node, is_pending));
        } else if !is_pending {
            // This is a return. The locals of the state's own block last until it is done.
            let ends_here = |local: &&LocalName| local.scope.end == position.span.end;
            innermost_first.extend(declared.iter().rev().filter(ends_here));
        }
        innermost_first.extend(parameters.iter().rev());

        let mut seen = FxHashSet::default();
        let mut visible = Vec::new();
        for local in innermost_first {
            let Some(name) = local.name.as_deref() else { continue };
            if seen.insert(name) {
                visible.push((name, local.address));
            }
        }
        visible.reverse();
        visible
    }

    /// Every use of a macro of the program's own that writes, calls or uses the host.
    pub fn macro_uses(&self) -> impl Iterator<Item = Span> {
        self.names.scopes.all().filter_map(|scope| match scope {
            Scope::MacroUse { span, acts: true, .. } => Some(span),
            _ => None,
        })
    }

    /// The uses of the program's own macros that are being evaluated while `node` is, the innermost
    /// first. The node may be a part of the macro's body or of an argument.
    pub fn macro_uses_around(&self, node: NodeId) -> impl Iterator<Item = Span> {
        // A use that does not act is not under way while a node acts. Such a node is in the body
        // of a state, of which the macro only yields the number.
        let node_acts = self.tree.has(node, Effects::ACTS);
        self.names.scopes.uses_around(node).filter_map(move |scope| match scope {
            Scope::MacroUse { span, acts, .. } if acts || !node_acts => Some(span),
            _ => None,
        })
    }

    /// The uses of macros that brought the text at `position` there, the innermost first.
    pub fn macro_backtrace(&self, position: Position) -> impl Iterator<Item = MacroUse<'_>> {
        self.names.macro_backtrace(position.node, position.span)
    }

    /// The locals of `owner`, its parameters first.
    pub fn locals_of(&self, owner: Owner) -> &[LocalName] {
        let range = self.names.locals_by_owner.get(&owner);
        range.map_or(&[], |range| &self.names.locals[range.clone()])
    }

    /// The locals that a `let` has declared by the time of `node`, the latest first.
    fn declared_around(&self, node: NodeId, is_pending: bool) -> impl Iterator<Item = &LocalName> {
        self.names.scopes.around(node).filter_map(move |scope| match scope {
            Scope::Declaration { .. } if is_pending => None,
            Scope::Declaration { local } | Scope::Local { local } => {
                Some(&self.names.locals[local as usize])
            }
            Scope::MacroUse { .. } => None,
        })
    }
}
