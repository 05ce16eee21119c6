//! What every file of `programs/lib/` has: tests that pass, no warnings, and a place in the manual.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::mass;
use crate::script::run_source;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each module's bundled name, with its path.
fn modules() -> Vec<(String, PathBuf)> {
    let paths =
        fs::read_dir(root().join("programs/lib")).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.is_file());
    files.map(|path| (format!("lib/{}", path.file_name().unwrap().display()), path)).collect()
}

#[test]
fn each_module_has_tests_and_passes_them() {
    for (name, path) in modules() {
        let source = fs::read_to_string(&path).unwrap();
        let titles: Vec<_> =
            source.lines().filter_map(|line| line.strip_prefix("test \"")).collect();
        assert!(!titles.is_empty(), "{name} has no tests");
        let report = mass(&["test", path.to_str().unwrap()]).success();
        for title in titles {
            let (title, _) = title.split_once('"').unwrap();
            assert!(report.contains(title), "{name}: \"{title}\" did not run:\n{report}");
        }
    }
}

#[test]
fn a_module_that_is_not_called_takes_no_cells() {
    let uses: String = modules()
        .iter()
        .enumerate()
        .map(|(i, (name, _))| format!("use \"{name}\" as m{i};\n"))
        .collect();
    let program = "cell last; do 1 { print(\"%d\", &last); }";
    assert_eq!(
        run_source(&format!("{uses}{program}"), "").success(),
        run_source(program, "").success()
    );
}

#[test]
fn each_module_is_listed_and_in_the_manual() {
    let list = mass(&["list"]).success();
    let index = fs::read_to_string(root().join("docs/library.md")).unwrap();
    for (name, _) in modules() {
        assert!(list.contains(&name), "{name} is not in `mass list`");
        assert!(index.contains(&name), "{name} is not in docs/library.md");
    }
}
