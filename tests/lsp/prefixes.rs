//! Types each bundled program's main file, a character at a time.

use std::fs;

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

fn type_in(name: &str, text: &str) {
    let mut client = Client::start(&[]);
    client.open(name, "");
    let mut cursor = (0, 0);
    for (character, method) in text.chars().zip(REQUESTS.iter().cycle()) {
        client.edit(name, json!([{ "range": range(cursor, cursor), "text": character }]));
        cursor = match character {
            '\n' => (cursor.0 + 1, 0),
            _ => (cursor.0, cursor.1 + character.len_utf16()),
        };
        if let Err(error) = client.ask(method, name, cursor) {
            assert_eq!(error["code"], REQUEST_FAILED, "{method} at {name}:{cursor:?}: {error}");
        }
    }
    assert_eq!(client.shown(), [""; 0]);
    client.finish();
}
