//! `mass fmt` on files, folders and standard input.

use std::fs;

use pretty_assertions::assert_eq;

use crate::common::{Folder, mass, mass_with_input};

const UNTIDY: &str = "# One.\ndo 1{put( 'a' );}\n";
const TIDY: &str = "# One.\ndo 1 { put('a'); }\n";

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_is_rewritten_whatever_its_name() {
    let folder = Folder::new();
    let script = folder.file("script", UNTIDY);
    assert_eq!(mass(&["fmt", &script]).success(), "");
    assert_eq!(read(&script), TIDY);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_folder_is_searched_for_sources_that_are_not_hidden() {
    let folder = Folder::new();
    let found = ["a.mass", "deep/er/b.mass", "c.mass/d.mass"].map(|name| folder.file(name, UNTIDY));
    let left = ["notes.txt", ".git/e.mass", ".f.mass"].map(|name| folder.file(name, UNTIDY));
    mass(&["fmt", folder.path().to_str().unwrap()]).success();
    assert_eq!(found.map(|path| read(&path)), [TIDY; 3]);
    assert_eq!(left.map(|path| read(&path)), [UNTIDY; 3]);
}

#[test]
fn a_file_that_is_formatted_is_not_written() {
    let folder = Folder::new();
    let path = folder.file("a.mass", TIDY);
    let long_ago = std::time::UNIX_EPOCH;
    fs::File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    mass(&["fmt", &path]).success();
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn check_shows_a_diff_and_changes_nothing() {
    let folder = Folder::new();
    let tidy = folder.file("tidy.mass", TIDY);
    let untidy = folder.file("untidy.mass", UNTIDY);
    assert_eq!(mass(&["fmt", "--check", &tidy]).success(), "");
    let run = mass(&["fmt", "--check", &untidy, &tidy]);
    let hunk = "@@ -1,2 +1,2 @@\n # One.\n-do 1{put( 'a' );}\n+do 1 { put('a'); }\n";
    assert_eq!(run.stdout, format!("--- {untidy}\n+++ {untidy}\n{hunk}"));
    assert_eq!(run.status, 1);
    assert_eq!(read(&untidy), UNTIDY);
}

#[test]
fn standard_input_is_filtered() {
    assert_eq!(mass_with_input(&["fmt", "-"], UNTIDY).success(), TIDY);
    assert_eq!(mass_with_input(&["fmt", "-"], TIDY).success(), TIDY);
    assert_eq!(mass_with_input(&["fmt", "--check", "-"], TIDY).success(), "");
    assert_eq!(mass_with_input(&["fmt", "--check", "-"], UNTIDY).status, 1);
    let run = mass_with_input(&["fmt", "-"], "do 1 { 1 + }");
    assert_eq!(run.stdout, "");
    assert!(run.failure(2).contains("<stdin>:1:12"));
}

#[test]
fn a_file_with_a_syntax_error_is_left_and_stops_no_other() {
    let folder = Folder::new();
    let broken = folder.file("a.mass", "def x=1;\ndo 1{put(;}");
    let other = folder.file("b.mass", UNTIDY);
    let message = mass(&["fmt", &broken, "missing.mass", &other]).failure(2);
    assert!(message.contains("expected an expression, found `;`"), "{message}");
    assert!(message.contains("a.mass:2:10"), "{message}");
    assert!(message.contains("cannot read 'missing.mass'"), "{message}");
    assert_eq!(read(&broken), "def x=1;\ndo 1{put(;}");
    assert_eq!(read(&other), TIDY);
}

#[test]
fn a_read_only_file_is_left() {
    let folder = Folder::new();
    let path = folder.file("a.mass", UNTIDY);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(mass(&["fmt", &path]).failure(1).contains("it is read-only"));
    assert_eq!(read(&path), UNTIDY);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::{Folder, TIDY, UNTIDY, fs, mass, read};
    use crate::common::MASS;

    #[test]
    fn a_link_and_the_permissions_are_kept() {
        let folder = Folder::new();
        let target = folder.file("real/a.mass", UNTIDY);
        fs::set_permissions(&target, fs::Permissions::from_mode(0o751)).unwrap();
        let link = folder.path().join("link.mass");
        symlink("real/a.mass", &link).unwrap();
        mass(&["fmt", link.to_str().unwrap()]).success();
        assert!(link.is_symlink());
        assert_eq!(read(&target), TIDY);
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o7777, 0o751);
    }

    #[test]
    fn the_links_in_a_folder_are_not_followed() {
        let folder = Folder::new();
        let outside = folder.file("outside.mass", UNTIDY);
        let inside = folder.path().join("inside");
        fs::create_dir(&inside).unwrap();
        symlink(&outside, inside.join("link.mass")).unwrap();
        symlink("..", inside.join("up")).unwrap();
        mass(&["fmt", inside.to_str().unwrap()]).success();
        assert_eq!(read(&outside), UNTIDY);
    }

    #[test]
    fn a_write_that_fails_halfway_loses_nothing() {
        let folder = Folder::new();
        let source = "def x=1;\n".repeat(1000);
        let path = folder.file("a.mass", &source);
        // Past this limit on the size of a file, a write fails as it does on a full disk.
        let script = r#"trap '' XFSZ; ulimit -f 2; exec "$0" fmt "$1""#;
        let output = Command::new("sh").args(["-c", script, MASS, &path]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("which is unchanged"));
        assert_eq!(read(&path), source);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
