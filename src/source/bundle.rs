//! The files of `programs/`, built in. Those at its top are programs; folders hold their parts.

use super::Source;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));
const PRELUDE: &str = "prelude.mass";

/// Starts the name of a bundled file, so that it is never taken for one on disk.
const PREFIX: &str = "bundled:";

/// The name and text of each bundled program.
pub fn programs() -> impl Iterator<Item = (&'static str, &'static str)> {
    let at_top = FILES.iter().filter(|(path, _)| !path.contains('/') && *path != PRELUDE);
    let mut programs: Vec<_> =
        at_top.filter_map(|&(path, text)| Some((path.strip_suffix(".mass")?, text))).collect();
    programs.sort_unstable();
    programs.into_iter()
}

/// The bundled program called `name`.
pub fn program(name: &str) -> Option<Source> {
    programs().find(|&(known, _)| known == name).and_then(|_| file(&format!("{name}.mass")))
}

/// The file at `path` under `programs/`.
pub fn file(path: &str) -> Option<Source> {
    let (_, text) = FILES.iter().find(|&&(known, _)| known == path)?;
    Some(Source { name: format!("{PREFIX}{path}"), bytes: text.as_bytes().into() })
}

/// The file that every program sees.
pub fn prelude() -> Source {
    file(PRELUDE).expect("the prelude is built in")
}

/// The bundled file that `use "path"` means in the file called `from`. A file from outside the
/// bundle may be a copy of one inside, so it gets what the original would have got.
pub fn resolve(from: &str, path: &str) -> Option<Source> {
    if let Some(from) = from.strip_prefix(PREFIX) {
        return file(&beside(from, path)?);
    }
    let base_name = |path: &'_ str| path.rsplit(['/', '\\']).next().map(str::to_owned);
    let mut originals = FILES.iter().filter(|(known, _)| base_name(known) == base_name(from));
    file(&beside("", path).unwrap_or_default())
        .or_else(|| originals.find_map(|(original, _)| file(&beside(original, path)?)))
}

/// `path`, taken relative to the folder of `from`.
fn beside(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
