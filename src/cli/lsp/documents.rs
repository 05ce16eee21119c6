//! The files as the user sees them: the editor's text for those that are open, else the disk's.
//!
//! A file's name is its canonical path, so that every URI and every `use` that leads to it agree.
//! A bundled file keeps its bundled name, and a buffer that has no file is named by its URI.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use lsp_types::{Position, TextDocumentContentChangeEvent as Change, Uri};

use super::{bundled, uri};
use crate::cli::disk::is_missing;
use crate::cli::main_file::{canonical, read_file, used_path};
use crate::source::{Loader, Source, bundle};

/// A file that is open in the editor.
pub struct Document {
    /// The editor's own spelling, which it expects to get back.
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

/// The open files, by name.
#[derive(Default)]
pub struct Documents {
    pub open: BTreeMap<String, Document>,
}

impl Documents {
    /// The name of the file that `uri` means.
    pub fn name_of(&self, uri: &Uri) -> String {
        // An open file keeps its name, even if a link on the way to it changes.
        if let Some((name, _)) = self.open.iter().find(|(_, document)| document.uri == *uri) {
            return name.clone();
        }
        let Some(path) = uri::to_path(uri) else { return uri.0.clone() };
        let path = canonical(&path);
        match bundled::original_of(&path) {
            Some(original) => original.name,
            None => path.to_string_lossy().into(),
        }
    }

    /// A URI at which the editor finds the file called `name`.
    pub fn uri_of(&self, name: &str) -> io::Result<Uri> {
        if let Some(document) = self.open.get(name) {
            return Ok(document.uri.clone());
        }
        match bundle::path_of(name) {
            Some(path) => Ok(uri::from_path(&bundled::copy_of(path)?)),
            None => Ok(uri::from_path(Path::new(name))),
        }
    }

    /// The file called `name`.
    pub fn source(&self, name: &str) -> io::Result<Source> {
        match bundle::path_of(name).and_then(bundle::file) {
            Some(source) => Ok(source),
            None => Ok(Source { name: name.into(), bytes: self.read(Path::new(name))? }),
        }
    }

    /// The content of the file at a canonical path.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Some(document) = path.to_str().and_then(|name| self.open.get(name)) else {
            return read_file(path);
        };
        // The compiler drops a byte order mark, but an editor that sends one counts it as a column.
        Ok(match document.text.strip_prefix('\u{feff}') {
            Some(rest) => format!(" {rest}").into(),
            None => document.text.clone().into(),
        })
    }
}

impl Loader for &Documents {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        if !Path::new(from).is_absolute() {
            return Ok(None);
        }
        match self.source(&used_path(Path::new(from), path).to_string_lossy()) {
            Ok(source) => Ok(Some(source)),
            Err(error) if is_missing(&error) => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Document {
    /// Makes one edit.
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => self.text = whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                let start = self.offset_of(part.range.start);
                let end = self.offset_of(part.range.end);
                self.text.replace_range(start.min(end)..start.max(end), &part.text);
            }
        }
    }

    /// The position after the last character.
    pub fn end(&self) -> Position {
        let (line, start) = self.line_starts().enumerate().last().unwrap_or_default();
        Position::new(line as u32, self.text[start..].encode_utf16().count() as u32)
    }

    /// A position beyond the end of its line, or of the text, means that end.
    fn offset_of(&self, position: Position) -> usize {
        let Some(start) = self.line_starts().nth(position.line as usize) else {
            return self.text.len();
        };
        let line = self.text[start..].split(['\r', '\n']).next().unwrap_or_default();
        let mut units = 0;
        for (offset, character) in line.char_indices() {
            units += character.len_utf16();
            if units > position.character as usize {
                return start + offset;
            }
        }
        start + line.len()
    }

    /// A line ends in `\n`, `\r\n` or `\r`.
    fn line_starts(&self) -> impl Iterator<Item = usize> {
        let after_ends = self.text.match_indices(['\r', '\n']).map(|(offset, _)| offset + 1);
        let is_inside_crlf =
            |&at: &usize| self.text[..at].ends_with('\r') && self.text[at..].starts_with('\n');
        [0].into_iter().chain(after_ends.filter(move |at| !is_inside_crlf(at)))
    }
}
