//! The `mass` command, used as a person or a script would use it.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod copies;
mod files;
mod flags;
#[cfg(unix)]
mod jobs;
mod messages;
#[cfg(unix)]
mod non_blocking;
#[cfg(unix)]
mod signals;
mod streams;
#[cfg(unix)]
mod terminal;
mod testing;
mod used_files;

use common::{Folder, Run};

/// A program in a file of its own.
struct Script {
    path: String,
    _folder: Folder,
}

impl Script {
    fn new(text: &str) -> Self {
        let folder = Folder::new();
        Self { path: folder.file("test.mass", text), _folder: folder }
    }

    /// A program whose only state has this body.
    fn doing(body: &str) -> Self {
        Self::new(&format!("start begin;\ndo begin {{ {body} }}\n"))
    }

    /// The command line `run PROGRAM REST`.
    fn words<'a>(&'a self, rest: &[&'a str]) -> Vec<&'a str> {
        [&["run", &self.path], rest].concat()
    }

    fn run(&self, rest: &[&str]) -> Run {
        self.feed(rest, "")
    }

    fn feed(&self, rest: &[&str], input: impl AsRef<[u8]>) -> Run {
        common::mass_with_input(&self.words(rest), input)
    }
}

/// Prints the value of each key, up to `q` or the end.
const SHOW_KEYS: &str =
    r#"print("ready "); loop { let k = key(-1); print("%d ", k); k == 'q' || k == KEY_END }"#;
