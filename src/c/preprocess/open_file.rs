//! A file that is being read.

use std::rc::Rc;
use std::sync::Arc;

use super::files::LexedFile;
use super::lexer::{PpToken, string_literal};
use crate::source::{Diagnostic, Span};

/// A place in a file, with what the directives before it have said about the file.
pub struct OpenFile {
    pub lexed: Rc<LexedFile>,
    /// The index of its next token.
    position: usize,
    /// The innermost is last.
    pub conditionals: Vec<Conditional>,
    /// The value of `__FILE__`, with its quotes.
    pub presumed_name: Arc<str>,
    /// What `#line` has added to the value of `__LINE__`.
    pub line_shift: i64,
}

/// An `#if` whose `#endif` is still to come.
pub struct Conditional {
    pub opened_at: Span,
    /// Whether one of its groups has been chosen.
    pub has_chosen: bool,
    pub has_else: bool,
}

impl OpenFile {
    pub fn new(lexed: Rc<LexedFile>) -> Self {
        let presumed_name = string_literal(&lexed.name).into();
        Self { lexed, position: 0, conditionals: Vec::new(), presumed_name, line_shift: 0 }
    }

    pub fn peek(&self) -> Option<&PpToken> {
        self.lexed.tokens.get(self.position)
    }

    pub fn take_token(&mut self) -> Option<PpToken> {
        let token = self.peek()?.clone();
        self.position += 1;
        Some(token)
    }

    /// Takes the tokens up to the start of the next line.
    pub fn take_line(&mut self) -> &[PpToken] {
        let rest = &self.lexed.tokens[self.position..];
        let length = rest.iter().take_while(|token| !token.starts_line).count();
        self.position += length;
        &rest[..length]
    }

    pub fn close(self) -> Result<(), Diagnostic> {
        match self.conditionals.last() {
            Some(open) => Err(Diagnostic::error(open.opened_at, "this lacks its `#endif`")),
            None => Ok(()),
        }
    }
}
