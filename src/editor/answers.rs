//! The answers, as plain data.

use std::ops;

use super::position::{Place, Range};

/// Whether a diagnostic stops the program from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// The code is legal, but seldom meant.
    Warning,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Which of the two it is.
    pub severity: Severity,
    /// The text to mark. It is in a bundled file only if the main file is.
    pub place: Place,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// A second piece of source, and what it has to do with the first.
    pub related: Option<(Place, String)>,
}

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A `do`, or `main`.
    State,
    /// A `def` with parameters.
    Macro,
    /// A `def` without.
    Constant,
    /// A member of an `enum`.
    EnumConstant,
    /// A `cell` that is no array.
    Cell,
    /// A `cell` with `[…]`.
    Array,
    /// An `option`.
    Option,
    /// A `record`.
    Record,
    /// A field of a record.
    Field,
    /// The alias in a `use … as …`.
    Module,
    /// A parameter, or the result of a state.
    Parameter,
    /// What a `let` declares, or a macro such as `for`.
    Local,
    /// A `test`.
    Test,
    /// A call that needs no item, such as `print`.
    BuiltIn,
    /// A word of the grammar, such as `let`.
    Keyword,
}

/// What to show while the pointer rests on a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name.
    pub range: Range,
    /// What there is to say. Its code blocks are marked `mass`.
    pub markdown: String,
}

/// A word that could stand at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub name: String,
    /// What it stands for.
    pub kind: Kind,
    /// How it is declared, in one line.
    pub declaration: String,
    /// Its comment, which may be empty.
    pub comment: String,
}

/// One way to make the call in which the cursor is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The name with its parameters, such as `gcd(x, y) -> r`.
    pub text: String,
    /// The bytes of `text` that each parameter takes.
    pub parameters: Vec<ops::Range<usize>>,
    /// The parameter at the cursor, unless there are too few.
    pub active: Option<usize>,
    /// The item's comment, which may be empty.
    pub comment: String,
}

/// An entry in the outline of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The item's name, the title of a test, or for a state without a name such as `do 1`.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// All of its text.
    pub whole: Range,
    /// The part of `whole` that names it.
    pub name_range: Range,
    /// The fields of a record.
    pub children: Vec<Symbol>,
}

/// Why a name cannot be renamed. Its `Display` is a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RenameError(pub(super) String);
