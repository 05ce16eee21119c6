//! A program's files as they were read, with some of them changed.

use rustc_hash::FxHashMap;

use crate::notation::{Expansion, Index, Probe, Purpose, expand};
use crate::program::DEFAULT_MAX_MEMORY;
use crate::source::{File, Loader, Source, SourceMap, bundle};

/// Lets a program be loaded again without its loader, to see what an edit would do.
pub struct Edited<'a> {
    main: Option<&'a File>,
    files: FxHashMap<&'a str, &'a File>,
    /// The new text of each changed file, by its name.
    texts: FxHashMap<&'a str, String>,
}

impl<'a> Edited<'a> {
    /// The files of `sources`, unchanged.
    pub fn new(sources: &'a SourceMap) -> Self {
        let files = sources.files().iter().map(|file| (&*file.name, file)).collect();
        Self { main: sources.main_file(), files, texts: FxHashMap::default() }
    }

    /// Gives `file` another text.
    pub fn replace(&mut self, file: &'a File, text: String) {
        self.texts.insert(&file.name, text);
    }

    /// The definitions and uses of the program.
    pub fn index(&mut self, probe: Option<Probe>) -> Index {
        Index::new(self.prelude(), self.main(), self, probe)
    }

    /// What the compiler makes of the program.
    pub fn expand(&mut self, purpose: Purpose) -> Expansion {
        expand(purpose, self.prelude(), self.main(), self, DEFAULT_MAX_MEMORY)
    }

    fn prelude(&self) -> Source {
        let prelude = bundle::prelude();
        self.files.get(&*prelude.name).map_or(prelude, |file| self.source(file))
    }

    /// A main file that could not be decoded is taken to be empty.
    fn main(&self) -> Source {
        self.main.map_or(Source { name: String::new(), bytes: Vec::new() }, |it| self.source(it))
    }

    fn source(&self, file: &File) -> Source {
        match self.texts.get(&*file.name) {
            Some(text) => Source { name: file.name.clone(), bytes: text.clone().into() },
            None => file.as_it_was_read(),
        }
    }
}

impl Loader for Edited<'_> {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let name = self.files.get(from).and_then(|user| user.uses.get(path));
        Ok(name.and_then(|name| self.files.get(&**name)).map(|file| self.source(file)))
    }
}
