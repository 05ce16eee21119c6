//! One error or warning, and how it looks.

use annotate_snippets::{Group, Level, Renderer};

use super::excerpt::with_excerpt;
use super::file::FileRole;
use super::map::SourceMap;
use super::position::Span;
use super::text::printable;

/// A message may quote a name of any length, so it is cut after this many bytes.
const MAX_MESSAGE_BYTES: usize = 400;

/// What is said in place of a compiler's message about a file that may not be quoted.
struct Withheld {
    message: &'static str,
    hint: &'static str,
}

const WITHHELD_USED: Withheld = Withheld {
    message: "something is wrong in a used file whose name does not end in `.mass`",
    hint: "such a file is never quoted; if it is MASS, rename it to see more",
};
const WITHHELD_INCLUDED: Withheld = Withheld {
    message: "something is wrong with an included file whose name ends in neither `.c` nor `.h`",
    hint: "such a file is never quoted; if it is C, rename it to see more",
};

/// Errors come before warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning about a piece of source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(super) severity: Severity,
    pub span: Span,
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    pub(super) related: Option<Related>,
}

/// A second piece of source that a diagnostic shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Related {
    pub span: Span,
    /// What it has to do with the first.
    pub relation: &'static str,
}

impl Diagnostic {
    /// A reason why the program cannot be compiled, or why its run failed.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), hint: None, related: None }
    }

    /// A remark that stops nothing.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Adds advice on what to do.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint))
    }

    /// Adds advice, if there is any.
    pub fn maybe_hint(self, hint: Option<impl Into<String>>) -> Self {
        Self { hint: hint.map(Into::into), ..self }
    }

    /// Adds a second piece of source, under a note that says what it has to do with the first.
    pub fn related(self, span: Span, relation: &'static str) -> Self {
        Self { related: Some(Related { span, relation }), ..self }
    }

    /// The message, unless it is about a file that may not be quoted. Any message of the compiler
    /// may hold words from its span, so none is trusted to be harmless.
    pub fn quotable_message(&self, sources: &SourceMap) -> &str {
        self.withheld(sources).map_or(&self.message, |withheld| withheld.message)
    }

    /// A copy with no message or hint that is about a file that may not be quoted.
    pub(super) fn quotable(&self, sources: &SourceMap) -> Self {
        self.withheld(sources).map_or_else(|| self.clone(), |withheld| self.saying(&withheld))
    }

    /// A copy that tells nothing, since it might have words of an included file.
    #[cfg(feature = "c")]
    pub fn withheld_as_included(&self) -> Self {
        self.saying(&WITHHELD_INCLUDED)
    }

    fn withheld(&self, sources: &SourceMap) -> Option<Withheld> {
        let file = sources.file_of(self.span).filter(|file| !file.may_be_quoted())?;
        Some(if file.role == FileRole::Included { WITHHELD_INCLUDED } else { WITHHELD_USED })
    }

    fn saying(&self, withheld: &Withheld) -> Self {
        Self { message: withheld.message.into(), hint: Some(withheld.hint.into()), ..*self }
    }

    /// The message, the source line with the span marked, the hint and the related line.
    pub fn render(&self, sources: &SourceMap, color: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = Group::with_title(level.primary_title(shorten(&self.message)));
        let mut main = with_excerpt(title, sources, self.span);
        if let Some(hint) = &self.hint {
            main = main.element(Level::HELP.with_name("hint").message(shorten(hint)));
        }
        let mut groups = vec![main];
        if let Some(Related { span, relation }) = self.related {
            let title = Group::with_title(Level::NOTE.secondary_title(relation));
            groups.push(with_excerpt(title, sources, span));
        }
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&groups) + "\n"
    }
}

/// `message`, cut to a length that can be read and made safe to show on a terminal.
pub(super) fn shorten(message: &str) -> String {
    let kept = &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)];
    let ellipsis = if kept.len() < message.len() { "..." } else { "" };
    printable(kept) + ellipsis
}
