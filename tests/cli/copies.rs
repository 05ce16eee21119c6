//! `mass source --to`, and the modules in `mass list`.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;

use crate::common::{Folder, Run, command, finish, mass};

fn mass_in(folder: &Folder, words: &[&str]) -> Run {
    finish(command(words).current_dir(folder.path()), "")
}

/// The names in a folder, sorted.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_copy_of_any_bundled_program_expands_as_the_original_does() {
    for line in mass(&["list"]).success().lines().filter(|line| !line.starts_with("lib/")) {
        let folder = Folder::new();
        let name = line.split(' ').next().unwrap();
        let paths = mass_in(&folder, &["source", name, "--to", "new/copy"]).success();
        let main = paths.lines().next().unwrap();
        assert_eq!(Path::new(main), Path::new("new/copy").join(format!("{name}.mass")));
        assert!(mass_in(&folder, &["expand", main]).success() == mass(&["expand", name]).success());
        assert!(!folder.path().join("new/copy/lib").exists());
    }
}

#[test]
fn every_part_of_a_copy_is_the_one_that_runs() {
    let folder = Folder::new();
    let paths = mass_in(&folder, &["source", "life", "--to", "."]).success();
    assert!(paths.lines().count() > 10, "{paths}");
    for path in paths.lines() {
        let text = fs::read_to_string(folder.path().join(path)).unwrap();
        folder.file(path, format!("{text}\n?"));
        let errors = mass_in(&folder, &["check", "life.mass"]).failure(2);
        let place = format!("--> {}:", path.trim_start_matches("./"));
        assert!(errors.replace('\\', "/").contains(&place.replace('\\', "/")), "{errors}");
        folder.file(path, text);
    }
}

#[test]
fn a_program_on_the_disk_keeps_its_shape_and_its_bytes() {
    let folder = Folder::new();
    let common = b"# caf\xe9\r\ndef N = 65;\r\n";
    folder.file("common.mass", common);
    folder.file("games/snake.mass", r#"use "snake/board.mass"; do 1 { put(N); }"#);
    folder.file("games/snake/board.mass", r#"use "../../common.mass"; use "../../lib/text.mass";"#);
    folder.file("games/unused.mass", "");
    mass_in(&folder, &["source", "games/snake.mass", "--to", "copy"]).success();
    assert_eq!(names_in(&folder.path().join("copy/games")), ["snake", "snake.mass"]);
    assert_eq!(fs::read(folder.path().join("copy/common.mass")).unwrap(), common);
    assert_eq!(mass_in(&folder, &["run", "copy/games/snake.mass"]).success(), "A");
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::new();
    let mine = folder.file("anon/rand.mass", "mine");
    let message = mass_in(&folder, &["source", "anon", "--to", "."]).failure(2);
    assert!(message.contains("rand.mass' exists already"), "{message}");
    assert_eq!(names_in(folder.path()), ["anon"]);
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
}

#[test]
fn a_copy_that_fails_half_way_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.file("anon", "a file where the folder of parts should be");
    let message = mass_in(&folder, &["source", "anon", "--to", "."]).failure(1);
    assert!(message.contains("cannot write") && message.contains("rand.mass"), "{message}");
    assert_eq!(names_in(folder.path()), ["anon"]);
}

#[test]
fn a_copy_that_would_be_another_program_is_refused() {
    let folder = Folder::new();
    folder.file("game.mass", r#"use "lib/text.mass"; do 1 {}"#);
    folder.file("copy/lib/text.mass", "# This would take the place of the library.");
    let message = mass_in(&folder, &["source", "game.mass", "--to", "copy"]).failure(2);
    assert!(message.contains("would use other files"), "{message}");
    assert_eq!(names_in(&folder.path().join("copy")), ["lib"]);

    let part = folder.file("part.mass", "");
    folder.file("game.mass", format!("use {part:?}; do 1 {{}}"));
    let message = mass_in(&folder, &["source", "game.mass", "--to", "other"]).failure(2);
    assert!(message.contains("make that path a relative one"), "{message}");
    assert!(mass_in(&folder, &["source", "-", "--to", "other"]).failure(2).contains("only a file"));
    assert!(!folder.path().join("other").exists());
}

#[test]
fn the_list_has_each_module_after_the_programs() {
    let list = mass(&["list"]).success();
    let names = list.lines().filter_map(|line| line.split(' ').next());
    let listed: Vec<_> = names.skip_while(|name| !name.starts_with("lib/")).collect();
    let files = names_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/lib"));
    let modules = files.iter().filter(|name| name.ends_with(".mass"));
    assert_eq!(listed, modules.map(|name| format!("lib/{name}")).collect::<Vec<_>>());
}

#[cfg(unix)]
#[test]
fn a_person_is_told_that_only_the_library_is_for_other_programs() {
    let note = "only the modules under lib/ are meant for other programs";
    for words in [&["list"][..], &["source", "anon"]] {
        let mut terminal = crate::common::pty::Pty::mass(words);
        assert_eq!(terminal.finish(), 0);
        assert!(String::from_utf8_lossy(terminal.transcript()).contains(note), "{words:?}");
        assert!(mass(&[words[0], "--help"]).success().contains(note));
    }
}
