//! The texts that show a program, and where its code is in them.

use std::cell::OnceCell;

use mass::debug::{Code, DocumentId, Symbols};
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Refusal, to_js};
use crate::offsets::{Offsets, Place, Range};

/// An index of each text. Some texts are long, and a run that is only played needs none.
pub struct Texts {
    /// They are in the order of [`Symbols::files`].
    files: Vec<OnceCell<Offsets>>,
    expansion: OnceCell<Offsets>,
    preprocessed: OnceCell<Offsets>,
}

impl Texts {
    pub fn new(symbols: &Symbols) -> Self {
        let files = symbols.files().map(|_| OnceCell::new()).collect();
        Self { files, expansion: OnceCell::new(), preprocessed: OnceCell::new() }
    }
}

#[wasm_bindgen]
impl Session {
    pub fn source(&self, name: &str) -> Result<String, Refusal> {
        let file = self.debugger.symbols().files().find(|file| file.name == name);
        let missing = || Refusal::usage(format_args!("the program has no file '{name}'"));
        Ok(file.ok_or_else(missing)?.text.into())
    }

    pub fn expansion(&self) -> JsValue {
        to_js(&self.debugger.symbols().expansion())
    }

    pub fn preprocessed(&self) -> JsValue {
        to_js(&self.debugger.symbols().preprocessed())
    }
}

impl Session {
    pub(super) fn place(&self, code: Code) -> Option<Place> {
        let symbols = self.debugger.symbols();
        let line = symbols.line_of(code)?;
        let range = self.offsets(DocumentId::File(line.file_index)).of_bytes(line.bytes());
        Some(Place::new(symbols.files().nth(line.file_index)?.name, range, line.number as u32))
    }

    pub(super) fn in_expansion(&self, code: Code) -> Option<Range> {
        let bytes = self.debugger.symbols().in_expansion(code)?;
        Some(self.offsets(DocumentId::Expansion).of_bytes(bytes))
    }

    pub(super) fn in_preprocessed(&self, code: Code) -> Option<Range> {
        let bytes = self.debugger.symbols().in_preprocessed(code)?;
        Some(self.offsets(DocumentId::Preprocessed).of_bytes(bytes))
    }

    pub(super) fn offsets(&self, document: DocumentId) -> &Offsets {
        let symbols = self.debugger.symbols();
        let (index, text) = match document {
            DocumentId::File(number) => {
                (&self.texts.files[number], symbols.files().nth(number).map(|file| file.text))
            }
            DocumentId::Preprocessed => (&self.texts.preprocessed, symbols.preprocessed()),
            _ => (&self.texts.expansion, symbols.expansion()),
        };
        index.get_or_init(|| Offsets::new(text.unwrap_or_default()))
    }
}
