//! Finds the program that a command line names, and the files that it uses.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use super::report::Failure;
use crate::Program;
use crate::host::recording::Sources;
use crate::source::{Loader, MAX_SOURCE_BYTES, Source, bundle};

const STDIN_NAME: &str = "<stdin>";

/// A program's main file, and where it came from.
pub struct Origin {
    pub source: Source,
    /// A bundled program has none, and uses nothing from the disk.
    path: Option<PathBuf>,
}

/// A bundled name wins over a file, so that it means the same in every folder.
pub fn find(name: &OsStr) -> Result<Origin, Failure> {
    if let Some(source) = name.to_str().and_then(bundle::program) {
        return Ok(Origin { source, path: None });
    }
    let (path, bytes) = match name.to_str() {
        Some("-") => (Path::new(STDIN_NAME), read(io::stdin())),
        _ => (Path::new(name), File::open(name).and_then(read)),
    };
    let name = display(path);
    match bytes {
        Ok(bytes) => Ok(Origin { source: Source { name, bytes }, path: Some(path.to_owned()) }),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(not_found(&name)),
        Err(error) => Err(Failure::usage(format_args!("cannot read '{name}': {error}"))),
    }
}

impl Origin {
    pub fn compile(&self, max_memory: u64) -> Result<Program, Failure> {
        Ok(self.compile_noting(max_memory)?.0)
    }

    /// Also says what the program was made from.
    pub fn compile_noting(&self, max_memory: u64) -> Result<(Program, Inputs), Failure> {
        let mut disk = Disk::default();
        if let Some(path) = &self.path {
            disk.add(path);
        }
        let program = Program::build(self.source.clone(), &mut disk, max_memory)?;
        let sources = Sources::of(&program.image.sources);
        Ok((program, Inputs { sources, paths: disk.name_by_identity.into_keys().collect() }))
    }
}

/// The files that a program was made from.
pub struct Inputs {
    pub sources: Sources,
    /// Of those that are on the disk.
    pub paths: Vec<PathBuf>,
}

fn not_found(name: &str) -> Failure {
    let failure = Failure::usage(format_args!("no file or bundled program is named '{name}'"));
    let with_extension = format!("{name}.mass");
    let similar = bundle::programs()
        .map(|(known, _)| (strsim::jaro(name, known), known))
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|x, y| x.0.total_cmp(&y.0))
        .map(|(_, known)| known);
    match Path::new(&with_extension).is_file().then_some(&*with_extension).or(similar) {
        Some(meant) => failure.with_hint(format_args!("did you mean '{meant}'?")),
        None => failure.with_hint("`mass list` shows the bundled programs"),
    }
}

/// Reads one byte more than a source may have, so that an endless input is refused as too long.
fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A path as text. Bytes that are not UTF-8 are spelt out, so two paths never get one name.
fn display(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// Loads used files. Each has the name by which it was first reached.
#[derive(Default)]
struct Disk {
    name_by_identity: HashMap<PathBuf, String>,
    folder_by_name: HashMap<String, PathBuf>,
}

impl Disk {
    /// Returns the file's name, and whether the file is new.
    fn add(&mut self, path: &Path) -> (String, bool) {
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(name) = self.name_by_identity.get(&identity) {
            return (name.clone(), false);
        }
        // What a linked file uses lies beside the file, not beside the link.
        let place = if path.is_symlink() { &identity } else { path };
        let name = display(path);
        self.folder_by_name.insert(name.clone(), place.parent().unwrap_or(place).to_owned());
        self.name_by_identity.insert(identity, name.clone());
        (name, true)
    }
}

impl Loader for Disk {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let Some(folder) = self.folder_by_name.get(from) else { return Ok(None) };
        let path: PathBuf =
            folder.join(path).components().filter(|part| *part != Component::CurDir).collect();
        let file = match File::open(&path) {
            Ok(file) => file,
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => return Ok(None),
                _ => return Err(error.to_string()),
            },
        };
        let (name, is_new) = self.add(&path);
        // A file is added once, so reading it again would only cost time.
        let bytes =
            if is_new { read(file).map_err(|error| error.to_string())? } else { Vec::new() };
        Ok(Some(Source { name, bytes }))
    }
}
