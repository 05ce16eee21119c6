//! Tokens, as the preprocessor hands them to the parser.
//!
//! The tokens of all of a program's files are in one list. Everything that is made from them
//! remembers its [`TokenRange`], which leads both to the text as it was written and to the
//! preprocessed text.

use std::sync::Arc;

use crate::source::{Diagnostic, Span};

/// What the preprocessor knows of a token. Keywords are still identifiers, and numbers still text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    /// Anything that starts like a number, such as `0x1fUL`, `1e+5` or `1.2.3`.
    Number,
    /// A character constant, with its quotes and any prefix.
    Character,
    /// A string literal, with its quotes and any prefix.
    String,
    /// A digraph has the text of the punctuator that it stands for.
    Punctuator,
    /// A character that belongs to no token, such as `@` or a lone quote.
    Other,
    /// The end of a translation unit.
    End,
}

/// One token of the preprocessed text.
#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Its spelling, without trigraphs and line splices.
    pub text: Arc<str>,
    /// Where it is spelt, which may be in the body of a macro.
    pub spelt_at: Span,
    /// Where the user sees it. For a token from the body of a macro, that is the outermost use of a
    /// macro that led to it. For any other, such as one of an argument, it is where it is spelt.
    pub written_at: Span,
    /// The limit that `#pragma pack` has set at this point, if it has set one.
    pub max_alignment: Option<u8>,
}

/// The tokens from `first` to `last`, both included, as indexes into the program's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenRange {
    pub first: u32,
    pub last: u32,
}

impl TokenRange {
    /// The range of the one token at `index`.
    pub fn single(index: u32) -> Self {
        Self { first: index, last: index }
    }

    /// The range from the start of this one to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { first: self.first, last: other.last }
    }

    /// The text that the user wrote for these tokens.
    pub fn written_at(self, tokens: &[Token]) -> Span {
        covering(tokens[self.first as usize].written_at, tokens[self.last as usize].written_at)
    }

    /// An error at that text. If the tokens start in the body of a macro, it shows that too.
    pub fn error(self, tokens: &[Token], message: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(self.written_at(tokens), message);
        let first = &tokens[self.first as usize];
        if first.spelt_at == first.written_at {
            return error;
        }
        error.related(first.spelt_at, "it comes from this macro")
    }
}

/// The span that covers two others. A macro may reorder its arguments, so either may come first.
pub fn covering(one: Span, other: Span) -> Span {
    Span { start: one.start.min(other.start), end: one.end.max(other.end) }
}
