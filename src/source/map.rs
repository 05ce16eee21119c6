//! All the files of a program, laid end to end in one range of offsets.
//!
//! A [`Span`] therefore needs no file number. Two files of 5 and 3 bytes lie like this:
//!
//! ```text
//! offset   0        1 2 3 4 5   6         7 8 9    10
//!          nowhere  first file  its end   second   its end
//! ```

use super::file::{File, FileRole};
use super::position::{Location, Span};

/// The files of a program, in the order in which they were read.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<File>,
}

impl SourceMap {
    /// Adds a file after the others. Every line end in `text` must be `\n`.
    pub fn add(&mut self, role: FileRole, name: String, text: String) -> &File {
        let previous_end = self.files.last().map_or(Span::NOWHERE.end, File::end);
        self.files.push_mut(File::new(role, name, text, previous_end + 1))
    }

    /// Takes back the latest [`Self::add`].
    pub fn remove_last(&mut self) {
        self.files.pop();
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

    /// The file, line and column at which `span` starts.
    pub fn locate(&self, span: Span) -> Option<Location> {
        self.file_of(span).map(|file| file.locate(span))
    }
}
