//! The library as a whole: its headers agree with each other, and it has what they declare.

use std::fs;
use std::path::Path;

use crate::support::{Project, run};

/// These headers declare functions only so that the error comes where one is used.
const WITHOUT_FUNCTIONS: [&str; 3] = ["setjmp.h", "sys/mman.h", "sys/wait.h"];

/// The name and text of each header that programs may include.
fn headers() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/c/library/include");
    let mut headers = Vec::new();
    for folder in ["", "sys/"] {
        for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                let name = format!("{folder}{}", entry.file_name().display());
                headers.push((name, fs::read_to_string(entry.path()).unwrap()));
            }
        }
    }
    headers
}

/// The functions that `header` declares, but for those with floating point.
fn functions(header: &str) -> impl Iterator<Item = &str> {
    let declares =
        |line: &&str| !["#", "//", "typedef", "double"].iter().any(|it| line.starts_with(it));
    let before_brackets = header.lines().filter(declares).flat_map(|line| line.rsplit('(').skip(1));
    let names = before_brackets.filter_map(|text| text.rsplit([' ', '*', ')']).next());
    names.filter(|name| !name.is_empty())
}

#[test]
fn every_function_that_a_header_declares_is_there() {
    let mut includes = String::new();
    let mut names = Vec::new();
    let headers = headers();
    for (name, text) in &headers {
        includes += &format!("#include <{name}>\n");
        if !WITHOUT_FUNCTIONS.contains(&name.as_str()) {
            names.extend(functions(text));
        }
    }
    assert!(["printf", "signal", "qsort"].iter().all(|name| names.contains(name)));
    let main = r#"int main(void) { printf("%zu", sizeof all / sizeof *all); return !all[0]; }"#;
    let source = format!("{includes}void *all[] = {{{}}};\n{main}", names.join(", "));
    assert_eq!(run(&source).success(), names.len().to_string());
}

#[test]
fn complaints_start_with_the_name_of_the_program() {
    let project = Project::new(
        r#"#include <err.h>
        #include <errno.h>
        main(int argc, char **argv) {
            getopt(argc, argv, "a");
            warnx("%d", 1);
            errno = ENOENT;
            err(4, "%s", "two");
        }"#,
    );
    assert_eq!(
        project.mass(&["run", "main.c", "-x"]).failure(4),
        "main.c: invalid option -- 'x'\nmain.c: 1\nmain.c: two: No such file or directory\n"
    );
}
