//! Loads a program and makes its table.

use super::table::Table;
use super::{definitions, walk};
use crate::notation::items;
use crate::notation::load::{Loaded, load};
use crate::notation::syntax::TestBodies;
use crate::source::{Diagnostics, Loader, Source, SourceMap};

/// A program's source with its table.
pub struct Index {
    pub sources: SourceMap,
    pub table: Table,
    /// The errors in the syntax and in the `use` items, and the names that are defined twice.
    pub diagnostics: Diagnostics,
}

/// A place at which [`Table::visible`] is wanted.
pub struct Probe<'a> {
    pub file: &'a str,
    /// The first byte of a name in that file.
    pub offset: usize,
}

impl Index {
    /// The index of `main` and the files that it uses, whatever errors they have.
    pub fn new(
        prelude: Source,
        main: Source,
        loader: &mut dyn Loader,
        probe: Option<Probe>,
    ) -> Self {
        let Loaded { sources, ast, modules, mut diagnostics, .. } =
            load(prelude, main, loader, TestBodies::Parse);
        let mut table = Table::default();
        let contents = definitions::list(&ast, &modules, &mut table);
        let items = items::collect(&ast, modules, &mut diagnostics);
        let probe = probe.and_then(|Probe { file, offset }| {
            Some(sources.files().iter().find(|known| known.name == file)?.base + offset as u32)
        });
        walk::note_uses(&ast, &items, &contents, probe, &mut table);
        Self { sources, table, diagnostics }
    }
}
