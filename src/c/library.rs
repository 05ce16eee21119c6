//! The C library, built in: its headers, its source files, and which file defines what.
//!
//! The library is linked as an archive is: a file is compiled only once something names what it
//! defines. The index that this needs comes from the layout of the files, so that none has to be
//! parsed for it. A definition starts at the left margin, and has its name on its first line.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The path under `library/` and the text of each file, as `build.rs` found them.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/c_library.rs"));

/// The text of a header, such as `sys/types.h`, or of a source file, such as `src/printf.c`.
pub fn file(name: &str) -> Option<&'static str> {
    let is_named = |path: &str| path.strip_prefix("include/").unwrap_or(path) == name;
    FILES.iter().find(|(path, _)| is_named(path)).map(|&(_, text)| text)
}

/// The name of the source file that defines the external function or object `symbol`.
pub fn file_defining(symbol: &str) -> Option<&'static str> {
    static INDEX: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| definitions().collect());
    INDEX.get(symbol).copied()
}

/// Each external function and object, with the name of its file.
fn definitions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sources = FILES.iter().filter(|(path, _)| path.starts_with("src/"));
    sources.flat_map(|&(path, text)| {
        text.lines().filter_map(symbol_defined_by).map(move |symbol| (symbol, path))
    })
}

/// The external function or object whose definition starts on `line`.
fn symbol_defined_by(line: &str) -> Option<&str> {
    let is_at_margin = line.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
    let defines_no_external =
        ["static ", "extern ", "typedef "].iter().any(|word| line.starts_with(word));
    if !is_at_margin || defines_no_external {
        return None;
    }
    let (declarator, rest) = line.split_at(line.find(['(', '[', '=', ';', '{'])?);
    let defines_type = rest.starts_with('{');
    let is_prototype = rest.starts_with('(') && rest.ends_with(';');
    if defines_type || is_prototype {
        return None;
    }
    declarator.trim_end().rsplit([' ', '*']).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_external_definitions_are_indexed() {
        assert_eq!(symbol_defined_by("char *strcpy(char *to, const char *from) {"), Some("strcpy"));
        assert_eq!(symbol_defined_by("int optind = 1;"), Some("optind"));
        assert_eq!(symbol_defined_by("FILE __streams[FOPEN_MAX] = {"), Some("__streams"));
        for line in ["int main();", "static int count;", "struct block {", "    int local;"] {
            assert_eq!(symbol_defined_by(line), None, "{line}");
        }
    }

    #[test]
    fn no_symbol_is_defined_twice() {
        for (symbol, path) in definitions() {
            assert_eq!(file_defining(symbol), Some(path), "{symbol}");
        }
    }

    #[test]
    fn files_are_found_by_the_names_that_c_uses() {
        assert!(file("sys/types.h").is_some());
        assert!(file("include/stdio.h").is_none());
        assert!(file_defining("printf").and_then(file).is_some());
    }
}
