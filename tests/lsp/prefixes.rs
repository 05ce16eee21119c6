//! Types each bundled program's main file, and asks the server a question after every edit.
//!
//! An edit has the whole program checked again, and `life` is sixty times as long as its main file. So
//! every prefix is tried with empty files in the place of the program's parts, and every tenth with
//! the real ones. `cargo test --release --test lsp -- --ignored` tries every prefix with those.

use std::{fs, thread};

use serde_json::json;

use crate::client::{Client, range};
use crate::common::mass;

/// One of these follows each edit, in turn.
const REQUESTS: [&str; 9] = [
    "completion",
    "hover",
    "signatureHelp",
    "definition",
    "documentSymbol",
    "documentHighlight",
    "formatting",
    "prepareRename",
    "references",
];
const REQUEST_FAILED: i32 = -32803;

#[test]
fn no_prefix_of_a_main_file_troubles_the_server() {
    for_each_main_file(|name, text| {
        let used = text.lines().filter_map(|line| line.strip_prefix("use \"")?.split('"').next());
        let empty_parts: Vec<_> = used.map(|path| (path, "")).collect();
        type_in(Client::start(&empty_parts), name, text, 1);
    });
}

#[test]
fn no_tenth_prefix_of_a_whole_program_troubles_the_server() {
    for_each_main_file(|name, text| type_in_whole_program(name, text, 10));
}

#[test]
#[ignore = "it takes minutes"]
fn no_prefix_of_a_whole_program_troubles_the_server() {
    for_each_main_file(|name, text| type_in_whole_program(name, text, 1));
}

/// Calls `check` with the name and the text of each main file, on a thread of its own.
fn for_each_main_file(check: fn(&str, &str)) {
    let mut count = 0;
    thread::scope(|scope| {
        for entry in fs::read_dir("programs").unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if let Some(program) = name.strip_suffix(".mass").filter(|&it| it != "prelude") {
                let text = mass(&["source", program]).success();
                scope.spawn(move || check(&name, &text));
                count += 1;
            }
        }
    });
    assert!(count >= 6);
}

fn type_in_whole_program(name: &str, text: &str, characters_an_edit: usize) {
    assert_eq!(type_in(Client::start(&[]), name, text, characters_an_edit), [""; 0]);
}

/// Returns the errors that are shown at the end.
fn type_in(mut client: Client, name: &str, text: &str, characters_an_edit: usize) -> Vec<String> {
    client.open(name, "");
    let characters: Vec<char> = text.chars().collect();
    let mut cursor = (0, 0);
    for (typed, method) in characters.chunks(characters_an_edit).zip(REQUESTS.iter().cycle()) {
        let change = json!({ "range": range(cursor, cursor), "text": String::from_iter(typed) });
        client.edit(name, json!([change]));
        for character in typed {
            cursor = match character {
                '\n' => (cursor.0 + 1, 0),
                _ => (cursor.0, cursor.1 + character.len_utf16()),
            };
        }
        if let Err(error) = client.ask(method, name, cursor) {
            assert_eq!(error["code"], REQUEST_FAILED, "{method} at {name}:{cursor:?}: {error}");
        }
    }
    let shown = client.shown();
    client.finish();
    shown
}
