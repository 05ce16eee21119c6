//! The names that translation units share.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::c::tree::GlobalId;

/// The names with external linkage. The program has one set of them, and the library another.
#[derive(Debug, Default)]
pub struct Linkage {
    globals: BTreeMap<Arc<str>, GlobalId>,
    /// The globals with a body or an initialiser, which may not get another.
    pub(super) defined: FxHashSet<GlobalId>,
}

impl Linkage {
    pub fn get(&self, name: &str) -> Option<GlobalId> {
        self.globals.get(name).copied()
    }

    /// The names in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, GlobalId)> {
        self.globals.iter().map(|(name, &global)| (name, global))
    }

    pub(super) fn add(&mut self, name: Arc<str>, global: GlobalId) {
        self.globals.insert(name, global);
    }
}
