//! A small client, with a workspace and a cache folder of its own.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::{self, Folder, Run};

/// It only keeps a broken server from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub folder: Folder,
    pub cache: Folder,
    /// The latest that was published for each URI.
    pub published: BTreeMap<String, Value>,
    server: Child,
    inbox: Receiver<Value>,
    /// It counts both requests and versions.
    counter: i64,
}

impl Client {
    /// A server that has heard nothing yet.
    pub fn spawn(files: &[(&str, &str)]) -> Self {
        let folder = Folder::new();
        for (name, text) in files {
            folder.file(name, text);
        }
        let cache = Folder::new();
        let mut command = common::command(&["lsp", "--stdio"]);
        let mut server = command.env("XDG_CACHE_HOME", cache.path()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, inbox) = mpsc::channel();
        thread::spawn(move || while read(&mut output).is_some_and(|it| sender.send(it).is_ok()) {});
        Self { folder, cache, published: BTreeMap::new(), server, inbox, counter: 0 }
    }

    /// A running server, whose workspace has these files.
    pub fn start(files: &[(&str, &str)]) -> Self {
        let mut client = Self::spawn(files);
        let root = client.uri("");
        client.request("initialize", json!({ "rootUri": root, "capabilities": {} })).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    /// The URI of a file in the workspace. A name that is a URI already stays as it is.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.into();
        }
        format!("file://{}/{name}", self.folder.path().canonicalize().unwrap().display())
    }

    pub fn send_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send_body(&mut self, body: impl AsRef<[u8]>) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n", body.as_ref().len()));
        self.send_bytes(body);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn receive(&mut self) -> Value {
        let message = self.inbox.recv_timeout(PATIENCE).expect("the server says something");
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.published.insert(params["uri"].as_str().unwrap().into(), params.clone());
        }
        message
    }

    /// The result, or else the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.counter += 1;
        let id = self.counter;
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.send_body(request.to_string());
        loop {
            let mut message = self.receive();
            if message["id"] == id && message.get("method").is_none() {
                return message.get_mut("result").map(Value::take).ok_or(message["error"].take());
            }
        }
    }

    /// Makes a request about a position. It has the parameters of every such request.
    pub fn ask(&mut self, method: &str, name: &str, at: (usize, usize)) -> Result<Value, Value> {
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position(at),
            "newName": "renamed",
            "context": { "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false },
            "options": { "tabSize": 2, "insertSpaces": false },
        });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Opens a file with this text, and waits for the diagnostics.
    pub fn open(&mut self, name: &str, text: &str) {
        self.open_without_waiting(name, text);
        self.wait_for_version(name);
    }

    pub fn open_without_waiting(&mut self, name: &str, text: &str) {
        self.counter += 1;
        let (uri, version) = (self.uri(name), self.counter);
        let document =
            json!({ "uri": uri, "languageId": "mass", "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Makes these edits, and waits for the diagnostics.
    pub fn edit(&mut self, name: &str, changes: Value) {
        self.counter += 1;
        let document = json!({ "uri": self.uri(name), "version": self.counter });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
        self.wait_for_version(name);
    }

    pub fn replace(&mut self, name: &str, text: &str) {
        self.edit(name, json!([{ "text": text }]));
    }

    fn wait_for_version(&mut self, name: &str) {
        let uri = self.uri(name);
        while self.published.get(&uri).is_none_or(|latest| latest["version"] != self.counter) {
            self.receive();
        }
        // The other files' diagnostics go out before the server reads its next message.
        self.request("unknown", Value::Null).unwrap_err();
    }

    /// The first lines of what the editor shows, by the files' names.
    pub fn shown(&self) -> Vec<String> {
        let mut shown = Vec::new();
        for (uri, latest) in &self.published {
            let name = uri.strip_prefix(&self.uri("")).unwrap_or(uri);
            for diagnostic in latest["diagnostics"].as_array().unwrap() {
                let message = diagnostic["message"].as_str().unwrap();
                shown.push(format!("{name}: {}", message.lines().next().unwrap()));
            }
        }
        shown
    }

    /// Waits until the editor shows exactly this.
    pub fn wait_until_shown(&mut self, expected: &[&str]) {
        while self.shown() != expected {
            self.receive();
        }
    }

    /// Closes the server's input, and waits for its end.
    pub fn hang_up(self) -> Run {
        self.server.wait_with_output().unwrap().into()
    }

    /// Ends the server in the proper way, and checks that it had no trouble.
    pub fn finish(mut self) {
        assert_eq!(self.request("shutdown", Value::Null), Ok(Value::Null));
        self.notify("exit", Value::Null);
        self.hang_up().success();
    }
}

fn read(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        output.read_line(&mut header).ok().filter(|&length| length > 0)?;
    }
    let length = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
    let mut body = vec![0; length];
    output.read_exact(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}

pub fn position((line, character): (usize, usize)) -> Value {
    json!({ "line": line, "character": character })
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({ "start": position(start), "end": position(end) })
}
