//! Reads and parses the prelude, the main file and every file that it uses.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::syntax::{Ast, Item, parse};
use crate::source::{
    Diagnostic, Diagnostics, FileRole, Loader, MAX_SOURCE_BYTES, Source, SourceMap, Span, bundle,
};

/// The files of a program, parsed.
#[derive(Default)]
pub struct Loaded {
    pub sources: SourceMap,
    /// The expressions of all the files.
    pub ast: Ast,
    /// The prelude's items.
    pub prelude: Vec<Item>,
    /// The items of the main file, then those of the used files. No `use` is among them.
    pub program: Vec<Item>,
    pub diagnostics: Diagnostics,
}

/// A file that has been read and is yet to be parsed.
struct Unparsed {
    source: Source,
    role: FileRole,
    /// The `use` that asked for it, if one did.
    used_at: Span,
}

/// Parses each file once, however many others use it.
pub fn load(prelude: Source, main: Source, loader: &mut dyn Loader) -> Loaded {
    let mut loaded = Loaded::default();
    let mut known_names = FxHashSet::from_iter([prelude.name.clone(), main.name.clone()]);
    let mut bytes_read = main.bytes.len();

    let prelude = Unparsed { source: prelude, role: FileRole::Prelude, used_at: Span::NOWHERE };
    loaded.prelude = loaded.parse(prelude);

    let main = Unparsed { source: main, role: FileRole::Main, used_at: Span::NOWHERE };
    let mut waiting = VecDeque::from([main]);
    while bytes_read <= MAX_SOURCE_BYTES
        && let Some(file) = waiting.pop_front()
    {
        let user = file.source.name.clone();
        for item in loaded.parse(file) {
            let Item::Use { path, span } = item else {
                loaded.program.push(item);
                continue;
            };
            if bytes_read > MAX_SOURCE_BYTES || loaded.diagnostics.is_full() {
                continue;
            }
            let Some(source) = loaded.find(loader, &user, &path, span) else { continue };
            if known_names.insert(source.name.clone()) {
                bytes_read += source.bytes.len();
                waiting.push_back(Unparsed { source, role: FileRole::Used, used_at: span });
            }
        }
    }

    // Files are left only if the one that was read last went over the limit.
    if let Some(Unparsed { source, used_at, .. }) = waiting.back() {
        let limit = MAX_SOURCE_BYTES >> 20;
        let message = format!("`{}` takes the source over the limit of {limit} MiB", source.name);
        loaded.diagnostics.push(Diagnostic::error(*used_at, message));
    }
    loaded
}

impl Loaded {
    fn parse(&mut self, Unparsed { source, role, used_at }: Unparsed) -> Vec<Item> {
        match self.sources.add_source(role, source) {
            Ok(file) => parse(file, &mut self.ast, &mut self.diagnostics),
            Err(reason) => {
                self.diagnostics.push(Diagnostic::error(used_at, reason.to_string()));
                Vec::new()
            }
        }
    }

    /// Reads the file that `use "path"` means in the file called `user`, or reports why it cannot.
    fn find(
        &mut self,
        loader: &mut dyn Loader,
        user: &str,
        path: &str,
        used_at: Span,
    ) -> Option<Source> {
        let found = loader.load(user, path).and_then(|beside| {
            let missing = || format!("there is no such file beside `{user}`, and none is bundled");
            beside.or_else(|| bundle::resolve(user, path)).ok_or_else(missing)
        });
        match found {
            Ok(source) => {
                self.sources.note_use(user, path, &source.name);
                Some(source)
            }
            Err(reason) => {
                let message = format!("cannot use `{path}`: {reason}");
                self.diagnostics.push(Diagnostic::error(used_at, message));
                None
            }
        }
    }
}
