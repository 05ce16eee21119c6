//! All that a C program is compiled from.

use std::collections::BTreeMap;

use super::loader::{Loader, Source};

/// What a C compiler is told beside the name of the main file.
///
/// The [`Loader`] is asked for each path in here with an empty `from`, since no file has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct COptions {
    /// The paths of the program's other `.c` files.
    pub further_files: Vec<String>,
    /// As for `-D`, each is `NAME`, which means 1, or `NAME=BODY`, or `NAME(PARAMETERS)=BODY`.
    pub defines: Vec<String>,
    /// As for `-I`, the folders in which `#include` looks, in this order.
    pub include_folders: Vec<String>,
}

/// Enough to compile a C program again, without the disk and without the built-in library.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "debug"), allow(dead_code, reason = "only a recording reads it"))]
pub struct CInputs {
    pub main: Source,
    pub options: COptions,
    pub own_files: Transcript,
    pub library: Transcript,
}

/// What a loader was asked for and found. As a loader itself, it finds the same and nothing else.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// The content of each file, by its name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The name of the file that each `from` and `path` led to.
    pub found: BTreeMap<(String, String), String>,
}

impl Loader for &Transcript {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let name = self.found.get(&(from.into(), path.into()));
        let file = name.and_then(|name| self.files.get_key_value(name));
        Ok(file.map(|(name, bytes)| Source { name: name.clone(), bytes: bytes.clone() }))
    }
}

/// A loader that passes each question on, and notes the answer.
pub struct Transcriber<'a> {
    loader: &'a mut dyn Loader,
    pub transcript: Transcript,
}

impl<'a> Transcriber<'a> {
    pub fn new(loader: &'a mut dyn Loader) -> Self {
        Self { loader, transcript: Transcript::default() }
    }
}

impl Loader for Transcriber<'_> {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let source = self.loader.load(from, path)?;
        if let Some(Source { name, bytes }) = &source {
            self.transcript.found.insert((from.into(), path.into()), name.clone());
            // A loader need not give a file's bytes a second time.
            self.transcript.files.entry(name.clone()).or_insert_with(|| bytes.clone());
        }
        Ok(source)
    }
}
