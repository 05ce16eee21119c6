//! A text that the code pane can show: a source file, the preprocessed text or the expansion.

use std::ops::Range;

use crate::debug::{Code, DocumentId, Symbols};

/// A text, indexed by line. Here lines count from 0.
pub struct Document {
    pub id: DocumentId,
    pub name: String,
    pub text: String,
    /// Whether it is in the notation, where `#` starts a comment.
    pub is_notation: bool,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(symbols: &Symbols, id: DocumentId) -> Self {
        let (name, text) = match id {
            DocumentId::File(index) => {
                symbols.files().nth(index).map(|file| (file.name, file.text)).unwrap_or_default()
            }
            DocumentId::Preprocessed => {
                ("preprocessed", symbols.preprocessed().unwrap_or_default())
            }
            DocumentId::Expansion => {
                ("expansion", symbols.expansion().unwrap_or("# It is too long to show."))
            }
        };
        let text = text.trim_end();
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        let is_notation = id == DocumentId::Expansion || !symbols.is_c();
        Self { id, name: name.into(), text: text.into(), is_notation, line_starts }
    }

    /// The bytes that `code` has in this text, if it is in it.
    pub fn find(&self, symbols: &Symbols, code: Code) -> Option<Range<usize>> {
        self.id.find(symbols, code)
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line that has the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line end.
    pub fn line(&self, index: usize) -> Range<usize> {
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1);
        self.line_starts[index]..end
    }
}
