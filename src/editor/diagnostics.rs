//! The errors and warnings.

use super::analysis::Analysis;
use super::answers::{Diagnostic, Severity};
use super::position::{Place, Range};
use crate::source::{self, Message, Span};

impl Analysis {
    /// What `mass check` would report: the errors and then the warnings, in all the files.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let messages = self.diagnostics.messages(&self.sources);
        messages.into_iter().map(|message| self.diagnostic(message)).collect()
    }

    fn diagnostic(&self, message: Message) -> Diagnostic {
        let mut span = message.span;
        let mut related = message.related;
        // No one has a bundled file open, so what is wrong there is shown in the user's own files.
        if self.is_bundled(span) && !self.main_is_bundled() {
            let own = related.map(|(span, _)| span).filter(|&span| !self.is_bundled(span));
            related = Some((span, "it shows in a bundled file, here"));
            span = own.unwrap_or(Span::NOWHERE);
        }
        let top = || Place { file: self.main.clone(), range: Range::default() };
        let place_of = |span| Place::of(&self.sources, span);
        Diagnostic {
            severity: match message.severity {
                source::Severity::Error => Severity::Error,
                source::Severity::Warning => Severity::Warning,
            },
            place: place_of(span).unwrap_or_else(top),
            message: message.text,
            hint: message.hint,
            related: related.and_then(|(span, relation)| Some((place_of(span)?, relation.into()))),
        }
    }

    fn main_is_bundled(&self) -> bool {
        source::bundle::path_of(&self.main).is_some()
    }
}
