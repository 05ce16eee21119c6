//! Which declaration each name means.
//!
//! The bindings of all open scopes are on one stack. A table leads from each name to its innermost
//! binding, and that remembers the one that it hides, so no look-up depends on the nesting.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::c::tree::{Binding, LocalId, Meaning};
use crate::c::types::TypeId;

#[derive(Default)]
pub struct Scopes {
    stack: Vec<Entry>,
    /// For each name, the index in the stack of its innermost binding.
    names: FxHashMap<Arc<str>, usize>,
    /// The same for tags.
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
    pub fn open(&mut self) {
        self.enclosing.push(self.current);
        self.current.start = self.stack.len();
    }

    /// Leaves the current scope, whose bindings have been taken off.
    pub fn close(&mut self) {
        self.current = self.enclosing.pop().unwrap_or_default();
    }

    pub fn is_at_file_scope(&self) -> bool {
        self.enclosing.is_empty()
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names.get(name).map(|&index| self.stack[index].binding.meaning)
    }

    /// What `name` means, if the current scope itself declares it.
    pub fn meaning_here(&self, name: &str) -> Option<Meaning> {
        self.meaning(name).filter(|_| self.names[name] >= self.current.start)
    }

    /// The type that has this tag.
    pub fn tagged(&self, tag: &str) -> Option<TypeId> {
        match self.stack[*self.tags.get(tag)?].binding.meaning {
            Meaning::Tag(ty) => Some(ty),
            _ => None,
        }
    }

    /// The type that has this tag, if the current scope itself declares it.
    pub fn tagged_here(&self, tag: &str) -> Option<TypeId> {
        self.tagged(tag).filter(|_| self.tags[tag] >= self.current.start)
    }

    /// The tags and the enumerators that the current scope declares.
    pub fn tags_and_enumerators(&self) -> Vec<Binding> {
        let bindings = self.stack[self.current.start..].iter().map(|entry| &entry.binding);
        let is_wanted = |binding: &&Binding| {
            matches!(binding.meaning, Meaning::Tag(_) | Meaning::Enumerator(..))
        };
        bindings.filter(is_wanted).cloned().collect()
    }

    pub fn latest_array(&self) -> Option<LocalId> {
        self.current.latest_array
    }

    fn table_for(&mut self, meaning: Meaning) -> &mut FxHashMap<Arc<str>, usize> {
        if let Meaning::Tag(_) = meaning { &mut self.tags } else { &mut self.names }
    }

    pub fn push(&mut self, binding: Binding) {
        if let Meaning::VariableArray(pointer) = binding.meaning {
            self.current.latest_array = Some(pointer);
        }
        let index = self.stack.len();
        let hides = self.table_for(binding.meaning).insert(binding.name.clone(), index);
        self.stack.push(Entry { binding, hides });
    }

    /// Takes off the latest binding of the current scope.
    pub fn pop(&mut self) -> Option<Binding> {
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
