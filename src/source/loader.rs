//! How the compiler gets its files without doing any input itself.

/// The most source that a program may have, all files together.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// A file as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call the file. It is also the file's identity: `use` adds each name once.
    /// Messages show the words of a used file only if this ends in `.mass`, and those of an
    /// included file only if it ends in `.c` or `.h`.
    pub name: String,
    /// The file's content: UTF-8, with any line ends.
    pub bytes: Vec<u8>,
}

/// Finds the files that `use` and `#include` name.
pub trait Loader {
    /// Resolves `use "path"` or `#include "path"` as written in the file called `from`. `None`
    /// means that there is no such file, and the bundled files are tried next. An error is a reason
    /// to show to the user.
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String>;
}

/// The loader that finds nothing, so that `use` has only the bundled files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _from: &str, _path: &str) -> Result<Option<Source>, String> {
        Ok(None)
    }
}
