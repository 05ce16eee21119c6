//! Source files, positions in them, and messages about those positions.

pub mod bundle;
mod diagnostic;
mod map;
mod text;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use map::{File, FileRole, Location, SourceMap, Span};
pub use text::{acts_on_terminal, decode, header_comment, printable};

/// The most source that a program may have, all files together.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// A file as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Shown in messages. It is also the file's identity: `use` adds each name once.
    pub name: String,
    /// UTF-8, with any line ends.
    pub bytes: Vec<u8>,
}

/// Finds the files that `use` names.
pub trait Loader {
    /// Resolves `use "path"` as written in the file called `from`. `None` means that there is no
    /// such file, and the bundled files are tried next. An error is a reason to show to the user.
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String>;
}

/// The loader that leaves `use` only the bundled files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _from: &str, _path: &str) -> Result<Option<Source>, String> {
        Ok(None)
    }
}

/// Runs one level of a pass that recurses over a tree, on a new piece of native stack if this one
/// is nearly used up. What is left is enough to drop the scopes of the deepest macro.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 4 << 20, level)
}
