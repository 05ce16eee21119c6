//! One state of a program's text. Each of its questions is in a file of its own.

use std::sync::OnceLock;

use super::edited::Edited;
use super::position::Position;
use crate::kernel::Kernel;
use crate::notation::{Expansion, Index, Outline, Purpose, Table, expand};
use crate::program::DEFAULT_MAX_MEMORY;
use crate::source::{Diagnostics, File, Loader, NoFiles, Source, SourceMap, Span, bundle};

/// One state of a program's text, and the answers about it.
///
/// Making one reads the files and finds the errors. All else is worked out when it is first asked
/// for, and then kept.
pub struct Analysis {
    pub(super) sources: SourceMap,
    pub(super) diagnostics: Diagnostics,
    pub(super) purpose: Purpose,
    /// The name of the main file, which is not among the sources if it could not be decoded.
    pub(super) main: String,
    index: OnceLock<Index>,
    kernel: OnceLock<Option<Kernel>>,
}

impl Analysis {
    /// Analyses `main` with the files that `loader` finds. Its tests are checked too. It may be a
    /// library's file, which needs no state to start in.
    pub fn new(main: Source, loader: &mut dyn Loader) -> Self {
        let outline = Outline::of(main.bytes.clone());
        let is_program = outline.has_start || outline.has_state_called_main;
        let purpose = if is_program { Purpose::Check } else { Purpose::Test };
        let name = main.name.clone();
        let prelude = bundle::prelude();
        // Every program has the prelude, so the least program that shows it is the empty one.
        let main =
            if main == prelude { Source { name: String::new(), bytes: vec![] } } else { main };
        let Expansion { sources, diagnostics, .. } =
            expand(purpose, prelude, main, loader, DEFAULT_MAX_MEMORY);
        let index = OnceLock::new();
        Self { sources, diagnostics, purpose, main: name, index, kernel: OnceLock::new() }
    }

    /// Analyses `text`, which is called `name`. It can `use` only the bundled files.
    pub fn of_text(name: &str, text: &str) -> Self {
        Self::new(Source { name: name.into(), bytes: text.into() }, &mut NoFiles)
    }

    /// The names of the main file and of all that it leads to, in the order in which they were read.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.sources.program_files().map(|file| &*file.name)
    }

    /// The text of one of those files or of the prelude, with `\n` for every line end.
    pub fn text(&self, file: &str) -> Option<&str> {
        self.file(file).map(|file| &*file.text)
    }

    pub(super) fn file(&self, name: &str) -> Option<&File> {
        self.sources.files().iter().find(|file| file.name == name)
    }

    /// The file, and the byte of its text at `position`.
    pub(super) fn locate(&self, file: &str, position: Position) -> Option<(&File, usize)> {
        self.file(file).map(|file| (file, position.offset_in(file)))
    }

    /// The name that holds `position`, or ends there.
    pub(super) fn name_at(&self, file: &str, position: Position) -> Option<Span> {
        let (file, offset) = self.locate(file, position)?;
        self.table().name_at(file.base + offset as u32)
    }

    /// The files are loaded in the same order again, so its spans are those of `sources`.
    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Edited::new(&self.sources).index(None))
    }

    pub(super) fn table(&self) -> &Table {
        &self.index().table
    }

    /// The program as it would run, without its tests. There is none if it has an error.
    pub(super) fn kernel(&self) -> Option<&Kernel> {
        self.kernel.get_or_init(|| Edited::new(&self.sources).expand(Purpose::Run).kernel).as_ref()
    }

    /// Whether `span` is in the prelude or another file that is built in.
    pub(super) fn is_bundled(&self, span: Span) -> bool {
        self.sources.file_of(span).is_some_and(|file| bundle::path_of(&file.name).is_some())
    }
}
