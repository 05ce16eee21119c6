//! Each request once, with its whole answer. What the answers are is tested in `tests/editor`.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, range};

const MAIN: &str = "use \"well.mass\" as well;\r\ndo 1 { print(\"😀\"); well.drop(1, 2); }\r\n";
const WELL: &str = "# Lets it fall.\ndo drop(x, y) { while (x) { } }\n";
const OTHER: &str = "use \"../well.mass\"; do 1 { drop(3, 4); }";
/// It is in `drop`, if columns count UTF-16 units.
const DROP: (usize, usize) = (1, 25);

fn client() -> Client {
    let mut client = Client::start(&[("well.mass", WELL), ("other/main.mass", OTHER)]);
    client.open("main.mass", MAIN);
    client
}

#[test]
fn definition_references_and_highlights() {
    let mut client = client();
    let at = |name, start, end| json!({ "uri": client.uri(name), "range": range(start, end) });
    let used = at("main.mass", (1, 25), (1, 29));
    let elsewhere = at("other/main.mass", (0, 27), (0, 31));
    let defined = at("well.mass", (1, 3), (1, 7));
    assert_eq!(client.ask("definition", "main.mass", DROP), Ok(json!([defined])));
    assert_eq!(client.ask("references", "main.mass", DROP), Ok(json!([used, elsewhere, defined])));
    let highlights = client.ask("documentHighlight", "main.mass", DROP);
    assert_eq!(highlights, Ok(json!([{ "range": used["range"] }])));

    let params = json!({
        "textDocument": { "uri": defined["uri"] },
        "position": defined["range"]["start"],
        "context": { "includeDeclaration": false },
    });
    assert_eq!(client.request("textDocument/references", params), Ok(json!([used, elsewhere])));
    client.finish();
}

#[test]
fn rename_edits_every_program_or_says_why_not() {
    let mut client = client();
    assert_eq!(client.ask("prepareRename", "main.mass", DROP), Ok(range((1, 25), (1, 29))));
    let edit = |start, end| json!([{ "range": range(start, end), "newText": "renamed" }]);
    let changes = json!({
        client.uri("main.mass"): edit((1, 25), (1, 29)),
        client.uri("other/main.mass"): edit((0, 27), (0, 31)),
        client.uri("well.mass"): edit((1, 3), (1, 7)),
    });
    assert_eq!(client.ask("rename", "main.mass", DROP), Ok(json!({ "changes": changes })));

    client.folder.file("other/main.mass", format!("{OTHER} def renamed(x, y) = 0;"));
    let error = client.ask("rename", "main.mass", DROP).unwrap_err();
    assert_eq!(error["message"], "that would be an error: `renamed` is defined twice");
    let error = client.ask("prepareRename", "main.mass", (1, 8)).unwrap_err();
    assert_eq!(error, json!({ "code": -32803, "message": "`print` is built in" }));
    client.finish();
}

#[test]
fn rename_sees_a_change_on_the_disk_that_was_not_reported() {
    let mut client = client();
    client.folder.file("well.mass", format!("\n{WELL}"));
    let edit = client.ask("rename", "main.mass", DROP).unwrap();
    assert_eq!(edit["changes"][client.uri("well.mass")][0]["range"], range((2, 3), (2, 7)));
    client.finish();
}

#[test]
fn hover_completion_and_signature_help() {
    let mut client = client();
    let hover = client.ask("hover", "main.mass", DROP).unwrap();
    let text = "```mass\ndo drop(x, y)\n```\n\nLets it fall.\n\nState 1000.";
    assert_eq!(hover["contents"], json!({ "kind": "markdown", "value": text }));
    assert_eq!(hover["range"], range((1, 25), (1, 29)));

    let items = client.ask("completion", "main.mass", DROP).unwrap();
    assert_eq!(items.as_array().unwrap().len(), 1);
    assert_eq!((&items[0]["label"], &items[0]["detail"]), (&json!("drop"), &json!("drop(x, y)")));

    let help = client.ask("signatureHelp", "main.mass", (1, 33)).unwrap();
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(
        help["signatures"][0]["parameters"],
        json!([{ "label": [5, 6] }, { "label": [8, 9] }])
    );
    assert_eq!(client.ask("signatureHelp", "main.mass", (0, 0)), Ok(Value::Null));
    client.finish();
}

#[test]
fn symbols_of_a_file_and_of_the_workspace() {
    let mut client = client();
    let symbols = client.ask("documentSymbol", "well.mass", (0, 0)).unwrap();
    assert_eq!(symbols[0]["range"], range((1, 0), (1, 31)));
    assert_eq!(symbols[0]["selectionRange"], range((1, 3), (1, 7)));
    let found = client.request("workspace/symbol", json!({ "query": "Dp" })).unwrap();
    assert_eq!(found.as_array().unwrap().len(), 1);
    assert_eq!(found[0]["location"]["uri"], client.uri("well.mass"));
    client.finish();
}

#[test]
fn formatting_replaces_the_text_and_keeps_its_line_ends() {
    let mut client = client();
    client.replace("main.mass", "cell  x ;\r\n# 😀");
    let edit = json!({ "range": range((0, 0), (1, 4)), "newText": "cell x;\r\n# 😀\r\n" });
    assert_eq!(client.ask("formatting", "main.mass", (0, 0)), Ok(json!([edit])));
    client.replace("main.mass", "cell x;\r\n");
    assert_eq!(client.ask("formatting", "main.mass", (0, 0)), Ok(json!([])));
    client.finish();
}

#[test]
fn a_bundled_definition_opens_as_a_read_only_copy_in_which_all_still_works() {
    let mut client = client();
    let found = client.ask("definition", "well.mass", (1, 17)).unwrap();
    let uri = found[0]["uri"].as_str().unwrap();
    let path = uri.strip_prefix("file://").unwrap();
    assert!(path.starts_with(client.cache.path().to_str().unwrap()), "{path}");
    assert!(fs::metadata(path).unwrap().permissions().readonly());
    let text = fs::read_to_string(path).unwrap();
    assert_eq!(text, fs::read_to_string("programs/prelude.mass").unwrap());
    let line = found[0]["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert!(text.lines().nth(line).unwrap().starts_with("def while(test, body)"));

    client.open_without_waiting(uri, &text);
    let references = client.ask("references", uri, (line, 4)).unwrap();
    assert!(references.as_array().unwrap().iter().any(|it| it["uri"] == client.uri("well.mass")));
    assert!(client.ask("rename", uri, (line, 4)).is_err());

    let main = json!({ "textDocument": { "uri": client.uri("main.mass") } });
    client.notify("textDocument/didClose", main);
    assert_eq!(client.ask("definition", uri, (line, 4)), Ok(found.clone()));
    assert_eq!(client.shown(), [""; 0]);
    client.finish();
}

#[test]
fn a_cache_folder_that_cannot_be_written_is_reported() {
    let mut client = client();
    client.cache.file("mass", "a file in the way");
    let error = client.ask("definition", "well.mass", (1, 17)).unwrap_err();
    assert!(error["message"].as_str().unwrap().contains("to the cache folder"), "{error}");
    client.finish();
}
