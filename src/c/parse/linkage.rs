//! The names that translation units share.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::c::tree::GlobalId;

/// The names with external linkage. The program has one set of them, and the library another.
#[derive(Debug, Default)]
pub struct Linkage {
    pub(super) is_library: bool,
    globals: FxHashMap<Arc<str>, GlobalId>,
    /// The globals with a body or an initialiser, which may not get another.
    pub(super) defined: FxHashSet<GlobalId>,
}

impl Linkage {
    /// The default is the program's.
    pub fn of_library() -> Self {
        Self { is_library: true, ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<GlobalId> {
        self.globals.get(name).copied()
    }

    pub(super) fn add(&mut self, name: Arc<str>, global: GlobalId) {
        self.globals.insert(name, global);
    }
}
