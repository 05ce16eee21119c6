//! Reads and parses the prelude, the main file and every file that it uses, and sorts their items
//! into modules.
//!
//! A module is a file together with the files that it uses plainly. The prelude is one, the main
//! file starts another, and each file that is named in a `use … as …` starts one more.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::modules::{Import, Module, ModuleId};
use super::syntax::{Ast, Item, ReturnWord, TestBodies, Use, declares_return, parse};
use crate::source::{
    Diagnostic, Diagnostics, File, FileRole, Loader, MAX_SOURCE_BYTES, Source, SourceMap, Span,
    bundle,
};

/// The files of a program, parsed.
#[derive(Default)]
pub struct Loaded {
    pub sources: SourceMap,
    /// The expressions of all the files.
    pub ast: Ast,
    /// By [`ModuleId`]: the main file's, the prelude, and then the rest as they were found.
    pub modules: Vec<Module>,
    pub diagnostics: Diagnostics,
    /// Whether some file of the program could not be read.
    pub lacks_a_file: bool,
}

/// Loads a program. Each file is parsed once for each module that it is a part of.
pub fn load(prelude: Source, main: Source, loader: &mut dyn Loader, tests: TestBodies) -> Loaded {
    let loaded = Search::new(loader, FxHashSet::default(), tests).run(prelude, main);
    // A module's own `return` changes how its files are parsed, and may be in the last of them.
    let own_returns = modules_with_own_return(&loaded.modules, &loaded.sources);
    if own_returns.is_empty() { loaded } else { load_again(&loaded.sources, own_returns, tests) }
}

/// Loads the program whose files are `sources` once more, with the same spans, and reads nothing.
/// It leaves out the tests, which no expression can name.
#[cfg(feature = "debug")]
pub fn reload(sources: &SourceMap) -> Loaded {
    let (prelude, main) = first_files(sources);
    load(prelude, main, &mut KnownFiles::new(sources), TestBodies::Skip)
}

fn load_again(sources: &SourceMap, own_returns: FxHashSet<String>, tests: TestBodies) -> Loaded {
    let (prelude, main) = first_files(sources);
    Search::new(&mut KnownFiles::new(sources), own_returns, tests).run(prelude, main)
}

/// The prelude and the main file. One that could not be decoded is taken to be empty.
fn first_files(sources: &SourceMap) -> (Source, Source) {
    let with_role = |role| match sources.files().iter().find(|file| file.role == role) {
        Some(file) => file.as_it_was_read(),
        None => Source { name: String::new(), bytes: Vec::new() },
    };
    (with_role(FileRole::Prelude), with_role(FileRole::Main))
}

/// The names of the first files of the modules that declare something called `return`.
fn modules_with_own_return(modules: &[Module], sources: &SourceMap) -> FxHashSet<String> {
    let declares = |&file: &usize| declares_return(&sources.files()[file]);
    let declaring = modules.iter().filter(|module| module.files.iter().any(declares));
    declaring.map(|module| module.first_file.clone()).collect()
}

/// Gives the files that a program used when it was loaded before.
struct KnownFiles<'a>(FxHashMap<&'a str, &'a File>);

impl<'a> KnownFiles<'a> {
    fn new(sources: &'a SourceMap) -> Self {
        Self(sources.files().iter().map(|file| (&*file.name, file)).collect())
    }
}

impl Loader for KnownFiles<'_> {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let Self(files) = self;
        let name = files.get(from).and_then(|user| user.uses.get(path));
        Ok(name.and_then(|name| files.get(&**name)).map(|file| file.as_it_was_read()))
    }
}

/// A file that has been read and is yet to be parsed.
struct Unparsed {
    source: Source,
    role: FileRole,
    module: ModuleId,
    /// The `use` that asked for it, if one did.
    used_at: Span,
}

/// A breadth-first search through the `use` items.
struct Search<'a> {
    loader: &'a mut dyn Loader,
    own_returns: FxHashSet<String>,
    tests: TestBodies,
    loaded: Loaded,
    waiting: VecDeque<Unparsed>,
    /// The index in the sources of each file that has been parsed, by its name.
    file_indexes: FxHashMap<String, usize>,
    /// Each module, by the name of its first file.
    module_ids: FxHashMap<String, ModuleId>,
    /// The names of the files that each module has, or is waiting for.
    members: FxHashSet<(ModuleId, String)>,
    bytes_read: usize,
}

impl<'a> Search<'a> {
    fn new(loader: &'a mut dyn Loader, own_returns: FxHashSet<String>, tests: TestBodies) -> Self {
        Self {
            loader,
            own_returns,
            tests,
            loaded: Loaded::default(),
            waiting: VecDeque::new(),
            file_indexes: FxHashMap::default(),
            module_ids: FxHashMap::default(),
            members: FxHashSet::default(),
            bytes_read: 0,
        }
    }

    fn run(mut self, prelude: Source, main: Source) -> Loaded {
        // These two are apart even if their files have one name.
        self.loaded.modules = vec![Module::new(&main.name), Module::new(&prelude.name)];
        self.module_ids.insert(prelude.name.clone(), ModuleId::PRELUDE);
        self.module_ids.insert(main.name.clone(), ModuleId::MAIN);
        self.enqueue(prelude, FileRole::Prelude, ModuleId::PRELUDE, Span::NOWHERE);
        // The prelude does not count towards the limit.
        self.bytes_read = 0;
        self.parse_next();
        self.enqueue(main, FileRole::Main, ModuleId::MAIN, Span::NOWHERE);
        while self.bytes_read <= MAX_SOURCE_BYTES && !self.waiting.is_empty() {
            self.parse_next();
        }

        // Files are left only if the one that was read last went over the limit.
        if let Some(Unparsed { source, used_at, .. }) = self.waiting.back() {
            let limit = MAX_SOURCE_BYTES >> 20;
            let message =
                format!("`{}` takes the source over the limit of {limit} MiB", source.name);
            self.loaded.diagnostics.push(Diagnostic::error(*used_at, message));
            self.loaded.lacks_a_file = true;
        }
        self.loaded
    }

    /// The module that starts with the file `name`. It is made if there is none yet.
    fn add_module(&mut self, name: &str) -> ModuleId {
        let modules = &mut self.loaded.modules;
        *self.module_ids.entry(name.into()).or_insert_with(|| {
            modules.push(Module::new(name));
            ModuleId::at(modules.len() - 1)
        })
    }

    /// Has `source` join `module`, unless it is there already. Every module sees the prelude.
    fn enqueue(&mut self, source: Source, role: FileRole, module: ModuleId, used_at: Span) {
        let is_prelude = role == FileRole::Used
            && self.members.contains(&(ModuleId::PRELUDE, source.name.clone()));
        if !is_prelude && self.members.insert((module, source.name.clone())) {
            self.bytes_read += source.bytes.len();
            self.waiting.push_back(Unparsed { source, role, module, used_at });
        }
    }

    fn parse_next(&mut self) {
        let Some(unparsed) = self.waiting.pop_front() else { return };
        let module = unparsed.module;
        let user = unparsed.source.name.clone();
        for item in self.parse(unparsed) {
            match item {
                Item::Use(used) => self.follow(&used, &user, module),
                item => self.loaded.modules[module.index()].items.push(item),
            }
        }
    }

    fn parse(&mut self, Unparsed { source, role, module, used_at }: Unparsed) -> Vec<Item> {
        let Loaded { sources, ast, modules, diagnostics, lacks_a_file } = &mut self.loaded;
        let known = self.file_indexes.get(&source.name).filter(|_| role == FileRole::Used);
        let index = known.copied().unwrap_or(sources.files().len());
        if known.is_none() {
            match sources.add_source(role, source) {
                Ok(file) => self.file_indexes.insert(file.name.clone(), index),
                Err(reason) => {
                    diagnostics.push(Diagnostic::error(used_at, reason.to_string()));
                    *lacks_a_file = true;
                    return Vec::new();
                }
            };
        }
        let module = &mut modules[module.index()];
        module.files.push(index);
        let has_own_return = self.own_returns.contains(&module.first_file);
        let return_word = if has_own_return { ReturnWord::Name } else { ReturnWord::Keyword };
        parse(&sources.files()[index], return_word, self.tests, ast, diagnostics)
    }

    /// Follows a `use` in the file called `user`, which is a part of `module`.
    fn follow(&mut self, used: &Use, user: &str, module: ModuleId) {
        if self.bytes_read > MAX_SOURCE_BYTES || self.loaded.diagnostics.is_full() {
            return;
        }
        let Some(source) = self.find(used, user) else { return };
        let mut target = module;
        if let Some(alias) = used.alias {
            target = self.add_module(&source.name);
            self.loaded.modules[module.index()].imports.push(Import { alias, module: target });
        }
        self.enqueue(source, FileRole::Used, target, used.span);
    }

    /// Reads the file that `used` means in the file called `user`, or reports why it cannot.
    fn find(&mut self, Use { path, span, .. }: &Use, user: &str) -> Option<Source> {
        let found = self.loader.load(user, path).and_then(|beside| {
            let missing = || format!("there is no such file beside `{user}`, and none is bundled");
            beside.or_else(|| bundle::resolve(user, path)).ok_or_else(missing)
        });
        match found {
            Ok(source) => {
                self.loaded.sources.note_use(user, path, &source.name);
                Some(source)
            }
            Err(reason) => {
                let message = format!("cannot use `{path}`: {reason}");
                let in_library = bundle::library_path(path).filter(|meant| meant != path);
                let hint = in_library.map(|meant| format!("the library has `{meant}`"));
                self.loaded.diagnostics.push(Diagnostic::error(*span, message).maybe_hint(hint));
                self.loaded.lacks_a_file = true;
                None
            }
        }
    }
}
