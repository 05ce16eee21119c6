//! Types each bundled program's main file, a character at a time.

use std::{fs, thread};

use serde_json::json;

use crate::client::{Client, range};
use crate::common::mass;

/// One of these follows each character, in turn.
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
fn no_prefix_of_a_bundled_program_troubles_the_server() {
    let mut typed = 0;
    for entry in fs::read_dir("programs").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if let Some(program) = name.strip_suffix(".mass").filter(|&it| it != "prelude") {
            type_in(&name, &mass(&["source", program]).success());
            typed += 1;
        }
    }
    assert!(typed >= 6);
}

/// Each character has the whole program checked again, so several servers share the text.
fn type_in(name: &str, text: &str) {
    const SERVERS: usize = 4;
    let boundary = |share| text.floor_char_boundary(text.len() * share / SERVERS);
    thread::scope(|scope| {
        for share in 0..SERVERS {
            let (before, typed) = text[..boundary(share + 1)].split_at(boundary(share));
            scope.spawn(move || type_after(name, before, typed));
        }
    });
}

fn after((line, column): (usize, usize), character: char) -> (usize, usize) {
    match character {
        '\n' => (line + 1, 0),
        _ => (line, column + character.len_utf16()),
    }
}

fn type_after(name: &str, before: &str, typed: &str) {
    let mut client = Client::start(&[]);
    client.open(name, before);
    let mut cursor = before.chars().fold((0, 0), after);
    for (character, method) in typed.chars().zip(REQUESTS.iter().cycle()) {
        client.edit(name, json!([{ "range": range(cursor, cursor), "text": character }]));
        cursor = after(cursor, character);
        if let Err(error) = client.ask(method, name, cursor) {
            assert_eq!(error["code"], REQUEST_FAILED, "{method} at {name}:{cursor:?}: {error}");
        }
    }
    assert_eq!(client.shown(), [""; 0]);
    client.finish();
}
