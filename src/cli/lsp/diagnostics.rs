//! Keeps the editor's errors and warnings up to date.

use std::collections::BTreeMap;

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams,
};

use super::convert;
use super::documents::Documents;
use super::workspace::Workspace;
use crate::editor;

/// What the editor was last told about each file, by name.
#[derive(Default)]
pub struct Published(BTreeMap<String, PublishDiagnosticsParams>);

impl Published {
    /// What the editor must be told, so that it shows exactly the diagnostics of the open files'
    /// programs. Each version of an open file gets an answer, even if that is the same as before.
    pub fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let current = current(workspace);
        let mut news = Vec::new();
        for (name, old) in &self.0 {
            let is_replaced = current.get(name).is_some_and(|new| new.uri == old.uri);
            if !is_replaced && !old.diagnostics.is_empty() {
                let uri = old.uri.clone();
                news.push(PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
            }
        }
        let changed = current.iter().filter(|&(name, new)| self.0.get(name) != Some(new));
        news.extend(changed.map(|(_, new)| new.clone()));
        self.0 = current;
        news
    }
}

fn current(workspace: &mut Workspace) -> BTreeMap<String, PublishDiagnosticsParams> {
    let mut by_file: BTreeMap<String, Vec<editor::Diagnostic>> = BTreeMap::new();
    by_file.extend(workspace.own_open_files().into_iter().map(|name| (name, Vec::new())));
    for program in workspace.open_programs() {
        for diagnostic in program.diagnostics() {
            let known = by_file.entry(diagnostic.place.file.clone()).or_default();
            // Two programs may share the file.
            if !known.contains(&diagnostic) {
                known.push(diagnostic);
            }
        }
    }

    let documents = &workspace.documents;
    let mut current = BTreeMap::new();
    for (name, diagnostics) in by_file {
        let Ok(uri) = documents.uri_of(&name) else { continue };
        let version = documents.open.get(&name).map(|document| document.version);
        let diagnostics = diagnostics.into_iter().map(|one| diagnostic(one, documents)).collect();
        current.insert(name, PublishDiagnosticsParams { uri, version, diagnostics });
    }
    current
}

fn diagnostic(diagnostic: editor::Diagnostic, documents: &Documents) -> Diagnostic {
    let message = match diagnostic.hint {
        Some(hint) => format!("{}\nhint: {hint}", diagnostic.message),
        None => diagnostic.message,
    };
    let related = diagnostic.related.and_then(|(place, message)| {
        let location = convert::location(&place, documents).ok()?;
        Some(vec![DiagnosticRelatedInformation { location, message }])
    });
    Diagnostic {
        range: convert::range(diagnostic.place.range),
        severity: Some(match diagnostic.severity {
            editor::Severity::Error => DiagnosticSeverity::Error,
            editor::Severity::Warning => DiagnosticSeverity::Warning,
        }),
        source: Some("mass".into()),
        message: message.into(),
        related_information: related,
        ..Diagnostic::default()
    }
}
