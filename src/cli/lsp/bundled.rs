//! Read-only copies of the bundled files, so that an editor can open a definition in one.
//!
//! The copy of `lib/text.mass` is `mass/bundled/CHECKSUM/lib/text.mass` in the user's cache folder.
//! The checksum is that of its text, so that several releases can share the folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

use crate::cli::main_file::canonical;
use crate::source::{Source, bundle};

/// Writes the copy of the bundled file at `path`, unless it is there, and says where it is.
pub fn copy_of(path: &str) -> io::Result<PathBuf> {
    let source = bundle::file(path).ok_or(io::ErrorKind::NotFound)?;
    let folder = cache_folder().ok_or_else(|| io::Error::other("there is no cache folder"))?;
    let copy = folder.join(checksum(&source)).join(path);
    if fs::read(&copy).is_ok_and(|bytes| bytes == source.bytes) {
        return Ok(copy);
    }
    fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
    // Another server may be writing the same copy, and an editor must never see half of one.
    let unfinished = copy.with_extension(format!("{}.tmp", process::id()));
    fs::write(&unfinished, &source.bytes)?;
    let mut permissions = fs::metadata(&unfinished)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&unfinished, permissions)?;
    fs::rename(&unfinished, &copy)?;
    Ok(copy)
}

/// The bundled file of which the file at the canonical path `copy` is the copy, if it is one.
pub fn original_of(copy: &Path) -> Option<Source> {
    let inside = copy.strip_prefix(canonical(&cache_folder()?)).ok()?;
    let parts: Vec<&str> = inside.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    let (folder, path) = parts.split_first()?;
    bundle::file(&path.join("/")).filter(|source| checksum(source) == *folder)
}

fn checksum(source: &Source) -> String {
    format!("{:08x}", crc32fast::hash(&source.bytes))
}

fn cache_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Caches")),
        _ => Some(env::home_dir()?.join(".cache")),
    };
    Some(variable("XDG_CACHE_HOME").or_else(usual)?.join("mass").join("bundled"))
}
