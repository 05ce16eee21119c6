//! The life of a server, and what it does with messages that make no sense.

use serde_json::{Value, json};

use crate::client::{Client, range};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;

#[test]
fn it_answers_only_between_initialize_and_shutdown() {
    let mut client = Client::spawn(&[]);
    assert_eq!(client.ask("hover", "x.mass", (0, 0)).unwrap_err()["code"], NOT_INITIALIZED);
    let result = client.request("initialize", json!({ "capabilities": { "general": 7 } })).unwrap();
    assert_eq!(result["serverInfo"]["name"], "mass");
    assert_eq!(result["capabilities"]["renameProvider"]["prepareProvider"], true);
    assert_eq!(client.request("initialize", json!({})).unwrap_err()["code"], INVALID_REQUEST);
    client.request("shutdown", Value::Null).unwrap();
    assert_eq!(client.ask("hover", "x.mass", (0, 0)).unwrap_err()["code"], INVALID_REQUEST);
    client.notify("exit", Value::Null);
    client.hang_up().success();
}

#[test]
fn an_end_without_shutdown_has_status_1() {
    let mut client = Client::start(&[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.hang_up().failure(1), "");

    let mut client = Client::start(&[]);
    client.send_bytes("Content-Length: 100\r\n\r\n{");
    assert_eq!(client.hang_up().failure(1), "");
}

#[test]
fn a_malformed_body_gets_an_error() {
    let deep = "[".repeat(100_000);
    let cases: [(&[u8], i32); 8] = [
        (b"", PARSE_ERROR),
        (b"{\"jsonrpc\": ", PARSE_ERROR),
        (b"\"\xff\xfe\"", PARSE_ERROR),
        (deep.as_bytes(), PARSE_ERROR),
        (b"[]", INVALID_REQUEST),
        (b"null", INVALID_REQUEST),
        (b"{\"id\": \"x\"}", INVALID_REQUEST),
        (b"{\"id\": {}, \"method\": 5}", INVALID_REQUEST),
    ];
    let mut client = Client::start(&[]);
    for (body, code) in cases {
        client.send_body(body);
        assert_eq!(client.receive()["error"]["code"], code);
    }
    client.finish();
}

#[test]
fn the_message_after_a_malformed_header_is_read() {
    let cases: [&[u8]; 6] = [
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: 99999999999999\r\n\r\n{}",
        b"Content-Length: -2\r\n\r\n{}",
        b"Content-Type: text\r\n\r\n{}",
        b"Content-Length: 3\r\n\r\n{\"too\": \"long\"}",
        b"\xff\x00 noise\n\n",
    ];
    let mut client = Client::start(&[]);
    for bytes in cases {
        client.send_bytes(bytes);
        assert_eq!(client.receive()["error"]["code"], PARSE_ERROR);
        assert_eq!(client.request("unknown", Value::Null).unwrap_err()["code"], METHOD_NOT_FOUND);
    }
    client.finish();
}

#[test]
fn a_header_may_have_other_fields_and_an_id_may_be_text() {
    let mut client = Client::start(&[]);
    let body = r#"{"jsonrpc": "2.0", "id": "é", "method": "unknown"}"#;
    client.send_bytes(format!("content-length:{}\nContent-Type: x\n\n{body}", body.len()));
    assert_eq!(client.receive()["id"], "é");
    client.finish();
}

#[test]
fn unknown_methods_and_bad_parameters_end_nothing() {
    let mut client = Client::start(&[]);
    client.notify("$/cancelRequest", json!({ "id": 1 }));
    client.notify("unknown", json!(5));
    client.send_body(r#"{"jsonrpc": "2.0", "id": 99, "result": null}"#);
    client.notify("textDocument/didOpen", json!({ "textDocument": 5 }));
    assert_eq!(client.receive()["method"], "window/logMessage");
    let error = client.request("textDocument/hover", json!({ "position": -1 })).unwrap_err();
    assert_eq!(error["code"], INVALID_PARAMS);

    let document = json!({ "uri": client.uri("closed.mass"), "version": 1 });
    let params = json!({ "textDocument": document, "contentChanges": [{ "text": "" }] });
    client.notify("textDocument/didChange", params);
    for name in ["closed.mass", "", "file:", "file://%ff", "other:x"] {
        assert_eq!(client.ask("hover", name, (3, 3)), Ok(Value::Null));
    }
    client.finish();
}

#[test]
fn edits_count_utf_16_units_and_any_line_end() {
    let mut client = Client::start(&[]);
    client.open("x.mass", "cell x;\r\ncell y;\rdo 1 { print(\"😀é\"); x = 1; }\n");
    assert_eq!(client.shown(), [""; 0]);
    let changes = json!([
        { "range": range((2, 21), (2, 22)), "text": "wrong" },
        { "range": range((0, 999), (1, 0)), "text": "\r\n\r\n" },
        { "range": range((99, 0), (99, 5)), "text": "# The end." },
    ]);
    client.edit("x.mass", changes);
    assert_eq!(client.shown(), ["x.mass: unknown name `wrong`"]);
    let diagnostic = &client.published[&client.uri("x.mass")]["diagnostics"][0];
    assert_eq!(diagnostic["range"], range((3, 21), (3, 26)));
    assert_eq!(diagnostic["severity"], 1);
    assert!(diagnostic["message"].as_str().unwrap().contains("\nhint: "));

    // A range may be backwards, or split a character.
    client.edit("x.mass", json!([{ "range": range((3, 26), (3, 15)), "text": "\"); y" }]));
    assert_eq!(client.shown(), [""; 0]);
    client.finish();
}

#[test]
fn a_byte_order_mark_that_the_editor_sends_is_a_column() {
    let mut client = Client::start(&[]);
    client.open("x.mass", "\u{feff}cell x = y;");
    let diagnostic = &client.published[&client.uri("x.mass")]["diagnostics"][0];
    assert_eq!(diagnostic["range"], range((0, 10), (0, 11)));
    client.finish();
}

#[test]
fn it_asks_to_be_told_of_changes_on_the_disk() {
    let mut client = Client::spawn(&[]);
    let workspace = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
    client.request("initialize", json!({ "capabilities": { "workspace": workspace } })).unwrap();
    client.notify("initialized", json!({}));
    let registration = &client.receive()["params"]["registrations"][0];
    assert_eq!(registration["method"], "workspace/didChangeWatchedFiles");
    client.finish();
}
