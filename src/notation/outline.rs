//! What one file says about its place in a program, without reading any other.

use super::syntax::{Ast, Item, ReturnWord, TestBodies, parse};
use crate::source::{Diagnostics, FileRole, Source, SourceMap};

/// What one file says about its place in a program.
#[derive(Default)]
pub struct Outline {
    /// The paths of its `use` items.
    pub uses: Vec<String>,
    /// Whether it has a `start`, a `main` or a `do 1`.
    pub has_start: bool,
    /// Whether it has a `do main`, which people write who mean a program to start there.
    pub has_state_called_main: bool,
}

impl Outline {
    /// The outline of as much of a file as can be read.
    pub fn of(bytes: Vec<u8>) -> Self {
        let mut outline = Self::default();
        let mut sources = SourceMap::default();
        let source = Source { name: String::new(), bytes };
        let Ok(file) = sources.add_source(FileRole::Main, source) else { return outline };
        let mut ast = Ast::default();
        for item in parse(
            file,
            ReturnWord::Keyword,
            TestBodies::Skip,
            &mut ast,
            &mut Diagnostics::default(),
        ) {
            match item {
                Item::Use(used) => outline.uses.push(used.path),
                Item::Start(_) | Item::Main(_) => outline.has_start = true,
                Item::Do(state) => {
                    outline.has_start |= state.number == Some(1);
                    outline.has_state_called_main |=
                        state.name.is_some_and(|name| &ast[name.symbol] == "main");
                }
                _ => {}
            }
        }
        outline
    }
}
