//! `unsafe` code is confined to a few files, and each of them opens with why it is sound.
//!
//! `Cargo.toml` denies `unsafe` code, so a file can have some only by lifting that lint.

use std::fs;
use std::path::{Path, PathBuf};

const UNSAFE_FILES: [&str; 3] = [
    "src/fast/native/code.rs",
    "src/fast/vm/interpreter/unchecked.rs",
    "src/terminal/host/system/unix/disposition.rs",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// The Rust files in and below `folder`. All paths are relative to the package.
fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if root().join(&path).is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

#[test]
fn only_the_listed_files_may_have_unsafe_code() {
    assert!(read("Cargo.toml").contains(r#"unsafe_code = "deny""#));
    let mut files = rust_files(Path::new("src"));
    files.retain(|file| read(file).contains("unsafe_code"));
    files.sort();
    assert_eq!(files, UNSAFE_FILES.map(PathBuf::from));
}

#[test]
fn each_of_them_opens_with_why_it_is_sound() {
    for file in UNSAFE_FILES {
        let text = read(file);
        let mut opening = text.lines().take_while(|line| line.starts_with("//!"));
        let is_heading = |line| matches!(line, "//! # Why it is sound" | "//! # Safety");
        assert!(opening.any(is_heading), "{file}");
    }
}
