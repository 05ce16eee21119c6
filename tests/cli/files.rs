//! Finding programs, the files that they use, and the files that they read.

use crate::Script;
use crate::common::{Folder, command, finish, mass};

const CAT: &str = r#"
    for (i, 1, argc()) {
        if (!open(i)) { print("<none>"); }
        loop { let byte = read(); byte < 0 || put(byte) }
    }"#;

#[test]
fn an_unknown_program_gets_a_hint() {
    let folder = Folder::new();
    folder.file("mine.mass", "");
    let message = |name| finish(command(&["run", name]).current_dir(folder.path()), "").failure(2);
    assert!(message("anno").contains("did you mean 'anon'?"));
    assert!(message("mine").contains("did you mean 'mine.mass'?"));
    assert!(message("zzz").contains("mass list"));
    assert!(message(".").contains("cannot read '.'"));
}

#[test]
fn a_bundled_name_wins_over_a_file() {
    let folder = Folder::new();
    folder.file("anon", r#"do 1 { print("mine"); }"#);
    let run = |name| finish(command(&["run", name]).current_dir(folder.path()), "").success();
    assert!(run("anon").starts_with("Syntax: anon"));
    assert_eq!(run("./anon"), "mine");
}

#[test]
fn a_used_file_lies_beside_its_user_and_is_added_once() {
    let folder = Folder::new();
    folder.file("parts/x.mass", r#"use "y.mass"; use "../main.mass"; def x = y + 1;"#);
    folder.file("parts/y.mass", r#"use "./x.mass"; def y = 5;"#);
    let main = r#"use "parts/x.mass"; use "parts/../parts/y.mass"; do 1 { print("%d", x); }"#;
    assert_eq!(mass(&["run", &folder.file("main.mass", main)]).success(), "6");
}

#[test]
fn a_used_file_that_cannot_be_read_is_a_compile_error() {
    for path in ["missing.mass", "."] {
        let message = Script::new(&format!("use \"{path}\"; do 1 {{}}")).run(&[]).failure(2);
        assert!(message.contains("test.mass:1:5"), "{message}");
    }
}

#[test]
fn a_program_reads_the_files_that_its_arguments_name() {
    let folder = Folder::new();
    let large = "0123456789".repeat(20_000);
    let (file, directory) = (folder.file("data", &large), folder.path().to_str().unwrap());
    let run = Script::doing(CAT).feed(&[&file, "no such file", "-", directory, ""], "piped");
    assert!(run.success() == large + "<none>piped<none><none>");
}

#[cfg(unix)]
#[test]
fn an_endless_source_is_refused() {
    for words in [["run", "/dev/zero"], ["source", "/dev/zero"], ["check", "/dev/zero"]] {
        let message = mass(&words).failure(2);
        assert!(message.contains("16 MiB") && message.len() < 1000, "{message:.1000}");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_program_finds_its_parts() {
    let folder = Folder::new();
    folder.file("real/part.mass", "def x = 5;");
    let real = folder.file("real/main.mass", r#"use "part.mass"; do 1 { print("%d", x); }"#);
    let link = folder.path().join("link");
    std::os::unix::fs::symlink(real, &link).unwrap();
    assert_eq!(mass(&["run", link.to_str().unwrap()]).success(), "5");
}

#[cfg(target_os = "linux")]
#[test]
fn paths_and_arguments_need_not_be_utf8() {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    let odd = folder.path().join(OsStr::from_bytes(b"caf\xe9"));
    let (main, data) = (odd.join("main.mass"), odd.join(OsStr::from_bytes(b"\xff")));
    fs::create_dir(&odd).unwrap();
    fs::write(odd.join("cat.mass"), format!("do cat {{ {CAT} }}")).unwrap();
    fs::write(&main, r#"use "cat.mass"; do 3 { cat(); put(arg(2, 0)); }"#).unwrap();
    fs::write(&data, "content").unwrap();
    let run = mass(&["run".as_ref(), main.as_os_str(), data.as_ref(), OsStr::from_bytes(b"\xfe")]);
    assert_eq!(run.bytes, b"content<none>\xfe");
    let message = mass(&["run".as_ref(), odd.join("gone").as_os_str()]).failure(2);
    assert!(message.contains(r"caf\xe9"), "{message}");
}

#[test]
#[cfg(unix)]
fn no_flag_shares_a_file_with_a_standard_stream() {
    use crate::common::{Folder, command, finish};

    let (script, folder) = (crate::Script::doing("put('x');"), Folder::new());
    for (subcommand, flag) in [("run", "--record"), ("trace", "--output"), ("profile", "--folded")]
    {
        for stream in ["output", "error"] {
            let path = folder.file("same", "");
            let file = std::fs::File::create(&path).unwrap();
            let mut mass = command(&[subcommand, flag, &path, &script.path]);
            let mass = if stream == "output" { mass.stdout(file) } else { mass.stderr(file) };
            let message = finish(mass, "").failure(2) + &std::fs::read_to_string(&path).unwrap();
            assert!(message.contains(&format!("where standard {stream} goes")), "{message}");
        }
    }
}
