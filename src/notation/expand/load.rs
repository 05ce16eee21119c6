//! Reads and parses the main file and all that it uses, each once.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::notation::syntax::{Ast, Item, parse};
use crate::source::{
    Diagnostic, Diagnostics, FileRole, Loader, MAX_SOURCE_BYTES, Source, SourceMap, Span, bundle,
};

#[derive(Default)]
pub struct Loaded {
    pub sources: SourceMap,
    pub ast: Ast,
    pub prelude: Vec<Item>,
    pub program: Vec<Item>,
    pub diagnostics: Diagnostics,
}

pub fn load(prelude: Source, main: Source, loader: &mut dyn Loader) -> Loaded {
    let mut loaded = Loaded::default();
    let mut names = FxHashSet::from_iter([prelude.name.clone(), main.name.clone()]);
    let mut bytes = main.bytes.len();
    loaded.prelude = loaded.parse(FileRole::Prelude, prelude, Span::NOWHERE);
    let mut waiting = VecDeque::from([(main, Span::NOWHERE)]);
    while let Some((source, used_at)) = waiting.pop_front() {
        if bytes > MAX_SOURCE_BYTES {
            let (last, used_at) = waiting.pop_back().unwrap_or((source, used_at));
            let limit = MAX_SOURCE_BYTES >> 20;
            let message = format!("`{}` takes the source over the limit of {limit} MiB", last.name);
            loaded.diagnostics.push(Diagnostic::error(used_at, message));
            break;
        }
        let from = source.name.clone();
        let role = if used_at == Span::NOWHERE { FileRole::Main } else { FileRole::Used };
        for item in loaded.parse(role, source, used_at) {
            match item {
                Item::Use { .. } if bytes > MAX_SOURCE_BYTES || loaded.diagnostics.is_full() => {}
                Item::Use { path, span } => match find(loader, &from, &path)
                    .inspect(|used| loaded.sources.note_use(&from, &path, &used.name))
                {
                    Ok(used) if names.insert(used.name.clone()) => {
                        bytes += used.bytes.len();
                        waiting.push_back((used, span));
                    }
                    Ok(_) => {}
                    Err(reason) => {
                        let message = format!("cannot use `{path}`: {reason}");
                        loaded.diagnostics.push(Diagnostic::error(span, message));
                    }
                },
                item => loaded.program.push(item),
            }
        }
    }
    loaded
}

fn find(loader: &mut dyn Loader, from: &str, path: &str) -> Result<Source, String> {
    let found = loader.load(from, path)?.or_else(|| bundle::resolve(from, path));
    found.ok_or_else(|| format!("there is no such file beside `{from}`, and none is bundled"))
}

impl Loaded {
    fn parse(&mut self, role: FileRole, source: Source, used_at: Span) -> Vec<Item> {
        match self.sources.add_source(role, source) {
            Ok(file) => parse(file, &mut self.ast, &mut self.diagnostics),
            Err(reason) => {
                self.diagnostics.push(Diagnostic::error(used_at, reason.to_string()));
                Vec::new()
            }
        }
    }
}
