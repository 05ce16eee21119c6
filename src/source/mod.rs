//! Source files, positions in them, and messages about those positions.
//!
//! A [`Loader`] finds each [`Source`], which is still bytes. The [`SourceMap`] holds them as text,
//! and a [`Span`] is a piece of that text. A [`Diagnostic`] says something about a span.

pub mod bundle;
#[cfg(feature = "c")]
mod c_inputs;
mod diagnostic;
mod diagnostics;
mod excerpt;
mod file;
mod loader;
mod map;
#[cfg(feature = "editor")]
mod message;
mod position;
mod stack;
mod text;

#[cfg(all(feature = "c", feature = "debug"))]
pub use c_inputs::Transcript;
#[cfg(feature = "c")]
pub use c_inputs::{CInputs, COptions, Transcriber};
pub use diagnostic::Diagnostic;
pub use diagnostics::Diagnostics;
pub use file::{File, FileRole};
pub use loader::{Loader, MAX_SOURCE_BYTES, NoFiles, Source};
pub use map::SourceMap;
pub use position::{Location, Span};
pub use stack::with_stack;
pub use text::{header_comment, printable};
#[cfg(feature = "editor")]
pub use {diagnostic::Severity, message::Message};
#[cfg(feature = "cli")]
pub use {
    file::{has_c_extension, has_program_extension},
    text::{acts_on_terminal, decode},
};
