//! Errors and warnings, and how they look.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rustc_hash::FxHashSet;

use super::text::acts_on_terminal;
use super::{SourceMap, Span, printable};

/// More than this many errors, or warnings, help no one.
const MOST_SHOWN: usize = 20;
/// How many bytes of a long line are shown on either side of a position, and of a long message.
const CONTEXT: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    is_error: bool,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    /// A second position, and what it has to do with the first.
    related: Option<(Span, &'static str)>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { is_error: true, span, message: message.into(), hint: None, related: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(span, message) }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint))
    }

    pub fn maybe_hint(self, hint: Option<impl Into<String>>) -> Self {
        Self { hint: hint.map(Into::into), ..self }
    }

    pub fn related(self, span: Span, relation: &'static str) -> Self {
        Self { related: Some((span, relation)), ..self }
    }

    /// The message, then the source line with the position marked, then the hint.
    pub fn render(&self, sources: &SourceMap, color: bool) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let title = Group::with_title(level.primary_title(shorten(&self.message)));
        let mut groups = vec![with_excerpt(title, sources, self.span)];
        if let Some(hint) = &self.hint {
            let hint = Level::HELP.with_name("hint").message(shorten(hint));
            groups = groups.into_iter().map(|group| group.element(hint.clone())).collect();
        }
        if let Some((span, relation)) = self.related {
            let title = Group::with_title(Level::NOTE.secondary_title(relation));
            groups.push(with_excerpt(title, sources, span));
        }
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&groups) + "\n"
    }
}

fn shorten(message: &str) -> String {
    let kept = &message[..message.floor_char_boundary(CONTEXT)];
    printable(kept) + if kept.len() < message.len() { "..." } else { "" }
}

fn with_excerpt<'a>(group: Group<'a>, sources: &SourceMap, span: Span) -> Group<'a> {
    let (Some(file), Some(at)) = (sources.file_of(span), sources.locate(span)) else {
        return group;
    };
    let (line, marked) = (file.line_range(at.line), file.range(span));
    let boundary =
        |offset: usize| file.text.floor_char_boundary(offset.clamp(line.start, line.end));
    let (start, end) = (boundary(marked.start), boundary(marked.end.min(marked.start + CONTEXT)));
    let from = boundary(start.saturating_sub(CONTEXT));
    let piece = |range: Range<usize>| -> String {
        let harmless = |c| if c != '\t' && acts_on_terminal(c) { '\u{fffd}' } else { c };
        file.text[range].chars().map(harmless).collect()
    };
    let (before, within) = (piece(from..start), piece(start..end));
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + within.len());
    let text = before + &within + &piece(end..boundary(end + CONTEXT)) + "\n";
    let snippet = Snippet::source(text).line_start(at.line).annotation(mark);
    if from == line.start {
        return group.element(snippet.path(printable(&at.file)));
    }
    // The renderer would count columns from where the line was cut.
    let origin = Origin::path(printable(&at.file)).line(at.line).char_column(at.column);
    group.element(origin).element(snippet)
}

/// What a compilation has to say: once for each position, however often a macro repeats it.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    seen: FxHashSet<(bool, Span)>,
    left_out: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.seen.insert((diagnostic.is_error, diagnostic.span)) {
            let list = if diagnostic.is_error { &mut self.errors } else { &mut self.warnings };
            if list.len() < MOST_SHOWN { list.push(diagnostic) } else { self.left_out += 1 }
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether looking for more errors is pointless.
    pub fn is_full(&self) -> bool {
        self.errors.len() == MOST_SHOWN
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.errors.first()
    }

    pub fn has_reported(&self, error_at: Span) -> bool {
        self.seen.contains(&(true, error_at))
    }

    /// How many have been reported.
    pub fn count(&self) -> usize {
        self.seen.len()
    }

    /// Errors, then warnings, each in the order of the source.
    pub fn render(&self, sources: &SourceMap, color: bool) -> String {
        let mut all: Vec<_> = self.errors.iter().chain(&self.warnings).collect();
        all.sort_by_key(|diagnostic| (!diagnostic.is_error, diagnostic.span));
        let mut parts: Vec<_> = all.iter().map(|one| one.render(sources, color)).collect();
        if self.left_out > 0 || self.is_full() {
            parts.push(format!("note: at most {MOST_SHOWN} errors and warnings each are shown\n"));
        }
        parts.join("\n")
    }
}
