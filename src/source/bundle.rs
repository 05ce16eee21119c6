//! The files of `programs/`, built in. Those at its top are programs; folders hold their parts.

use super::loader::Source;

/// The path under `programs/` and the text of each file, as `build.rs` found them.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));
const PRELUDE: &str = "prelude.mass";

/// This starts the name of a bundled file, so that it is never taken for one on disk.
const PREFIX: &str = "bundled:";

/// The name and text of each bundled program, in the order of their names.
#[cfg(feature = "editor")]
pub fn programs() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut programs = Vec::new();
    for &(path, text) in FILES {
        if let Some(name) = path.strip_suffix(".mass")
            && !path.contains('/')
            && path != PRELUDE
        {
            programs.push((name, text));
        }
    }
    programs.sort_unstable();
    programs.into_iter()
}

/// The name and text of every bundled file.
#[cfg(feature = "editor")]
pub fn files() -> impl Iterator<Item = (String, &'static str)> {
    FILES.iter().map(|&(path, text)| (format!("{PREFIX}{path}"), text))
}

/// The bundled program called `name`.
#[cfg(feature = "editor")]
pub fn program(name: &str) -> Option<Source> {
    let is_program = programs().any(|(known, _)| known == name);
    if is_program { file(&format!("{name}.mass")) } else { None }
}

/// Whether the file called `name` is a bundled program that has a folder of parts.
#[cfg(feature = "cli")]
pub fn has_parts(name: &str) -> bool {
    let Some(program) = path_of(name).and_then(|path| path.strip_suffix(".mass")) else {
        return false;
    };
    FILES.iter().any(|(path, _)| path.split_once('/').is_some_and(|(folder, _)| folder == program))
}

/// The path and text of each module of the library, in the order of their paths.
#[cfg(feature = "cli")]
pub fn modules() -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_module = |path: &str| path.strip_prefix("lib/").is_some_and(|rest| !rest.contains('/'));
    FILES.iter().copied().filter(move |(path, _)| is_module(path))
}

/// The module of the library at `path`, which may be given without `.mass`.
#[cfg(feature = "cli")]
pub fn module(path: &str) -> Option<Source> {
    let is_meant = |known: &str| known == path || known.strip_suffix(".mass") == Some(path);
    modules().find(|(known, _)| is_meant(known)).and_then(|(known, _)| file(known))
}

/// The path under `programs/` of the file called `name`, if that is a bundled file.
pub fn path_of(name: &str) -> Option<&str> {
    name.strip_prefix(PREFIX)
}

/// The file at `path` under `programs/`.
pub fn file(path: &str) -> Option<Source> {
    let (_, text) = FILES.iter().find(|&&(known, _)| known == path)?;
    Some(Source { name: format!("{PREFIX}{path}"), bytes: text.as_bytes().into() })
}

/// Whether the file called `name` is one of the bundled library's.
pub fn is_library(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|path| path.starts_with("lib/"))
}

/// The path by which a program uses the library's module `name`, if there is one.
pub fn library_path(name: &str) -> Option<String> {
    let stem = base_name(name).trim_end_matches(".mass");
    let path = format!("lib/{stem}.mass");
    FILES.iter().any(|&(known, _)| known == path).then_some(path)
}

/// The file that every program sees.
pub fn prelude() -> Source {
    file(PRELUDE).expect("the prelude is built in")
}

/// The bundled file that `use "path"` means in the file called `from`.
///
/// In a bundled file, the path is relative to that file. Elsewhere it is relative to the top of the
/// bundle. If that finds nothing, `from` may be someone's copy of a bundled file with the same
/// name, so it gets what the original would have got. A path that climbs to `lib/`, as those in the
/// parts of a copied program do, means the library in a file of any name.
pub fn resolve(from: &str, path: &str) -> Option<Source> {
    if let Some(from) = path_of(from) {
        return file_beside(from, path);
    }
    if let Some(found) = file_beside(PRELUDE, path) {
        return Some(found);
    }
    let mut originals = FILES.iter().filter(|(known, _)| base_name(known) == base_name(from));
    originals
        .find_map(|(original, _)| file_beside(original, path))
        .or_else(|| file(path.trim_start_matches("../")).filter(|found| is_library(&found.name)))
}

/// The file at `path`, taken relative to the folder of the bundled file `neighbour`.
fn file_beside(neighbour: &str, path: &str) -> Option<Source> {
    let mut parts: Vec<&str> = neighbour.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => {
                // Nothing lies above the top of the bundle.
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    file(&parts.join("/"))
}

/// The last part of a path, on Unix or on Windows.
fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
