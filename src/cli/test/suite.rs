//! Finds and compiles the programs whose tests a name on the command line stands for.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::Program;
use crate::cli::disk::{canonical, path_as_text};
use crate::cli::report::{self, Failure};
use crate::cli::{files, messages, paths};
use crate::kernel::TestName;
use crate::source::{File, bundle};

/// A program that has been compiled for its tests.
pub struct Suite {
    /// What the command line, or the search of a folder, called it.
    pub name: OsString,
    pub program: Program,
    /// If the tests of only some of its files are wanted, the canonical paths of those.
    wanted_files: Option<HashSet<PathBuf>>,
}

impl Suite {
    /// The tests of what was named.
    pub fn tests(&self) -> impl Iterator<Item = &TestName> {
        self.program.tests().iter().filter(|test| {
            let Some(wanted) = &self.wanted_files else { return true };
            let file = self.program.image.sources.file_of(test.span);
            file.is_some_and(|file| wanted.contains(&path_of(file)))
        })
    }
}

/// The suite of a file or a bundled program, or the suites of a folder.
pub fn find(name: &OsStr, max_memory: u64) -> Vec<Result<Suite, Failure>> {
    let is_bundled = name.to_str().and_then(bundle::program).is_some();
    if !is_bundled && Path::new(name).is_dir() {
        in_folder(Path::new(name), max_memory).unwrap_or_else(|failure| vec![Err(failure)])
    } else {
        vec![compile(name, max_memory)]
    }
}

/// Suites that have each test of the folder once.
fn in_folder(folder: &Path, max_memory: u64) -> Result<Vec<Result<Suite, Failure>>, Failure> {
    let mut found = paths::in_folder(folder).into_iter().collect::<Result<Vec<_>, _>>()?;
    if found.is_empty() {
        let folder = path_as_text(folder);
        return Err(Failure::usage(format_args!("there is no .mass file in '{folder}'")));
    }
    // Main files usually lie above their parts, which then need no compiling of their own.
    found.sort_by_key(|path| path.components().count());

    let mut left: HashSet<PathBuf> = found.iter().map(|path| canonical(path)).collect();
    let mut suites = Vec::new();
    for path in found {
        if !left.contains(&canonical(&path)) {
            continue;
        }
        suites.push(compile(path.as_os_str(), max_memory).map(|suite| {
            let files = suite.program.image.sources.program_files().map(path_of);
            let wanted = files.filter(|file| left.remove(file)).collect();
            Suite { wanted_files: Some(wanted), ..suite }
        }));
    }
    Ok(suites)
}

/// A part that does not compile alone is compiled with the program that uses it.
fn compile(name: &OsStr, max_memory: u64) -> Result<Suite, Failure> {
    let file = files::find(name)?.with_tests()?;
    let (program, wanted_files) = match file.compile(max_memory) {
        Ok(program) => (program, None),
        Err(failure) => {
            let main = file.whole_program()?.ok_or(failure)?;
            let part = file.path().map(|path| HashSet::from([canonical(path)]));
            (main.with_tests()?.compile(max_memory)?, part)
        }
    };
    report::tell(&messages::warnings(&program));
    Ok(Suite { name: name.into(), program, wanted_files })
}

fn path_of(file: &File) -> PathBuf {
    canonical(Path::new(&file.name))
}
