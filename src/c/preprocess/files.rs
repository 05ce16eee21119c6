//! Finds a program's files and the library's, and lexes each of them once.
//!
//! `#include "name"` looks beside the including file, then in the include folders, then in the
//! library. `#include <name>` skips the first of those. A file of the library looks only in the
//! library.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lexer::{PpToken, lex_file};
use super::limits::check_token_count;
use crate::c::bundled::{HEADER, PREDEFINED, SYMBOL};
use crate::source::{
    COptions, Diagnostic, File, FileRole, Loader, MAX_SOURCE_BYTES, Source, SourceMap, Span,
};

/// What the loader gets as the asking file, for a path that is written in none.
const NO_FILE: &str = "";

/// A file as tokens.
pub struct LexedFile {
    pub name: String,
    /// Whether it is the library's, or holds the macros that are predefined or set by `-D`.
    pub is_built_in: bool,
    pub tokens: Vec<PpToken>,
    pub end: Span,
}

/// What an `#include` asks for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HeaderName {
    pub path: String,
    /// Whether it stands in quotes, and not in angle brackets.
    pub is_quoted: bool,
}

/// A file, or `None` if there is no such file.
pub type Found = Option<Rc<LexedFile>>;

/// The files that have been read so far, and the means to find more.
pub struct Files<'a> {
    options: &'a COptions,
    loader: &'a mut dyn Loader,
    library: &'a mut dyn Loader,
    sources: &'a mut SourceMap,
    /// The program's own files, by name.
    own: FxHashMap<String, Rc<LexedFile>>,
    /// The built-in files, by name.
    built_in: FxHashMap<String, Rc<LexedFile>>,
    /// What each header name meant in the file of each name.
    headers: FxHashMap<(String, HeaderName), Found>,
    own_bytes: usize,
    token_count: usize,
}

impl<'a> Files<'a> {
    pub fn new(
        options: &'a COptions,
        loader: &'a mut dyn Loader,
        library: &'a mut dyn Loader,
        sources: &'a mut SourceMap,
    ) -> Self {
        Self {
            options,
            loader,
            library,
            sources,
            own: FxHashMap::default(),
            built_in: FxHashMap::default(),
            headers: FxHashMap::default(),
            own_bytes: 0,
            token_count: 0,
        }
    }

    pub fn main(&mut self, source: Source) -> Result<Rc<LexedFile>, Diagnostic> {
        self.add_own(FileRole::Main, source, Span::NOWHERE)
    }

    /// A further file of the program.
    pub fn further(&mut self, path: &str) -> Result<Rc<LexedFile>, Diagnostic> {
        let found = self.load(NO_FILE, path, Span::NOWHERE)?;
        found.ok_or_else(|| cannot_read(path, "there is no such file", Span::NOWHERE))
    }

    /// The file of the macros that every translation unit starts with.
    pub fn predefined(&mut self) -> Result<Found, Diagnostic> {
        self.in_library(HEADER, PREDEFINED)
    }

    /// The file of the macros that the options define.
    pub fn command_line(&mut self) -> Result<Rc<LexedFile>, Diagnostic> {
        let text: String = self.options.defines.iter().map(|define| as_directive(define)).collect();
        self.add_built_in(Source { name: "<command line>".into(), bytes: text.into() })
    }

    /// The library's file that defines `symbol`.
    pub fn defining(&mut self, symbol: &str) -> Result<Found, Diagnostic> {
        self.in_library(SYMBOL, symbol)
    }

    /// The file that `header` means in the file `from`, where it is written `at`.
    pub fn header(
        &mut self,
        header: &HeaderName,
        from: &LexedFile,
        at: Span,
    ) -> Result<Found, Diagnostic> {
        let key = (from.name.clone(), header.clone());
        if let Some(known) = self.headers.get(&key) {
            return Ok(known.clone());
        }
        let own = if from.is_built_in { None } else { self.own_header(header, &from.name, at)? };
        let found = if own.is_some() { own } else { self.in_library(HEADER, &header.path)? };
        if let Some(file) = &found {
            self.sources.note_use(&from.name, &header.path, &file.name);
        }
        self.headers.insert(key, found.clone());
        Ok(found)
    }

    /// The line of its file on which `span` starts.
    pub fn line_of(&self, span: Span) -> usize {
        self.sources.file_of(span).map_or(0, |file| file.line_of(span))
    }

    fn in_library(&mut self, kind: &str, name: &str) -> Result<Found, Diagnostic> {
        let found = self.library.load(kind, name);
        let found = found.map_err(|reason| cannot_read(name, &reason, Span::NOWHERE))?;
        found.map(|source| self.add_built_in(source)).transpose()
    }

    fn own_header(
        &mut self,
        HeaderName { path, is_quoted }: &HeaderName,
        from: &str,
        at: Span,
    ) -> Result<Found, Diagnostic> {
        if *is_quoted && let Some(beside) = self.load(from, path, at)? {
            return Ok(Some(beside));
        }
        for folder in &self.options.include_folders {
            let path = Path::new(folder).join(path);
            if let Some(found) = self.load(NO_FILE, &path.to_string_lossy(), at)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn load(&mut self, from: &str, path: &str, at: Span) -> Result<Found, Diagnostic> {
        let found = self.loader.load(from, path).map_err(|why| cannot_read(path, &why, at))?;
        found.map(|source| self.add_own(FileRole::Included, source, at)).transpose()
    }

    fn add_own(
        &mut self,
        role: FileRole,
        source: Source,
        at: Span,
    ) -> Result<Rc<LexedFile>, Diagnostic> {
        if let Some(known) = self.own.get(&source.name) {
            return Ok(known.clone());
        }
        self.own_bytes += source.bytes.len();
        if self.own_bytes > MAX_SOURCE_BYTES {
            let (name, limit) = (source.name, MAX_SOURCE_BYTES >> 20);
            let message = format!("`{name}` takes the source over the limit of {limit} MiB");
            return Err(Diagnostic::error(at, message));
        }
        let file = self.lex(role, source, at)?;
        self.own.insert(file.name.clone(), file.clone());
        Ok(file)
    }

    fn add_built_in(&mut self, source: Source) -> Result<Rc<LexedFile>, Diagnostic> {
        if let Some(known) = self.built_in.get(&source.name) {
            return Ok(known.clone());
        }
        let file = self.lex(FileRole::Prelude, source, Span::NOWHERE)?;
        self.built_in.insert(file.name.clone(), file.clone());
        Ok(file)
    }

    fn lex(
        &mut self,
        role: FileRole,
        source: Source,
        at: Span,
    ) -> Result<Rc<LexedFile>, Diagnostic> {
        let added = self.sources.add_source(role, source);
        let file = added.map_err(|reason| Diagnostic::error(at, reason.to_string()))?;
        let tokens = lex_file(file)?;
        self.token_count += tokens.len();
        check_token_count(self.token_count, at)?;
        let is_built_in = role == FileRole::Prelude;
        Ok(Rc::new(LexedFile { name: file.name.clone(), is_built_in, tokens, end: end_of(file) }))
    }
}

/// The place just after the last character of `file` that can be seen.
fn end_of(file: &File) -> Span {
    let end = file.text.trim_end().len();
    file.span(end..end)
}

/// The `#define` that one of [`COptions::defines`] stands for.
fn as_directive(define: &str) -> String {
    let first_line = define.split(['\n', '\r']).next().unwrap_or_default();
    let (name, body) = first_line.split_once('=').unwrap_or((first_line, "1"));
    // The empty line keeps a backslash at the end from joining this definition to the next.
    format!("#define {name} {body}\n\n")
}

fn cannot_read(path: &str, reason: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("cannot read `{path}`: {reason}"))
}
