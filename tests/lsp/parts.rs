//! A file is checked in the program that uses it, and the editor is left with no stale message.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::client::Client;
use crate::common::mass;

const MAIN: &str = "use \"game/all.mass\"; cell score; do 1 { step(); }";
const STEP: &str = "do step { score += 1; }";
const GAME: [(&str, &str); 3] = [
    ("game.mass", MAIN),
    ("game/all.mass", "use \"deep/step.mass\";"),
    ("game/deep/step.mass", STEP),
];
const NOTHING: [&str; 0] = [];

fn close(client: &mut Client, name: &str) {
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": client.uri(name) } }));
}

#[test]
fn a_part_is_checked_with_the_unsaved_text_of_every_open_file() {
    let mut client = Client::start(&GAME);
    client.open("game/deep/step.mass", STEP);
    assert_eq!(client.shown(), NOTHING);

    client.open("game.mass", &MAIN.replace("score", "points"));
    assert_eq!(client.shown(), ["game/deep/step.mass: unknown name `score`"]);
    client.replace("game/deep/step.mass", "do step { points += 1; }");
    assert_eq!(client.shown(), NOTHING);

    close(&mut client, "game.mass");
    client.wait_until_shown(&["game/deep/step.mass: unknown name `points`"]);
    close(&mut client, "game/deep/step.mass");
    client.wait_until_shown(&NOTHING);
    client.finish();
}

#[test]
fn an_error_that_an_edit_causes_in_a_closed_file_comes_and_goes() {
    let mut client = Client::start(&GAME);
    client.open("game/deep/step.mass", "do step(n) { }");
    assert_eq!(client.shown(), ["game.mass: `step` takes 1 argument, but is given 0"]);
    client.replace("game/deep/step.mass", STEP);
    assert_eq!(client.shown(), NOTHING);
    client.finish();
}

#[test]
fn a_file_joins_and_leaves_a_program_as_the_use_is_typed() {
    let mut client = Client::start(&[]);
    let alone = "cell score; do 1 { }";
    client.open("new.mass", STEP);
    client.open("main.mass", alone);
    assert_eq!(client.shown(), ["new.mass: unknown name `score`"]);
    client.replace("main.mass", &format!("use \"new.mass\"; {alone}"));
    assert_eq!(client.shown(), NOTHING);
    client.replace("main.mass", alone);
    assert_eq!(client.shown(), ["new.mass: unknown name `score`"]);
    client.finish();
}

#[test]
fn the_main_file_may_be_in_another_folder_of_the_workspace() {
    let main = "use \"../shared/step.mass\"; cell score; do 1 { }";
    let mut client = Client::start(&[("games/one.mass", main), ("shared/step.mass", STEP)]);
    client.open("shared/step.mass", STEP);
    assert_eq!(client.shown(), NOTHING);
    client.finish();
}

#[test]
fn files_that_use_each_other_and_a_module_that_nothing_uses_have_no_false_errors() {
    let one = "use \"two.mass\"; do g { h(); } test \"g\" { g(); }";
    let mut client =
        Client::start(&[("one.mass", one), ("two.mass", "use \"one.mass\"; do h { }")]);
    client.open("one.mass", one);
    client.open("untitled:1", "do helper { }");
    assert_eq!(client.shown(), NOTHING);
    client.replace("one.mass", &one.replace("{ g(); }", "{ x = 1; }"));
    assert_eq!(client.shown(), ["one.mass: unknown name `x`"]);
    client.finish();
}

#[test]
fn a_change_on_the_disk_is_seen_when_the_editor_reports_it() {
    let mut client = Client::start(&GAME);
    client.open("game/deep/step.mass", STEP);
    client.folder.file("game.mass", MAIN.replace("score", "points"));
    let changes = json!([{ "uri": client.uri("game.mass"), "type": 2 }]);
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    client.wait_until_shown(&["game/deep/step.mass: unknown name `score`"]);
    client.finish();
}

#[cfg(unix)]
#[test]
fn a_file_is_the_same_through_a_link_or_an_escape_and_keeps_the_editors_uri() {
    let main = "use \"mein zug é.mass\"; cell score; do 1 { }";
    let mut client = Client::start(&[("real/main.mass", main), ("real/mein zug é.mass", STEP)]);
    std::os::unix::fs::symlink("real", client.folder.path().join("link")).unwrap();
    client.open("link/mein%20zug%20%c3%a9.mass", "do step { score = x; }");
    assert_eq!(client.shown(), ["link/mein%20zug%20%c3%a9.mass: unknown name `x`"]);

    close(&mut client, "link/mein%20zug%20%c3%a9.mass");
    let file = &client.ask("definition", "real/main.mass", (0, 6)).unwrap()[0];
    assert_eq!(file["uri"], client.uri("real/mein%20zug%20%C3%A9.mass"));
    client.finish();
}

#[test]
fn no_file_of_the_bundled_programs_has_a_message() {
    let mut client = Client::start(&[]);
    let mut folders = vec![Path::new("programs").canonicalize().unwrap()];
    let mut opened = 0;
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let text = fs::read_to_string(&path).unwrap();
                client.open_without_waiting(&format!("file://{}", path.display()), &text);
                opened += 1;
            }
        }
    }
    client.open("last.mass", "");
    assert_eq!(client.published.len(), opened + 1);
    assert_eq!(client.shown(), NOTHING);
    client.finish();
}

#[test]
fn mass_check_checks_a_part_in_its_program_too() {
    let client = Client::start(&GAME);
    let part = client.folder.file("game/deep/step.mass", STEP);
    let run = mass(&["check", &part]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(run.stderr.starts_with("note: ") && run.stderr.contains("game.mass"), "{}", run.stderr);

    client.folder.file("game/deep/step.mass", "do step { scor += 1; }");
    assert!(mass(&["check", &part]).failure(2).contains("did you mean `score`?"));
    client.finish();
}
