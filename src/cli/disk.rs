//! The loader that gives `use` and `#include` the files on the disk.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use crate::source::{Loader, MAX_SOURCE_BYTES, Source, has_c_extension, has_program_extension};

/// Loads used files. Many paths can lead to one file, which keeps the name of the first.
#[derive(Default)]
pub struct Disk {
    /// The name of each file so far, by its canonical path.
    names: HashMap<PathBuf, String>,
    /// The folder that the paths in each file are relative to, by the file's name.
    folders: HashMap<String, PathBuf>,
}

impl Disk {
    /// Makes the main file known, so that it can use files and is not read again if one uses it.
    pub fn add_main_file(&mut self, path: &Path) {
        self.add(path_as_text(path), path, canonical(path));
    }

    /// The canonical paths of the main file and of all that were loaded.
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.names.into_keys().collect()
    }

    fn add(&mut self, name: String, path: &Path, canonical: PathBuf) {
        // What a linked file uses lies beside the file, not beside the link.
        let file = if path.is_symlink() { &canonical } else { path };
        self.folders.insert(name.clone(), file.parent().unwrap_or(file).to_owned());
        self.names.insert(canonical, name);
    }

    fn load_path(&mut self, path: &Path) -> io::Result<Source> {
        let file = open_regular_file(path)?;
        let canonical = canonical(path);
        if let Some(name) = self.names.get(&canonical) {
            // The compiler adds a file once, so reading it again would only cost time.
            return Ok(Source { name: name.clone(), bytes: Vec::new() });
        }
        let path = shortened(path, &canonical);
        let name = name_of_used_file(&path, &canonical);
        self.add(name.clone(), &path, canonical);
        Ok(Source { name, bytes: read_source(file)? })
    }
}

impl Loader for Disk {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let folder = match self.folders.get(from) {
            Some(folder) => folder,
            // The path is from the command line.
            None if from.is_empty() => Path::new(""),
            // A bundled file has no folder, and uses nothing from the disk.
            None => return Ok(None),
        };
        let path: PathBuf =
            folder.join(path).components().filter(|part| *part != Component::CurDir).collect();
        match self.load_path(&path) {
            Ok(source) => Ok(Some(source)),
            Err(error) if is_missing(&error) => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }
}

/// Whether `error` says that there is no such file.
pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The path without links. Standard input, and a file that has just gone, have only the given one.
pub fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// `path` without its detours, so that `life/../lib/text.mass` is `lib/text.mass`. A detour through
/// a link may be none, so the path stays as it is unless the short one leads to the same `file`.
fn shortened(path: &Path, file: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && short.file_name().is_some() {
            short.pop();
        } else {
            short.push(part);
        }
    }
    if short == path || canonical(&short) == file { short } else { path.to_owned() }
}

/// Messages quote a used file only if its name ends in `.mass`, `.c` or `.h`. A link must not lend
/// such an ending to another file, so that file goes by its own name.
fn name_of_used_file(path: &Path, canonical: &Path) -> String {
    let given = path_as_text(path);
    let own = path_as_text(canonical);
    let is_lent = |has_ending: fn(&str) -> bool| has_ending(&given) && !has_ending(&own);
    if is_lent(has_program_extension) || is_lent(has_c_extension) { own } else { given }
}

/// Opens a file, unless it is a folder, a FIFO, a socket or a device.
///
/// Just opening a FIFO waits for a writer, and opening a device can act on it. So the kind is
/// checked first. It is checked again on what was opened, in case the file was replaced in between.
pub fn open_regular_file(path: &Path) -> io::Result<File> {
    let check_kind = |metadata: fs::Metadata| {
        if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
    };
    check_kind(fs::metadata(path)?)?;
    let file = open_without_waiting(path)?;
    check_kind(file.metadata()?)?;
    Ok(file)
}

#[cfg(unix)]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, open};

    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK | OFlags::NOCTTY;
    Ok(open(path, flags, Mode::empty())?.into())
}

#[cfg(not(unix))]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Reads one byte more than a source may have, so that an endless input is refused as too long.
pub fn read_source(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A path as text. Bytes that are not UTF-8 are spelt out, so two paths never get one name.
pub fn path_as_text(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}
