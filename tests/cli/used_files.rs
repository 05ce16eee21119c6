//! What `use` may read, and what a message may show of it.

use crate::common::{Folder, Run, command, finish};

/// Every file here that must not be quoted has this word in it.
const SECRET: &str = "hunter2";

/// Runs `mass` in `folder`, so that messages have short names.
fn mass_in(folder: &Folder, words: &[&str]) -> Run {
    finish(command(words).current_dir(folder.path()), "")
}

/// A folder with a program that uses the file `name`, which has this content.
fn program_using(name: &str, content: &str) -> Folder {
    let folder = Folder::new();
    folder.file(name, content);
    folder.file("main.mass", format!("use \"{name}\";\ndo 1 {{ helper(); }}\n"));
    folder
}

/// Checks that `subcommand` quotes `content` from a `.mass` file, and from any other file gives only
/// the `position` in it.
#[track_caller]
fn assert_is_withheld(subcommand: &str, content: &str, position: &str, status: i32) -> String {
    let message_from = |name| mass_in(&program_using(name, content), &[subcommand, "main.mass"]);
    let quoted = message_from("notes.mass").failure(status);
    assert!(quoted.contains(SECRET), "{quoted}");
    let withheld = message_from("notes.env").failure(status);
    assert!(withheld.contains(&format!("--> notes.env:{position}")), "{withheld}");
    assert!(!withheld.contains(SECRET), "{withheld}");
    withheld
}

#[test]
fn a_syntax_error_in_another_kind_of_file_shows_only_its_position() {
    let message = assert_is_withheld("check", "\n  hunter2=yes\n", "2:3", 2);
    assert!(message.contains("does not end in `.mass`"), "{message}");
    assert_is_withheld("check", "cell x = 0xhunter2;", "1:10", 2);
    assert_is_withheld("check", "cell x = \"hunter2", "1:10", 2);
    assert_is_withheld("check", &format!("{}? hunter2", " ".repeat(1000)), "1:1001", 2);
}

#[test]
fn so_does_an_error_of_a_later_stage() {
    assert_is_withheld("check", "use \"hunter2\";", "1:5", 2);
    assert_is_withheld("check", "do helper { hunter2 }", "1:13", 2);
    assert_is_withheld("check", "cell hunter2; do helper { hunter3 }", "1:27", 2);
    assert_is_withheld("check", "do helper {} cell hunter2, hunter2;", "1:28", 2);
    assert_is_withheld("check", "do helper {} do 1 { \"hunter2\" }", "1:14", 2);
}

#[test]
fn so_does_a_warning() {
    assert_is_withheld("check", "do helper -> hunter2 {}", "1:14", 0);
    assert_is_withheld("run", "do helper { put(010); } # hunter2", "1:17", 0);
}

#[test]
fn a_fault_there_keeps_its_cause() {
    let message = assert_is_withheld("run", "cell hunter2; do helper { 1 / hunter2 }", "1:27", 3);
    assert!(message.contains("division by zero"), "{message}");
}

#[test]
fn another_kind_of_file_can_still_be_part_of_a_program() {
    let folder = program_using("helper.inc", r#"do helper { print("helped"); }"#);
    assert_eq!(mass_in(&folder, &["run", "main.mass"]).success(), "helped");
}

#[test]
fn the_main_file_is_quoted_whatever_its_name() {
    let folder = Folder::new();
    folder.file("script", "do 1 { hunter2 }");
    assert!(mass_in(&folder, &["check", "script"]).failure(2).contains("do 1 { hunter2 }"));
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lend_its_name_to_another_kind_of_file() {
    let folder = Folder::new();
    folder.file("main.mass", r#"use "link.mass";"#);
    let notes = folder.file("notes.env", "hunter2=yes\n");
    std::os::unix::fs::symlink(notes, folder.path().join("link.mass")).unwrap();
    let message = mass_in(&folder, &["check", "main.mass"]).failure(2);
    assert!(message.contains("notes.env:1:1") && !message.contains(SECRET), "{message}");
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_can_be_used() {
    let folder = Folder::new();
    folder.file("folder.mass/inside", "");
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(mkfifo.arg(folder.path().join("fifo.mass")).status().unwrap().success());
    std::os::unix::fs::symlink("fifo.mass", folder.path().join("link.mass")).unwrap();
    for path in ["folder.mass", "fifo.mass", "link.mass", "/dev/null"] {
        folder.file("main.mass", format!("use \"{path}\"; do 1 {{}}"));
        let message = mass_in(&folder, &["check", "main.mass"]).failure(2);
        let expected = format!("cannot use `{path}`: it is not a regular file");
        assert!(message.contains(&expected) && message.contains("main.mass:1:5"), "{message}");
    }
}

#[test]
fn a_used_file_over_the_limit_is_refused() {
    let folder = program_using("huge.mass", &" ".repeat((16 << 20) + 1));
    assert!(mass_in(&folder, &["check", "main.mass"]).failure(2).contains("16 MiB"));
}
