//! Which declaration each name means.
//!
//! The bindings of all open scopes are on one stack. A table leads from each name to its innermost
//! binding, and that remembers the one that it hides, so no look-up depends on the nesting.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Name, Result, Typer};
use crate::c::token::{TokenKind, TokenRange};
use crate::c::tree::{Binding, LocalId, Meaning};
use crate::c::types::TypeId;

#[derive(Default)]
pub struct Scopes {
    stack: Vec<Entry>,
    /// These two hold indexes into the stack.
    names: FxHashMap<Arc<str>, usize>,
    tags: FxHashMap<Arc<str>, usize>,
    current: Scope,
    enclosing: Vec<Scope>,
}

struct Entry {
    binding: Binding,
    hides: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Scope {
    /// The index of its first entry.
    start: usize,
    /// The latest variable-length array, of this scope or of one around it.
    latest_array: Option<LocalId>,
}

impl Scopes {
    pub fn latest_array(&self) -> Option<LocalId> {
        self.current.latest_array
    }

    fn table_for(&mut self, meaning: Meaning) -> &mut FxHashMap<Arc<str>, usize> {
        if let Meaning::Tag(_) = meaning { &mut self.tags } else { &mut self.names }
    }

    fn push(&mut self, binding: Binding) {
        if let Meaning::VariableArray(pointer) = binding.meaning {
            self.current.latest_array = Some(pointer);
        }
        let index = self.stack.len();
        let hides = self.table_for(binding.meaning).insert(binding.name.clone(), index);
        self.stack.push(Entry { binding, hides });
    }

    /// Takes off the latest binding of the current scope.
    fn pop(&mut self) -> Option<Binding> {
        let is_left = self.stack.len() > self.current.start;
        let Entry { binding, hides } = self.stack.pop_if(|_| is_left)?;
        let table = self.table_for(binding.meaning);
        match hides {
            Some(index) => table.insert(binding.name.clone(), index),
            None => table.remove(&binding.name),
        };
        Some(binding)
    }
}

impl Typer<'_> {
    pub fn open_scope(&mut self) {
        self.scopes.enclosing.push(self.scopes.current);
        self.scopes.current.start = self.scopes.stack.len();
    }

    /// Ends the current scope with the token `last`, and notes in the tree how far its names reach.
    pub fn close_scope(&mut self, last: u32) {
        while let Some(mut binding) = self.scopes.pop() {
            binding.scope.last = last;
            match binding.meaning {
                Meaning::Local(local) | Meaning::VariableArray(local) => {
                    self.tree.locals[local].scope.last = last;
                }
                Meaning::Global(global, _) => self.tree.globals[global].scope.last = last,
                Meaning::Enumerator(..) | Meaning::Typedef(_) | Meaning::Tag(_) => {}
            }
            if !self.is_library {
                self.tree.bindings.push(binding);
            }
        }
        self.scopes.current = self.scopes.enclosing.pop().unwrap_or_default();
    }

    /// Brings back the names that were in scope at the token `at`, before those of all file scopes.
    pub fn reopen_scopes(&mut self, at: u32) {
        let holds_it = |scope: TokenRange| (scope.first..=scope.last).contains(&at);
        let is_of_file =
            |scope: TokenRange| self.tokens[scope.last as usize].kind == TokenKind::End;
        let mut bindings: Vec<&Binding> = self.tree.bindings.iter().collect();
        bindings.retain(|it| holds_it(it.scope) || is_of_file(it.scope));
        bindings.sort_by_key(|it| (holds_it(it.scope), it.scope.first));
        for binding in bindings {
            self.scopes.push(binding.clone());
        }
    }

    pub fn is_at_file_scope(&self) -> bool {
        self.scopes.enclosing.is_empty()
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.scopes.names.get(name).map(|&index| self.scopes.stack[index].binding.meaning)
    }

    /// What `name` means, if the current scope itself declares it.
    pub fn meaning_here(&self, name: &str) -> Option<Meaning> {
        let index = *self.scopes.names.get(name)?;
        (index >= self.scopes.current.start).then(|| self.scopes.stack[index].binding.meaning)
    }

    /// The type that has this tag.
    pub fn tagged(&self, tag: &str) -> Option<TypeId> {
        match self.scopes.stack[*self.scopes.tags.get(tag)?].binding.meaning {
            Meaning::Tag(ty) => Some(ty),
            _ => None,
        }
    }

    /// The type that has this tag, if the current scope itself declares it.
    pub fn tagged_here(&self, tag: &str) -> Option<TypeId> {
        self.tagged(tag).filter(|_| self.scopes.tags[tag] >= self.scopes.current.start)
    }

    /// Gives `name` a meaning for the rest of the current scope.
    pub fn bind(&mut self, name: Name, meaning: Meaning) -> Result<()> {
        let is_allowed = match (self.meaning_here(name.text), meaning) {
            (None, _) | (_, Meaning::Tag(_)) => true,
            (Some(Meaning::Global(old, _)), Meaning::Global(new, _)) => old == new,
            // A program may define a name of a header's again, for a machine that it knew.
            (Some(Meaning::Typedef(_)), Meaning::Typedef(_)) => true,
            _ => false,
        };
        if !is_allowed {
            let message = format!("`{}` is already declared in this scope", name.text);
            return Err(self.error(name.at, message));
        }
        self.scopes.push(Binding { name: name.text.clone(), meaning, scope: name.at });
        Ok(())
    }
}
