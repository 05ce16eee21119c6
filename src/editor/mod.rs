//! What an editor asks about MASS source: its errors, what a name means, what could come next.
//!
//! An [`Analysis`] is one state of a program's text. Make a new one after each edit, and ask it.
//! Nothing here does input or output, and no text is too broken to ask about.
//!
//! ```
//! use mass::editor::{Analysis, Position};
//!
//! let analysis = Analysis::of_text("count.mass", "cell total;\ndo 1 { total += totl; }");
//! let error = &analysis.diagnostics()[0];
//! assert_eq!(error.message, "unknown name `totl`");
//! assert_eq!(error.hint.as_deref(), Some("did you mean `total`?"));
//!
//! let definitions = analysis.definitions("count.mass", Position { line: 1, column: 7 });
//! assert_eq!(definitions[0].range.start, Position { line: 0, column: 5 });
//! ```
//!
//! A question names its file as the [`Source`](crate::Source) did. A file that is no part of the
//! program gets an empty answer. The names of the prelude and of the library's files start with
//! `bundled:`, and [`Analysis::text`] has their text.

mod analysis;
mod answers;
mod built_ins;
mod bundled;
mod completion;
mod describe;
mod diagnostics;
mod edited;
mod extents;
mod formatting;
mod highlighting;
mod hover;
mod navigation;
mod numbers;
mod position;
mod rename;
mod signatures;
mod symbols;
mod tokens;
mod unfold;

pub use analysis::Analysis;
pub use answers::{Completion, Diagnostic, Hover, Kind, RenameError, Severity, Signature, Symbol};
pub use bundled::{BundledProgram, bundled_files, bundled_programs};
#[cfg(feature = "c")]
pub use diagnostics::c_diagnostics;
pub use formatting::format;
pub use highlighting::{Highlight, highlights};
pub use position::{Place, Position, Range};
