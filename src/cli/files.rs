//! Finds the program that a command line names, and compiles it with the files that it uses.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::c_flags::{CFlags, is_c};
use super::c_program;
use super::disk::{Disk, path_as_text, read_source};
use super::main_file::main_file_of;
use super::report::Failure;
use crate::host::recording::{Sources, Unreadable, check_signature};
use crate::source::{Loader, Source, bundle};
use crate::terminal::host::Blocking;
use crate::{CompileError, Program};

/// What messages call a program that came from standard input.
const STDIN_NAME: &str = "<stdin>";
/// The Jaro similarity above which a name is taken for a mistyped bundled one.
const MIN_SIMILARITY: f64 = 0.75;

/// A program's main file, and where it came from.
pub struct MainFile {
    pub source: Source,
    /// A bundled program has no path, and uses nothing from the disk.
    path: Option<PathBuf>,
    build: Build,
    c_flags: CFlags,
}

/// [`Program::build`], or one of its like.
type Build = fn(Source, &mut dyn Loader, u64) -> Result<Program, CompileError>;

/// The files that a program was made from.
pub struct Inputs {
    /// All of them, as a recording stores them.
    pub sources: Sources,
    /// The paths of those that are on the disk.
    pub paths: Vec<PathBuf>,
}

/// Reads the program with this name, or standard input for `-`. A bundled name wins over a file, so
/// that it means the same in every folder. A file wins over a module of the library, as in `use`.
pub fn find(name: &OsStr) -> Result<MainFile, Failure> {
    if let Some(source) = name.to_str().and_then(bundle::program) {
        return Ok(MainFile::new(source, None));
    }
    let is_stdin = name == "-";
    let path = if is_stdin { Path::new(STDIN_NAME) } else { Path::new(name) };
    let read = if is_stdin {
        read_source(Blocking(io::stdin()))
    } else {
        File::open(path).and_then(read_source)
    };
    let name = path_as_text(path);
    match read {
        Ok(bytes) if is_recording(&bytes) => Err(not_a_program(&name)),
        Ok(bytes) => Ok(MainFile::new(Source { name, bytes }, Some(path.to_owned()))),
        Err(error) if error.kind() == ErrorKind::NotFound => match bundle::module(&name) {
            Some(source) => Ok(MainFile::new(source, None)),
            None => Err(not_found(&name)),
        },
        Err(error) => Err(Failure::usage(format_args!("cannot read '{name}': {error}"))),
    }
}

impl MainFile {
    fn new(source: Source, path: Option<PathBuf>) -> Self {
        Self { source, path, build: Program::build, c_flags: CFlags::default() }
    }

    /// The path by which it was named, unless it is bundled.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The main file of the program that uses this file, if one is in its folder or above.
    pub fn whole_program(&self) -> Result<Option<Self>, Failure> {
        let Some(main) = self.path().and_then(main_file_of) else { return Ok(None) };
        let from_here = env::current_dir().ok().and_then(|folder| main.strip_prefix(folder).ok());
        find(from_here.unwrap_or(&main).as_os_str()).map(Some)
    }

    pub fn is_c(&self) -> bool {
        is_c(&self.source.name)
    }

    /// The same file, to be compiled with these flags. Only C takes any.
    pub fn with_c_flags(self, flags: &CFlags) -> Result<Self, Failure> {
        if *flags != CFlags::default() {
            self.require_c("`--with`, `-D` and `-I` are")?;
        }
        Ok(Self { c_flags: flags.clone(), ..self })
    }

    /// The same file, to be compiled for its tests.
    pub fn with_tests(self) -> Result<Self, Failure> {
        if self.is_c() {
            let name = &self.source.name;
            return Err(Failure::usage(format_args!("'{name}' is C, and only MASS has tests")));
        }
        Ok(Self { build: Program::build_with_tests, ..self })
    }

    /// The same file, to be compiled only for its errors and warnings.
    pub fn for_checking(self) -> Self {
        Self { build: Program::build_to_check, ..self }
    }

    /// Compiles the program, refusing a MASS of more than `max_memory` cells.
    pub fn compile(&self, max_memory: u64) -> Result<Program, Failure> {
        self.compile_from(&mut self.disk(), max_memory)
    }

    /// Compiles the program, and also says what it was made from.
    pub fn compile_with_inputs(&self, max_memory: u64) -> Result<(Program, Inputs), Failure> {
        let mut disk = self.disk();
        let program = self.compile_from(&mut disk, max_memory)?;
        let sources = program.recorded_sources();
        Ok((program, Inputs { sources, paths: disk.into_paths() }))
    }

    /// The text of a C program, as the preprocessor leaves it.
    pub fn preprocessed_text(&self) -> Result<String, Failure> {
        self.require_c("`--preprocessed` is")?;
        c_program::preprocessed_text(&self.source, &self.c_flags, || self.disk())
    }

    fn compile_from(&self, disk: &mut Disk, max_memory: u64) -> Result<Program, Failure> {
        if self.is_c() {
            return c_program::build(&self.source, &self.c_flags, disk, max_memory);
        }
        Ok((self.build)(self.source.clone(), disk, max_memory)?)
    }

    fn require_c(&self, subject: &str) -> Result<(), Failure> {
        if self.is_c() {
            return Ok(());
        }
        let name = &self.source.name;
        Err(Failure::usage(format_args!("{subject} for C, and '{name}' does not end in `.c`")))
    }

    fn disk(&self) -> Disk {
        let mut disk = Disk::default();
        if let Some(path) = &self.path {
            disk.add_main_file(path);
        }
        disk
    }
}

/// Whether `bytes` start as a recording does, of this version or a later one.
fn is_recording(bytes: &[u8]) -> bool {
    let is_not_one = |why| {
        matches!(
            why,
            Unreadable::Empty
                | Unreadable::Foreign
                | Unreadable::CutShort
                | Unreadable::Damaged { .. }
        )
    };
    !check_signature(bytes).is_err_and(is_not_one)
}

fn not_a_program(name: &str) -> Failure {
    Failure::usage(format_args!("'{name}' is a recording, not a program")).with_hint(
        "`mass replay` repeats it, and `debug`, `trace` and `profile` take it after `--replay`",
    )
}

fn not_found(name: &str) -> Failure {
    let failure = Failure::usage(format_args!("no file or bundled program is named '{name}'"));
    match guess_program(name) {
        Some(meant) => failure.with_hint(format_args!("did you mean '{meant}'?")),
        None => failure.with_hint("`mass list` shows the bundled programs"),
    }
}

/// The file with this name and `.mass` or `.c`, or else the bundled program with the most similar name.
fn guess_program(name: &str) -> Option<String> {
    let mut with_extension = [format!("{name}.mass"), format!("{name}.c")].into_iter();
    if let Some(file) = with_extension.find(|path| Path::new(path).is_file()) {
        return Some(file);
    }
    let similarity = |known: &str| strsim::jaro(name, known);
    let names = bundle::programs().map(|(known, _)| known);
    let closest = names.max_by(|one, other| similarity(one).total_cmp(&similarity(other)))?;
    (similarity(closest) > MIN_SIMILARITY).then(|| closest.to_owned())
}
