//! The texts that show a program, and where its code is in them.

use std::cell::OnceCell;

use mass::debug::{Code, Symbols};
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Refusal, to_js};
use crate::offsets::{Offsets, Place, Range};

pub struct Texts {
    /// They are in the order of [`Symbols::files`].
    pub files: Vec<Offsets>,
    /// The expansion can be long, and a run that is only played never needs it.
    expansion: OnceCell<Offsets>,
}

impl Texts {
    pub fn new(symbols: &Symbols) -> Self {
        let files = symbols.files().map(|file| Offsets::new(file.text)).collect();
        Self { files, expansion: OnceCell::new() }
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
        JsValue::NULL
    }
}

impl Session {
    pub(super) fn place(&self, code: Code) -> Option<Place> {
        let symbols = self.debugger.symbols();
        let line = symbols.line_of(code)?;
        let range = self.texts.files[line.file_index].of_bytes(line.bytes());
        Some(Place::new(symbols.files().nth(line.file_index)?.name, range, line.number as u32))
    }

    pub(super) fn in_expansion(&self, code: Code) -> Option<Range> {
        let bytes = self.debugger.symbols().in_expansion(code)?;
        Some(self.expansion_offsets().of_bytes(bytes))
    }

    pub(super) fn expansion_offsets(&self) -> &Offsets {
        let index = || Offsets::new(self.debugger.symbols().expansion().unwrap_or_default());
        self.texts.expansion.get_or_init(index)
    }
}
