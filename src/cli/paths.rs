//! Finds the files that the paths on the command line stand for.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::disk::path_as_text;
use super::report::Failure;
use crate::source::{bundle, has_program_extension};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The files that are named, whatever they are called, and the `.mass` files in the folders.
pub fn files(paths: &[PathBuf]) -> impl Iterator<Item = Result<PathBuf, Failure>> {
    paths.iter().flat_map(|path| match fs::metadata(path) {
        _ if is_stdin(path) => vec![Ok(path.clone())],
        Ok(metadata) if metadata.is_dir() => in_folder(path),
        Ok(metadata) if metadata.is_file() => vec![Ok(path.clone())],
        Ok(_) => vec![Err(unreadable(path, &io::Error::other("it is not a regular file")))],
        Err(error) if path.to_str().and_then(bundle::program).is_some() => {
            let hint = "a bundled program is no file: `mass source` makes a copy of it";
            vec![Err(unreadable(path, &error).with_hint(hint))]
        }
        Err(error) => vec![Err(unreadable(path, &error))],
    })
}

/// The `.mass` files in and below `folder`, by name. What is hidden is left out. So are links,
/// which could lead out of the folder.
pub fn in_folder(folder: &Path) -> Vec<Result<PathBuf, Failure>> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_source = |entry: &DirEntry| {
        entry.file_type().is_file() && has_program_extension(&entry.file_name().to_string_lossy())
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => is_source(&entry).then(|| Ok(entry.into_path())),
        Err(error) => Some(Err(unreadable(error.path().unwrap_or(folder), error.io_error()?))),
    });
    found.collect()
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::usage(format_args!("cannot read '{}': {error}", path_as_text(path)))
}
