//! A diagnostic as plain data, for whoever lays it out in a way of their own.

use super::diagnostic::{Diagnostic, Severity, shorten};
use super::position::Span;

/// What a diagnostic has to say. Its texts are short, and safe to show on a terminal.
pub struct Message {
    pub severity: Severity,
    pub span: Span,
    pub text: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// A second piece of source, and what that has to do with the first.
    pub related: Option<(Span, &'static str)>,
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self {
            severity: diagnostic.severity,
            span: diagnostic.span,
            text: shorten(&diagnostic.message),
            hint: diagnostic.hint.as_deref().map(shorten),
            related: diagnostic.related.map(|related| (related.span, related.relation)),
        }
    }
}
