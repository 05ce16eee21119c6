//! A program's files as they were found, so that it compiles again without any of them.

use std::collections::{BTreeMap, HashMap};

use super::wire::{Malformed, Reader, Writer, narrow};
use crate::source::{Loader, Source, SourceMap};

// The format gives these two files their places in the list.
const PRELUDE: usize = 0;
const MAIN: usize = 1;

/// Every file of a program in notation, and what each `use` in them meant.
#[derive(Clone)]
pub struct NotationSources {
    /// The prelude, the main file, and then those that are used.
    files: Vec<Source>,
    /// The index of the file that each `use` found.
    uses: BTreeMap<Use, usize>,
}

/// A `use` as it was written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    /// The index of the file that it stands in.
    user: usize,
    path: String,
}

impl NotationSources {
    /// The files of a program that has compiled.
    pub fn of(map: &SourceMap) -> Self {
        let mut files: Vec<_> = map.files().iter().collect();
        files.sort_by_key(|file| file.role);
        let indexes: HashMap<&str, usize> = files.iter().map(|file| &*file.name).zip(0..).collect();
        let mut uses = BTreeMap::new();
        for (user, file) in files.iter().enumerate() {
            for (path, found) in &file.uses {
                uses.insert(Use { user, path: path.clone() }, indexes[&**found]);
            }
        }
        Self { files: files.iter().map(|file| file.as_it_was_read()).collect(), uses }
    }

    pub fn prelude(&self) -> Source {
        self.files[PRELUDE].clone()
    }

    pub fn main(&self) -> Source {
        self.files[MAIN].clone()
    }

    /// A loader that knows these files and no others, not even today's bundled ones.
    pub fn loader(&self) -> impl Loader {
        StoredLoader { sources: self, loaded: HashMap::from([(&*self.files[MAIN].name, MAIN)]) }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(self.files.iter(), |out, file| {
            out.bytes(&file.name);
            out.bytes(&file.bytes);
        });
        out.list(self.uses.iter(), |out, (Use { user, path }, &found)| {
            out.number(*user as u64);
            out.bytes(path);
            out.number(found as u64);
        });
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let files = reader
            .list(|reader| Ok(Source { name: reader.text()?, bytes: reader.bytes()?.into() }))?;
        if files.len() <= MAIN {
            return Err(Malformed);
        }
        let read_index = |reader: &mut Reader| {
            let index: usize = narrow(reader.number()?)?;
            if index < files.len() { Ok(index) } else { Err(Malformed) }
        };
        let uses = reader.list(|reader| {
            let written = Use { user: read_index(reader)?, path: reader.text()? };
            Ok((written, read_index(reader)?))
        })?;
        Ok(Self { files, uses: uses.into_iter().collect() })
    }
}

/// Answers each `use` as it was answered when the recording was made.
struct StoredLoader<'a> {
    sources: &'a NotationSources,
    /// The index of each file that the compiler has been given, by its name.
    loaded: HashMap<&'a str, usize>,
}

impl Loader for StoredLoader<'_> {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let written = self.loaded.get(from).map(|&user| Use { user, path: path.to_owned() });
        let found = written.and_then(|written| self.sources.uses.get(&written));
        let &index = found.ok_or("the recording does not hold it")?;
        let Source { name, bytes } = &self.sources.files[index];
        let earlier = self.loaded.insert(name, index);
        // The compiler adds a file once, so copying it again would only cost time.
        let bytes = if earlier.is_none() { bytes.clone() } else { Vec::new() };
        Ok(Some(Source { name: name.clone(), bytes }))
    }
}
