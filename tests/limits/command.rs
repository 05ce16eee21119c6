//! The limits as the `mass` command meets them.

use std::fs::File;
use std::process::Stdio;

use crate::capped;
use crate::common::{Folder, MASS, Run};

/// Runs `mass` in 2 GiB, with zeros without end as its input.
fn mass(arguments: &[&str]) -> Run {
    let zeros = Stdio::from(File::open("/dev/zero").unwrap());
    capped(MASS).args(arguments).stdin(zeros).output().unwrap().into()
}

fn run(source: &str, flags: &[&str]) -> Run {
    let folder = Folder::new();
    mass(&[&["run", &folder.file("limit.mass", source)], flags].concat())
}

#[track_caller]
fn says(run: Run, status: i32, cause: &str) {
    crate::is_a_clear_report(&run.failure(status), cause);
}

#[test]
fn an_endless_source() {
    says(mass(&["run", "-"]), 2, "over the limit of 16 MiB");
    says(mass(&["check", "/dev/zero"]), 2, "over the limit of 16 MiB");
    says(run("use \"/dev/zero\";", &[]), 2, "it is not a regular file");
}

#[test]
fn files_that_use_each_other() {
    let folder = Folder::new();
    folder.file("parts/other.mass", "use \"../parts/../main.mass\"; def letter = 'x';");
    let main = folder.file("main.mass", "use \"parts/other.mass\"; do 1 { put(letter); }");
    assert_eq!(mass(&["run", &main]).success(), "x");
}

#[test]
fn deep_brackets() {
    says(run(&format!("main {{ {}", "(".repeat(100_000)), &[]), 2, "limit of 10000");
}

#[test]
fn the_memory_limit_moves() {
    let source = "memory 1 << 20; do 1 { put('x'); }";
    assert_eq!(run(source, &["--max-memory", "1048576"]).success(), "x");
    says(run(source, &["--max-memory", "1048575"]), 2, "over the memory limit of 1048575");
}

#[test]
fn a_failed_allocation_is_an_error() {
    let refused = run("memory 1 << 30; do 1 {}", &["--max-memory", "2000000000"]);
    assert!(refused.status != 0 && refused.stderr.contains("out of memory"), "{refused:?}");
}

#[test]
fn endless_recursion_loses_no_output() {
    let ended =
        run("do 1 { put('x'); f(2); } do 2 { f(2); put('y'); }", &["--max-depth", "100000"]);
    assert_eq!(ended.stdout, "x");
    says(ended, 3, "over the limit of 100000");
}
