//! The programs that the open files belong to.
//!
//! An edit only forgets the analyses that it outdates. They are made again when they are next asked
//! for, so a burst of edits costs one analysis. The search for main files reads many files, so it is
//! repeated only when its answer may have changed: when files come or go, or a program's files do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::documents::{Document, Documents};
use super::search::Search;
use crate::editor::Analysis;
use crate::source::{Source, bundle};

/// What the editor has open, and what is known about it.
#[derive(Default)]
pub struct Workspace {
    /// The folders that the editor has open.
    pub folders: Vec<PathBuf>,
    pub documents: Documents,
    search: Search,
    /// For a file, the main file of the program in which it is checked.
    main_files: BTreeMap<String, String>,
    /// By main file.
    programs: BTreeMap<String, Program>,
}

struct Program {
    analysis: Rc<Analysis>,
    is_outdated: bool,
}

impl Workspace {
    /// Begins to take a file's text from the editor.
    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let name = self.documents.name_of(&uri);
        self.documents.open.insert(name, Document { uri, version, text });
        self.forget();
    }

    /// Goes back to a file's text on the disk.
    pub fn close(&mut self, uri: &Uri) {
        self.documents.open.remove(&self.documents.name_of(uri));
        self.forget();
    }

    /// Edits an open file.
    pub fn edit(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let name = self.documents.name_of(uri);
        let Some(document) = self.documents.open.get_mut(&name) else { return };
        document.version = version;
        for change in changes {
            document.apply(change);
        }
        self.search.forget(Path::new(&name));
        for (main, program) in &mut self.programs {
            program.is_outdated |= *main == name || program.analysis.text(&name).is_some();
        }
    }

    /// Forgets all that was learnt from the disk.
    pub fn forget(&mut self) {
        self.search = Search::default();
        self.main_files.clear();
        self.programs.clear();
    }

    /// The program in which the file called `name` is checked.
    pub fn program_of(&mut self, name: &str) -> Rc<Analysis> {
        self.refresh();
        if !self.main_files.contains_key(name) {
            let main = self.find_main_file(name);
            self.main_files.insert(name.into(), main);
        }
        let program = self.program(&self.main_files[name].clone());
        // A program with too many errors, or too much source, is not read to its end.
        if program.text(name).is_some() { program } else { self.program(name) }
    }

    /// The programs of the open files, each once. Bundled files have none.
    pub fn open_programs(&mut self) -> Vec<Rc<Analysis>> {
        let mut programs: Vec<Rc<Analysis>> = Vec::new();
        for name in self.own_open_files() {
            let program = self.program_of(&name);
            if !programs.iter().any(|known| Rc::ptr_eq(known, &program)) {
                programs.push(program);
            }
        }
        programs
    }

    /// The other programs that share a file with `program`, or with one that does.
    pub fn programs_around(&mut self, program: &Analysis) -> Vec<Rc<Analysis>> {
        let mut waiting: Vec<PathBuf> = files_on_disk(program).collect();
        let Some(main) = waiting.first() else { return Vec::new() };
        let graph = self.search.whole_graph(main, &self.documents, &self.folders);

        let mut seen = BTreeSet::new();
        let mut others = BTreeMap::new();
        while let Some(file) = waiting.pop() {
            if !seen.insert(file.clone()) {
                continue;
            }
            for main in graph.main_files(&file) {
                let main = main.to_string_lossy().into_owned();
                if program.text(&main).is_none() && !others.contains_key(&main) {
                    let other = analyse(&main, &self.documents);
                    waiting.extend(files_on_disk(&other));
                    others.insert(main, other);
                }
            }
        }
        others.into_values().collect()
    }

    /// The names of the open files that are not copies of bundled ones.
    pub fn own_open_files(&self) -> Vec<String> {
        let names = self.documents.open.keys();
        names.filter(|name| bundle::path_of(name).is_none()).cloned().collect()
    }

    /// Analyses the outdated programs again, and drops those in which no file is checked.
    fn refresh(&mut self) {
        let outdated = self.programs.extract_if(.., |_, program| program.is_outdated);
        for (main, old) in outdated.collect::<Vec<_>>() {
            let is_wanted = self.main_files.values().any(|wanted| *wanted == main);
            if is_wanted && !self.program(&main).files().eq(old.analysis.files()) {
                self.main_files.clear();
            }
        }
    }

    fn program(&mut self, main: &str) -> Rc<Analysis> {
        if !self.programs.contains_key(main) {
            let program = Program { analysis: analyse(main, &self.documents), is_outdated: false };
            self.programs.insert(main.into(), program);
        }
        self.programs[main].analysis.clone()
    }

    fn find_main_file(&mut self, name: &str) -> String {
        let path = Path::new(name);
        if bundle::path_of(name).is_some() {
            let programs = self.open_programs();
            let user = programs.iter().find(|program| program.text(name).is_some());
            return user.and_then(|program| program.files().next()).unwrap_or(name).into();
        }
        if !path.is_absolute() {
            return name.into();
        }
        self.search.main_file(path, &self.documents, &self.folders).to_string_lossy().into()
    }
}

fn analyse(main: &str, mut documents: &Documents) -> Rc<Analysis> {
    let empty = |_| Source { name: main.into(), bytes: Vec::new() };
    let source = documents.source(main).unwrap_or_else(empty);
    Rc::new(Analysis::new(source, &mut documents))
}

/// The main file comes first.
fn files_on_disk(program: &Analysis) -> impl Iterator<Item = PathBuf> {
    program.files().map(PathBuf::from).filter(|path| path.is_absolute())
}
