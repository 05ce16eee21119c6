//! The modules of a program, as they were loaded.

use super::syntax::{Item, Name};

/// The index of a module. Code sees the items of its own module, then those of the prelude.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleId(u32);

impl ModuleId {
    /// The main file, with the files that it uses plainly.
    pub const MAIN: Self = Self(0);
    pub const PRELUDE: Self = Self(1);

    /// The module at `index` in the list of all.
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in the list of all modules.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_prelude(self) -> bool {
        self == Self::PRELUDE
    }
}

/// A file, together with the files that it uses plainly.
pub struct Module {
    /// The name of the file that starts it, which is its identity.
    pub first_file: String,
    /// The index among the sources of each of its files.
    pub files: Vec<usize>,
    /// The items of all its files, but for their `use`s.
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
}

impl Module {
    /// A module that has no files yet.
    pub fn new(first_file: &str) -> Self {
        Self {
            first_file: first_file.into(),
            files: Vec::new(),
            items: Vec::new(),
            imports: Vec::new(),
        }
    }
}

/// A `use … as alias`, and the module that it found.
pub struct Import {
    pub alias: Name,
    pub module: ModuleId,
}
