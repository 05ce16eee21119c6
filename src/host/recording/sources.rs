//! A program's files as they were found, so that it compiles again without any of them.

use std::collections::{BTreeMap, HashMap};

use super::wire::{Malformed, Reader, Writer, narrow};
use crate::source::{Loader, Source, bundle};

#[derive(Clone)]
pub struct Sources {
    /// The prelude, the main file, and those that are used.
    files: Vec<Source>,
    /// From a file and a path that it uses, to the file that this meant.
    uses: BTreeMap<(usize, String), usize>,
}

impl Sources {
    pub fn prelude(&self) -> Source {
        self.files[0].clone()
    }

    pub fn main(&self) -> Source {
        self.files[1].clone()
    }

    /// A loader that knows these files and no others, not even today's bundled ones.
    pub fn loader(&self) -> impl Loader {
        StoredLoader { sources: self, loaded: HashMap::from([(&*self.files[1].name, 1)]) }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(self.files.iter(), |out, file| {
            out.bytes(&file.name);
            out.bytes(&file.bytes);
        });
        out.list(self.uses.iter(), |out, ((from, path), &found)| {
            out.number(*from as u64);
            out.bytes(path);
            out.number(found as u64);
        });
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let files = reader.list(|it| Ok(Source { name: it.text()?, bytes: it.bytes()?.into() }))?;
        let file = |it: &mut Reader| {
            Some(narrow(it.number()?)?).filter(|&index| index < files.len()).ok_or(Malformed)
        };
        let uses = reader.list(|it| Ok(((file(it)?, it.text()?), file(it)?)))?;
        let sources = Self { files, uses: uses.into_iter().collect() };
        if sources.files.len() >= 2 { Ok(sources) } else { Err(Malformed) }
    }
}

/// Notes what each `use` finds, through another loader or among the bundled files.
pub struct NotingLoader<'a> {
    inner: &'a mut dyn Loader,
    sources: Sources,
    by_name: HashMap<String, usize>,
}

impl<'a> NotingLoader<'a> {
    pub fn new(main: Source, inner: &'a mut dyn Loader) -> Self {
        let files = vec![bundle::prelude(), main];
        let by_name = files.iter().map(|file| file.name.clone()).zip(0..).collect();
        Self { inner, sources: Sources { files, uses: BTreeMap::new() }, by_name }
    }

    pub fn into_sources(self) -> Sources {
        self.sources
    }
}

impl Loader for NotingLoader<'_> {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let found = self.inner.load(from, path)?.or_else(|| bundle::resolve(from, path));
        if let (Some(source), Some(&from)) = (&found, self.by_name.get(from)) {
            let Sources { files, uses } = &mut self.sources;
            let index = *self.by_name.entry(source.name.clone()).or_insert(files.len());
            if index == files.len() {
                files.push(source.clone());
            }
            uses.insert((from, path.to_owned()), index);
        }
        Ok(found)
    }
}

struct StoredLoader<'a> {
    sources: &'a Sources,
    loaded: HashMap<&'a str, usize>,
}

impl Loader for StoredLoader<'_> {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let Sources { files, uses } = self.sources;
        let found = self.loaded.get(from).and_then(|&from| uses.get(&(from, path.to_owned())));
        let &index = found.ok_or("the recording does not hold it")?;
        let Source { name, bytes } = &files[index];
        // A file is added once, so copying it again would only cost time.
        let is_new = self.loaded.insert(name, index).is_none();
        let bytes = if is_new { bytes.clone() } else { Vec::new() };
        Ok(Some(Source { name: name.clone(), bytes }))
    }
}
