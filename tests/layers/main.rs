//! The shape of `src/`: the order of its folders, no circles inside one, and a tiny `tiny/`.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use imports::{Module, dependencies};

/// Stands for the files directly under `src/`.
const API: &str = "the public API";

/// Each part of `src/`, with the parts that it may import from.
const LAYERS: [(&str, &[&str]); 12] = [
    ("source", &[]),
    ("kernel", &["source"]),
    ("host", &["source", "kernel"]),
    ("tiny", &["kernel", "host"]),
    ("notation", &["source", "kernel"]),
    ("c", &["source", "kernel"]),
    ("fast", &["source", "kernel", "host", "tiny"]),
    (API, &["source", "kernel", "host", "tiny", "notation", "c", "fast"]),
    ("debug", &["source", "kernel", "host", "tiny", "notation", "c", "fast", API]),
    ("editor", &["source", "kernel", "notation", API]),
    ("terminal", &["source", "kernel", "host", API, "debug"]),
    (
        "cli",
        &["source", "kernel", "host", "notation", "c", "fast", API, "debug", "editor", "terminal"],
    ),
];

/// These stand on top of all the rest, and nothing imports from them.
const ENTRY_POINTS: [&str; 2] = ["main", "fuzzing"];

#[test]
fn a_folder_imports_only_from_those_below_it() {
    assert_eq!(forbidden_imports(&sources()), Vec::<String>::new());
}

#[test]
fn the_files_of_a_folder_import_each_other_without_circles() {
    assert_eq!(circles(&sources()), Vec::<String>::new());
}

#[test]
fn the_tiny_machine_is_tiny() {
    let sources = sources();
    let tiny = sources.iter().filter(|(module, _)| module.first().is_some_and(|it| it == "tiny"));
    let text: String = tiny.map(|(_, text)| text.as_str()).collect();
    assert!((100..=500).contains(&text.lines().count()), "{} lines", text.lines().count());
    assert!(!text.contains("unsafe"));
}

#[test]
fn a_wrong_import_is_found_however_it_is_written() {
    let ways = [
        "use crate::fast::{vm::Core};",
        "use crate::Core;",
        "fn f() { super::super::fast::vm::run(); }",
        "use crate::fast::vm::*;",
    ];
    for way in ways {
        let sources = made_up(&[
            ("", "pub use fast::vm::Core;"),
            ("fast", ""),
            ("fast/vm", "pub struct Core;"),
            ("tiny", ""),
            ("tiny/machine", way),
        ]);
        assert_eq!(forbidden_imports(&sources), ["tiny/machine imports from fast/vm"], "{way}");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_and_a_subfolder() {
    let sources = made_up(&[
        ("", ""),
        ("fast", "pub use one::One;"),
        ("fast/one", "use super::two::inner::Two; pub struct One;"),
        ("fast/two", ""),
        ("fast/two/inner", "use crate::fast::One; pub struct Two;"),
    ]);
    assert_eq!(circles(&sources), ["fast/one -> fast/two -> fast/one"]);
}

fn made_up(files: &[(&str, &str)]) -> BTreeMap<Module, String> {
    let module = |name: &str| name.split_terminator('/').map(String::from).collect();
    files.iter().map(|(name, text)| (module(name), text.to_string())).collect()
}

fn sources() -> BTreeMap<Module, String> {
    fn read(folder: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut module = module.clone();
            if !matches!(name, "mod" | "lib") {
                module.push(name.into());
            }
            if path.is_dir() {
                read(&path, &module, sources);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                sources.insert(module, fs::read_to_string(path).unwrap());
            }
        }
    }
    let mut sources = BTreeMap::new();
    read(Path::new("src"), &Module::new(), &mut sources);
    sources
}

fn forbidden_imports(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let layer = |module: &Module| {
        let is_folder = sources.keys().any(|other| other.len() > 1 && other[0] == module[0]);
        let name = if is_folder { &module[0] } else { API };
        *LAYERS.iter().find(|layer| layer.0 == name).unwrap_or_else(|| panic!("{name} is no layer"))
    };
    let is_in_a_layer =
        |module: &Module| module.first().is_some_and(|it| !ENTRY_POINTS.contains(&&**it));
    let mut forbidden = Vec::new();
    for (module, used) in dependencies(sources).iter().filter(|(module, _)| is_in_a_layer(module)) {
        let (own, allowed) = layer(module);
        for used in used {
            if !is_in_a_layer(used) || layer(used).0 != own && !allowed.contains(&layer(used).0) {
                forbidden.push(format!("{} imports from {}", module.join("/"), used.join("/")));
            }
        }
    }
    forbidden
}

/// Inside a folder, each subfolder counts as one, and so does the folder's own `mod.rs`.
fn circles(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let mut edges: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (module, used) in dependencies(sources) {
        for used in used {
            let shared = module.iter().zip(&used).take_while(|(one, other)| one == other).count();
            let entry = |module: &Module| match module.get(..=shared) {
                Some(entry) => entry.join("/"),
                None => format!("{}/mod.rs", module.join("/")),
            };
            edges.entry(entry(&module)).or_default().insert(entry(&used));
        }
    }
    let mut circles = Vec::new();
    let mut finished = BTreeSet::new();
    for entry in edges.keys() {
        search(entry, &edges, &mut Vec::new(), &mut finished, &mut circles);
    }
    circles
}

fn search<'a>(
    entry: &'a str,
    edges: &'a BTreeMap<String, BTreeSet<String>>,
    path: &mut Vec<&'a str>,
    finished: &mut BTreeSet<&'a str>,
    circles: &mut Vec<String>,
) {
    if let Some(start) = path.iter().position(|earlier| *earlier == entry) {
        circles.push(format!("{} -> {entry}", path[start..].join(" -> ")));
    } else if !finished.contains(entry) {
        path.push(entry);
        for next in edges.get(entry).into_iter().flatten() {
            search(next, edges, path, finished, circles);
        }
        path.pop();
        finished.insert(entry);
    }
}
