//! The built-in library as a loader, so that a recording can store it and stand in for it.
//!
//! A [`Loader`] is asked for a name `from` a file. The library has no use for that file, so here
//! `from` says what kind of name is meant.

use super::library;
use crate::source::{Loader, Source};

/// The `from` with which the library is asked for a header, such as `stdio.h`.
pub const HEADER: &str = "header";
/// The `from` with which it is asked for the file that defines a symbol, such as `printf`.
pub const SYMBOL: &str = "symbol";
/// The header that every translation unit starts with.
pub const PREDEFINED: &str = "<built-in>";

/// This starts the name of a file of the library, so that it is never taken for one on disk.
const PREFIX: &str = "bundled:c/";

/// The library of this release.
pub struct BundledLibrary;

impl Loader for BundledLibrary {
    fn load(&mut self, from: &str, name: &str) -> Result<Option<Source>, String> {
        Ok(if from == SYMBOL { library::file_defining(name).and_then(file) } else { file(name) })
    }
}

/// The library's file at `path`, such as `stdio.h` or `src/printf.c`.
pub fn file(path: &str) -> Option<Source> {
    let text = if path == PREDEFINED { include_str!("predefined.h") } else { library::file(path)? };
    Some(Source { name: format!("{PREFIX}{path}"), bytes: text.into() })
}
