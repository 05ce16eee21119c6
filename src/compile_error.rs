//! Why a source is not a program.

use std::fmt;

use crate::source::{Diagnostic, Diagnostics, Location, SourceMap, Span};

/// Why a source is not a program. Its `Display` shows every error, each with its line marked.
pub struct CompileError {
    // Both are boxed, so that a `Result` with this error stays small.
    pub(crate) sources: Box<SourceMap>,
    pub(crate) diagnostics: Box<Diagnostics>,
}

impl CompileError {
    pub(crate) fn new(sources: SourceMap, diagnostics: Diagnostics) -> Self {
        Self { sources: Box::new(sources), diagnostics: Box::new(diagnostics) }
    }

    pub(crate) fn without_position(message: String) -> Self {
        let mut diagnostics = Diagnostics::default();
        diagnostics.push(Diagnostic::error(Span::NOWHERE, message));
        Self::new(SourceMap::default(), diagnostics)
    }

    /// The cause of the first error.
    pub fn message(&self) -> &str {
        self.diagnostics.first_error().map_or("", |error| error.quotable_message(&self.sources))
    }

    /// Where the first error is, if it is anywhere in particular.
    pub fn location(&self) -> Option<Location> {
        self.sources.locate(self.diagnostics.first_error()?.span)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.diagnostics.render(&self.sources, false).trim_end())
    }
}

impl fmt::Debug for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for CompileError {}
