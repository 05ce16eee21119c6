//! The life of a server, and which function takes which message.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use lsp_types::json_rpc::{Error, Id, RequestObject, ResponseObject};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, ErrorCodes, InitializeResult, LogMessageNotification,
    LogMessageParams, LspNotificationMethod, LspRequestMethod, MessageType, Notification,
    PublishDiagnosticsNotification, Registration, RegistrationParams, RegistrationRequest,
    ServerInfo, Uri,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::diagnostics::Published;
use super::message::{Message, error, parameters};
use super::workspace::Workspace;
use super::{requests, transport, uri};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// It waits for `initialize`.
    New,
    Running,
    /// It has answered `shutdown`, and waits for `exit`.
    ShutDown,
}

/// A server that writes its messages to `W`.
pub struct Server<W> {
    output: W,
    phase: Phase,
    /// Whether the client can be asked to report changes on the disk.
    can_watch_files: bool,
    workspace: Workspace,
    published: Published,
    /// Whether any text may have changed since the diagnostics were published.
    is_behind: bool,
}

impl<W: Write> Server<W> {
    pub fn new(output: W) -> Self {
        Self {
            output,
            phase: Phase::New,
            can_watch_files: false,
            workspace: Workspace::default(),
            published: Published::default(),
            is_behind: false,
        }
    }

    /// The status with which the process should end at this point, as the protocol prescribes it.
    pub fn status(&self) -> ExitCode {
        if self.phase == Phase::ShutDown { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// Acts on one message, and says whether to go on. Only writing can fail.
    pub fn take(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        match message {
            Message::Request { id, method, params } => {
                let answer = self.guarded(|server| server.answer(&method, params));
                self.respond(id, answer)?;
            }
            Message::Notification { method, params } => match method.as_str().into() {
                LspNotificationMethod::Exit => return Ok(ControlFlow::Break(())),
                _ if self.phase != Phase::Running => {}
                LspNotificationMethod::Initialized => self.watch_files()?,
                known => {
                    if let Err(error) = self.guarded(|server| server.note(known, params)) {
                        self.log(format!("{method}: {}", error.message))?;
                    }
                }
            },
            Message::Response => {}
            Message::Malformed { id, error } => self.respond(id, Err(error))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Brings the editor's diagnostics up to date.
    pub fn publish(&mut self) -> io::Result<()> {
        if !self.is_behind || self.phase != Phase::Running {
            return Ok(());
        }
        self.is_behind = false;
        match self.guarded(|server| Ok(server.published.update(&mut server.workspace))) {
            Ok(news) => {
                for params in news {
                    self.notify::<PublishDiagnosticsNotification>(params)?;
                }
                Ok(())
            }
            Err(error) => self.log(error.message),
        }
    }

    /// A bug that one text brings out must not take the editor's help away from all the others.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| {
            self.workspace.forget();
            Err(error(ErrorCodes::InternalError, "a bug in `mass lsp`; see its standard error"))
        })
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Error> {
        use LspRequestMethod::*;

        let invalid = |reason| Err(error(ErrorCodes::InvalidRequest, reason));
        match (self.phase, method.into()) {
            (Phase::New, Initialize) => Ok(self.initialize(&params)),
            (Phase::New, _) => {
                Err(error(ErrorCodes::ServerNotInitialized, "`initialize` must come first"))
            }
            (Phase::ShutDown, _) => invalid("the server has been shut down"),
            (_, Initialize) => invalid("the server is initialized already"),
            (_, Shutdown) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, TextDocumentDefinition) => self.ask(requests::definition, params),
            (_, TextDocumentReferences) => self.ask(requests::references, params),
            (_, TextDocumentDocumentHighlight) => self.ask(requests::highlights, params),
            (_, TextDocumentHover) => self.ask(requests::hover, params),
            (_, TextDocumentCompletion) => self.ask(requests::completion, params),
            (_, TextDocumentSignatureHelp) => self.ask(requests::signature_help, params),
            (_, TextDocumentPrepareRename) => self.ask(requests::prepare_rename, params),
            (_, TextDocumentRename) => self.ask(requests::rename, params),
            (_, TextDocumentDocumentSymbol) => self.ask(requests::document_symbols, params),
            (_, WorkspaceSymbol) => self.ask(requests::workspace_symbols, params),
            (_, TextDocumentFormatting) => self.ask(requests::formatting, params),
            _ => Err(error(ErrorCodes::MethodNotFound, format!("unknown method `{method}`"))),
        }
    }

    fn ask<P: DeserializeOwned, R: Serialize>(
        &mut self,
        request: fn(&mut Workspace, P) -> Result<R, Error>,
        params: Value,
    ) -> Result<Value, Error> {
        Ok(json!(request(&mut self.workspace, parameters(params)?)?))
    }

    /// It reads only what it needs, so that an odd capability does not keep a client out.
    fn initialize(&mut self, params: &Value) -> Value {
        let folder = |uri: &Value| uri::to_path(&Uri::from(uri.as_str()?));
        let listed = params["workspaceFolders"].as_array().into_iter().flatten();
        let folders = &mut self.workspace.folders;
        folders.extend(listed.filter_map(|listed| folder(&listed["uri"])));
        if folders.is_empty() {
            folders.extend(folder(&params["rootUri"]));
        }
        let watching = &params["capabilities"]["workspace"]["didChangeWatchedFiles"];
        self.can_watch_files = watching["dynamicRegistration"] == true;
        self.phase = Phase::Running;

        let version = Some(env!("CARGO_PKG_VERSION").into());
        let server_info = Some(ServerInfo { name: "mass".into(), version });
        json!(InitializeResult { capabilities: requests::capabilities(), server_info })
    }

    fn watch_files(&mut self) -> io::Result<()> {
        if !self.can_watch_files {
            return Ok(());
        }
        let registration = Registration {
            id: "mass-files".into(),
            method: LspNotificationMethod::WorkspaceDidChangeWatchedFiles.into(),
            register_options: Some(json!({ "watchers": [{ "globPattern": "**/*.mass" }] })),
        };
        let params = RegistrationParams { registrations: vec![registration] };
        let request = RequestObject::from_request::<RegistrationRequest>(Id::Number(1), params);
        transport::write(&mut self.output, &request)
    }

    fn note(&mut self, method: LspNotificationMethod, params: Value) -> Result<(), Error> {
        use LspNotificationMethod::*;

        let workspace = &mut self.workspace;
        match method {
            TextDocumentDidOpen => {
                workspace.open(parameters::<DidOpenTextDocumentParams>(params)?.text_document);
            }
            TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    parameters(params)?;
                let uri = &text_document.text_document_identifier.uri;
                workspace.edit(uri, text_document.version, content_changes);
            }
            TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = parameters(params)?;
                workspace.close(&text_document.uri);
            }
            // Not every client watches the disk, so saving is a time to look at it too.
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => workspace.forget(),
            WorkspaceDidChangeWorkspaceFolders => {
                let DidChangeWorkspaceFoldersParams { event } = parameters(params)?;
                let removed: Vec<PathBuf> =
                    event.removed.iter().filter_map(|it| uri::to_path(&it.uri)).collect();
                workspace.folders.retain(|folder| !removed.contains(folder));
                workspace.folders.extend(event.added.iter().filter_map(|it| uri::to_path(&it.uri)));
                workspace.forget();
            }
            _ => return Ok(()),
        }
        self.is_behind = true;
        Ok(())
    }

    fn respond(&mut self, id: Id, answer: Result<Value, Error>) -> io::Result<()> {
        let response = match answer {
            Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
            Err(error) => json!(ResponseObject::from_error(id, error)),
        };
        transport::write(&mut self.output, &response)
    }

    fn log(&mut self, message: String) -> io::Result<()> {
        self.notify::<LogMessageNotification>(LogMessageParams::new(MessageType::Error, message))
    }

    fn notify<N: Notification>(&mut self, params: N::Params) -> io::Result<()> {
        transport::write(&mut self.output, &RequestObject::from_notification::<N>(params))
    }
}
