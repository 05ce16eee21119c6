//! The errors and warnings.

use super::analysis::Analysis;
use super::answers::{Diagnostic, Severity};
use super::position::{Place, Range};
use crate::source::{self, Diagnostics, Message, SourceMap, Span, bundle};
#[cfg(feature = "c")]
use crate::{COptions, DEFAULT_MAX_MEMORY, Loader, Program, Source};

impl Analysis {
    /// What `mass check` would report: the errors and then the warnings, in all the files.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        placed(&self.diagnostics, &self.sources, &self.main)
    }
}

/// What [`Program::build_c`] has to say of a C program: its first error, and then its warnings.
#[cfg(feature = "c")]
pub fn c_diagnostics(main: Source, options: &COptions, loader: &mut dyn Loader) -> Vec<Diagnostic> {
    let name = main.name.clone();
    match Program::build_c(main, options, loader, DEFAULT_MAX_MEMORY) {
        Ok(program) => placed(&program.warnings, &program.image.sources, &name),
        Err(error) => placed(&error.diagnostics, &error.sources, &name),
    }
}

fn placed(diagnostics: &Diagnostics, sources: &SourceMap, main: &str) -> Vec<Diagnostic> {
    let messages = diagnostics.messages(sources);
    messages.into_iter().map(|message| diagnostic(message, sources, main)).collect()
}

fn diagnostic(message: Message, sources: &SourceMap, main: &str) -> Diagnostic {
    let is_bundled =
        |span| sources.file_of(span).is_some_and(|file| bundle::path_of(&file.name).is_some());
    let mut span = message.span;
    let mut related = message.related;
    // No one has a bundled file open, so what is wrong there is shown in the user's own files.
    if is_bundled(span) && bundle::path_of(main).is_none() {
        let own = related.map(|(span, _)| span).filter(|&span| !is_bundled(span));
        related = Some((span, "it shows in a bundled file, here"));
        span = own.unwrap_or(Span::NOWHERE);
    }
    let top = || Place { file: main.into(), range: Range::default() };
    let place_of = |span| Place::of(sources, span);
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
