//! `mass lsp`: a language server on standard input and output. The answers come from `editor`.
//!
//! | file | job |
//! |---|---|
//! | `transport`, `message` | read and write messages, whatever comes in |
//! | `uri`, `bundled`, `documents` | name the files, and know their text |
//! | `search`, `workspace` | find and keep the program that each open file belongs to |
//! | `convert`, `requests`, `diagnostics` | put the answers into the protocol's types |
//! | `server` | takes each message to its function |

mod bundled;
mod convert;
mod diagnostics;
mod documents;
mod message;
mod requests;
mod search;
mod server;
mod transport;
mod uri;
mod workspace;

use std::io::{self, BufReader};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use self::message::Message;
use self::server::Server;
use super::report::Failure;
use crate::terminal::host::Blocking;

#[derive(clap::Args)]
pub struct Flags {
    /// Changes nothing; some editors pass it to every server
    #[arg(long)]
    stdio: bool,
}

/// Serves one editor, until it says `exit` or goes away.
pub fn execute(_: &Flags) -> Result<ExitCode, Failure> {
    let (sender, inbox) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::new(Blocking(io::stdin()));
        while let Ok(Some(frame)) = transport::read(&mut input)
            && sender.send(Message::from(frame)).is_ok()
        {}
    });
    serve(&inbox).map_err(|error| Failure::writing("to the editor", &error))
}

fn serve(inbox: &Receiver<Message>) -> io::Result<ExitCode> {
    let mut server = Server::new(Blocking(io::stdout()));
    while let Ok(first) = inbox.recv() {
        // Text is checked only when no message waits, since the next might change it again.
        for message in [first].into_iter().chain(inbox.try_iter()) {
            if server.take(message)?.is_break() {
                return Ok(server.status());
            }
        }
        server.publish()?;
    }
    Ok(server.status())
}
