//! All the files of a program, laid end to end in one range of offsets.
//!
//! A [`Span`] therefore needs no file number. Two files of 5 and 3 bytes lie like this:
//!
//! ```text
//! offset   0        1 2 3 4 5   6         7 8 9    10
//!          nowhere  first file  its end   second   its end
//! ```

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::file::{File, FileRole};
use super::loader::Source;
use super::position::{Location, Span};
use super::text::decode;

/// A file is in an encoding that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("`{name}` {reason}")]
pub struct Undecodable {
    name: String,
    reason: &'static str,
}

/// The files of a program, in the order in which they were read.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<File>,
    /// The names that `use` has found. Each is stored once, however many paths lead to it.
    used_names: FxHashSet<Arc<str>>,
}

impl SourceMap {
    /// Decodes a file that was read, and adds it after the others.
    pub fn add_source(&mut self, role: FileRole, source: Source) -> Result<&File, Undecodable> {
        let Source { name, bytes } = source;
        let text = decode(&bytes).map_err(|reason| Undecodable { name: name.clone(), reason })?;
        let mut file = File::new(role, name, text, self.next_base());
        if file.text.as_bytes() != bytes {
            file.undecoded = Some(bytes);
        }
        Ok(self.files.push_mut(file))
    }

    fn next_base(&self) -> u32 {
        self.files.last().map_or(Span::NOWHERE.end, File::end) + 1
    }

    /// Notes that `use "path"`, in the file called `user`, meant the file called `found`.
    pub fn note_use(&mut self, user: &str, path: &str, found: &str) {
        let found = self.used_names.get(found).cloned().unwrap_or_else(|| found.into());
        self.used_names.insert(found.clone());
        // A file's uses are resolved as soon as it is parsed, so this search ends at once.
        if let Some(user) = self.files.iter_mut().rfind(|file| file.name == user) {
            user.uses.insert(path.to_owned(), found);
        }
    }

    /// Every file, the prelude included.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The file that the user named as the program.
    pub fn main_file(&self) -> Option<&File> {
        self.files.iter().find(|file| file.role == FileRole::Main)
    }

    /// The main file and those that it uses.
    pub fn program_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.role != FileRole::Prelude)
    }

    /// The file in which `span` starts. [`Span::NOWHERE`] has none.
    pub fn file_of(&self, span: Span) -> Option<&File> {
        let files_up_to_span = self.files.partition_point(|file| file.base <= span.start);
        self.files[..files_up_to_span].last()
    }

    /// Whether `span` is in one of [`Self::program_files`].
    pub fn is_in_program(&self, span: Span) -> bool {
        self.file_of(span).is_some_and(|file| file.role != FileRole::Prelude)
    }

    /// Whether messages may show the words at `span`. See [`File::may_be_quoted`].
    pub fn may_quote(&self, span: Span) -> bool {
        self.file_of(span).is_none_or(File::may_be_quoted)
    }

    /// The file, line and column at which `span` starts.
    pub fn locate(&self, span: Span) -> Option<Location> {
        self.file_of(span).map(|file| file.locate(span))
    }
}

/// The debugger adds text of its own: an expression that was typed, or the expansion.
#[cfg(feature = "debug")]
impl SourceMap {
    /// Adds a file after the others. Every line end in `text` must be `\n`.
    pub fn add(&mut self, role: FileRole, name: String, text: String) -> &File {
        self.files.push_mut(File::new(role, name, text, self.next_base()))
    }

    /// Takes back the latest [`Self::add`].
    pub fn remove_last(&mut self) {
        self.files.pop();
    }
}
