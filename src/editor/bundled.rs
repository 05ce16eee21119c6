//! The files that are built in, for an editor that has no disk to find them on.

use crate::source::{Source, bundle, header_comment};

/// A program that `mass list` shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BundledProgram {
    /// Such as `puzzle`.
    pub name: &'static str,
    /// Its main file.
    pub main: Source,
    /// The comment that opens that file. The first line is a summary.
    pub about: String,
}

/// The bundled programs, in the order of their names.
pub fn bundled_programs() -> impl Iterator<Item = BundledProgram> {
    bundle::programs().filter_map(|(name, text)| {
        Some(BundledProgram { name, main: bundle::program(name)?, about: header_comment(text) })
    })
}

/// The name and the text of every bundled file: the prelude, the library, and the programs with
/// their parts. Each name starts with `bundled:`.
pub fn bundled_files() -> impl Iterator<Item = (String, &'static str)> {
    bundle::files()
}
