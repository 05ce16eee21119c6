//! All that one compilation has to say.

use rustc_hash::FxHashSet;

use super::diagnostic::{Diagnostic, Severity};
use super::map::SourceMap;
#[cfg(feature = "editor")]
use super::message::Message;
use super::position::Span;

/// More than this many errors, or warnings, help no one.
const MAX_SHOWN: usize = 20;

/// The errors and warnings of a compilation. A span gets at most one of each, however often a
/// macro repeats its code.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// Everything that was reported, including what there was no room for.
    reported: FxHashSet<(Severity, Span)>,
}

impl Diagnostics {
    /// Reports an error or a warning, unless its span already has one.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let is_new = self.reported.insert((diagnostic.severity, diagnostic.span));
        let list = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if is_new && list.len() < MAX_SHOWN {
            list.push(diagnostic);
        }
    }

    /// Whether the compilation has failed.
    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether further errors would not be shown, so that looking for them is pointless.
    pub fn is_full(&self) -> bool {
        self.errors.len() == MAX_SHOWN
    }

    /// The error that was reported first.
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.errors.first()
    }

    /// Whether this span already has an error.
    pub fn has_reported(&self, error_at: Span) -> bool {
        self.reported.contains(&(Severity::Error, error_at))
    }

    /// Whether a warning that will be shown starts within `span`.
    pub fn has_warning_within(&self, span: Span) -> bool {
        self.warnings.iter().any(|warning| (span.start..span.end).contains(&warning.span.start))
    }

    /// How many errors and warnings have been reported, whether or not they will be shown.
    pub fn count(&self) -> usize {
        self.reported.len()
    }

    /// The errors and then the warnings, each in the order of the source.
    pub fn render(&self, sources: &SourceMap, color: bool) -> String {
        let shown = self.shown(sources);
        let mut parts: Vec<_> = shown.iter().map(|one| one.render(sources, color)).collect();
        if shown.len() < self.count() || self.is_full() {
            parts.push(format!("note: at most {MAX_SHOWN} errors and warnings each are shown\n"));
        }
        parts.join("\n")
    }

    /// The same, as plain data.
    #[cfg(feature = "editor")]
    pub fn messages(&self, sources: &SourceMap) -> Vec<Message> {
        self.shown(sources).iter().map(Message::from).collect()
    }

    fn shown(&self, sources: &SourceMap) -> Vec<Diagnostic> {
        let all = self.errors.iter().chain(&self.warnings);
        let mut shown: Vec<_> = all.map(|diagnostic| diagnostic.quotable(sources)).collect();
        shown.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span));
        shown
    }
}
