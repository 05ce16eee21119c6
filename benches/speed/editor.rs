//! How long the errors take after an edit in `life`, beside `mass check life`.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde_json::{Value, json};

use crate::Result;
use crate::report::{self, time};
use crate::setup::Setup;

const PART: &str = "programs/life/step.mass";
/// An edit takes milliseconds, so a round has many.
const EDITS_A_ROUND: usize = 10;
/// What each edit adds to the part, and how many errors that has.
const EDITS: [(&str, &str, usize); 3] = [
    ("an edit with no error", "", 0),
    ("an unknown name", "do typed { missing = 1; }", 1),
    ("a syntax error", "do typed { 1 + }", 1),
];

pub fn measure(setup: &Setup) -> Result {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(PART);
    let text = fs::read_to_string(&path)?;
    let mut editor = Editor::open(setup, &path, &text)?;
    let mut check = f64::INFINITY;
    let mut best = [f64::INFINITY; EDITS.len()];
    for _ in 0..setup.rounds * EDITS_A_ROUND {
        let start = Instant::now();
        setup.command(&["check", "life"]).output()?;
        check = check.min(start.elapsed().as_secs_f64());
        for ((name, added, expected), best) in EDITS.into_iter().zip(&mut best) {
            let start = Instant::now();
            let errors = editor.replace(&format!("{text}{added}"))?;
            *best = best.min(start.elapsed().as_secs_f64());
            if errors != expected {
                return Err(format!("{name} gave {errors} errors, not {expected}").into());
            }
        }
    }
    editor.close()?;

    report::heading("From an edit to its errors");
    report::table(&["in life/step.mass", "mass lsp", "mass check life", "ratio"]);
    for ((name, ..), best) in EDITS.into_iter().zip(best) {
        report::row(name, &[time(best), time(check), report::figure(best / check)]);
    }
    Ok(())
}

/// A client of `mass lsp` that has one file open.
struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    version: i64,
}

impl Editor {
    fn open(setup: &Setup, path: &Path, text: &str) -> Result<Self> {
        let mut server =
            setup.process(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(server.stdout.take().ok_or("the server has no output")?);
        let uri = format!("file://{}", path.display());
        let document = json!({ "uri": uri, "languageId": "mass", "version": 0, "text": text });
        let mut editor = Self { server, output, uri, version: 0 };
        editor
            .send(json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }))?;
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        editor.wait_for_errors()?;
        Ok(editor)
    }

    /// Gives the file another text, and returns how many errors and warnings it then has.
    fn replace(&mut self, text: &str) -> Result<usize> {
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params)?;
        self.wait_for_errors()
    }

    fn close(mut self) -> Result {
        self.notify("exit", Value::Null)?;
        self.server.wait()?;
        Ok(())
    }

    fn notify(&mut self, method: &str, params: Value) -> Result {
        self.send(json!({ "method": method, "params": params }))
    }

    fn send(&mut self, mut message: Value) -> Result {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let input = self.server.stdin.as_mut().ok_or("the server has no input")?;
        Ok(input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?)
    }

    fn wait_for_errors(&mut self) -> Result<usize> {
        loop {
            let params = &self.receive()?["params"];
            if params["version"] == self.version
                && let Some(diagnostics) = params["diagnostics"].as_array()
            {
                return Ok(diagnostics.len());
            }
        }
    }

    fn receive(&mut self) -> Result<Value> {
        let mut header = String::new();
        self.output.read_line(&mut header)?;
        self.output.read_line(&mut header)?;
        let length = header.strip_prefix("Content-Length:").ok_or("the server has ended")?;
        let mut body = vec![0; length.trim().parse()?];
        self.output.read_exact(&mut body)?;
        Ok(serde_json::from_slice(&body)?)
    }
}
