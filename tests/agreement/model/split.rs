//! Spreads a program over two modules that use each other.
//!
//! Each function and each macro moves to one of the files, and gets the next free number there. So
//! both files have an `s0` and an `m0`, and a name that is looked up in the wrong module finds the
//! wrong item. What only its own file mentions is private. Cells, records and constants are
//! declared in both files, at the same addresses.

use std::collections::HashMap;

use mass::{DEFAULT_MAX_MEMORY, Loader, Program, Source};

use super::print::Item;
use super::tree::Module;
use crate::reference::Verdict;

/// The file with the start, and the other one. Each calls the other `other`.
const NAMES: [&str; 2] = ["top.mass", "part.mass"];

/// The text of the two files.
pub struct Files(pub [String; 2]);

/// Where an item has gone, and what it is called there.
struct Home {
    file: usize,
    name: String,
}

impl Files {
    /// Bit n of `moved` says whether the nth function or macro goes to the second file.
    pub fn of(module: &Module, moved: u64) -> Self {
        let items = module.items();
        let mut homes = HashMap::new();
        let mut counts = HashMap::new();
        for (n, Item { name, .. }) in items.iter().enumerate() {
            let file = (moved >> n & 1) as usize;
            let letter = &name[..1];
            let count = counts.entry((file, letter)).or_insert(0);
            homes.insert(name.as_str(), Home { file, name: format!("{letter}{count}") });
            *count += 1;
        }
        for name in ["table", "hook"] {
            homes.insert(name, Home { file: 0, name: name.into() });
        }

        let heads = [module.head(), String::new()];
        let homes = &homes;
        let own_items = |file| items.iter().filter(move |it| homes[it.name.as_str()].file == file);
        let mentions = [0, 1].map(|file| {
            let texts = own_items(file).map(|item| item.text.as_str()).chain([&*heads[file]]);
            texts.flat_map(words).collect::<Vec<_>>()
        });
        Self([0, 1].map(|file| {
            let mut text = format!("{}{}", heads[file], module.shared());
            for item in own_items(file) {
                let is_private = !mentions[1 - file].contains(&item.name.as_str());
                text += if is_private { "private " } else { "" };
                text += &item.text;
            }
            let renamed = words(&text).map(|word| match homes.get(word) {
                Some(home) if home.file == file => home.name.clone(),
                Some(home) => format!("other.{}", home.name),
                None => word.into(),
            });
            format!("use \"{}\" as other;\n{}", NAMES[1 - file], renamed.collect::<String>())
        }))
    }

    pub fn compile(mut self) -> Verdict<Program> {
        let top = self.source(0);
        Program::build(top, &mut self, DEFAULT_MAX_MEMORY)
            .map_err(|error| format!("no program in two modules: {error}"))
    }

    fn source(&self, file: usize) -> Source {
        Source { name: NAMES[file].into(), bytes: self.0[file].clone().into() }
    }
}

impl Loader for Files {
    fn load(&mut self, _from: &str, path: &str) -> Result<Option<Source>, String> {
        Ok(NAMES.iter().position(|name| *name == path).map(|file| self.source(file)))
    }
}

/// `text` in pieces, each of which is a whole word or has no part of one.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let pieces = text.as_bytes().chunk_by(move |one, other| is_in_word(one) == is_in_word(other));
    pieces.map(|piece| str::from_utf8(piece).expect("the text is ASCII"))
}
