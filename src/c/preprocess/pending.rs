//! The tokens that come before the rest of the file, as a stack of lists.

use std::sync::Arc;
use std::vec;

use rustc_hash::FxHashSet;

use super::lexer::PpToken;
use super::limits::{check_nesting, check_token_count};
use crate::source::{Diagnostic, Span};

/// What macros have expanded to, and what is being expanded in isolation.
#[derive(Default)]
pub struct Pending {
    lists: Vec<List>,
    active_macros: FxHashSet<Arc<str>>,
    /// For each isolated list, the number of tokens in it and in those below it.
    isolated_counts: Vec<usize>,
    /// Whether the next token inherits a space from the name of a macro.
    pub owes_space: bool,
}

struct List {
    tokens: vec::IntoIter<PpToken>,
    /// The macro that expanded to them. An isolated list has none.
    of_macro: Option<Arc<str>>,
}

impl Pending {
    /// The list that has the next token, or an isolated one that has run out.
    pub fn current(&mut self) -> Option<&mut vec::IntoIter<PpToken>> {
        while let Some(List { tokens, of_macro: Some(finished) }) = self.lists.last()
            && tokens.len() == 0
        {
            self.active_macros.remove(finished);
            self.lists.pop();
        }
        self.lists.last_mut().map(|list| &mut list.tokens)
    }

    /// Pushes what the macro `name` has expanded to. The first token takes the name's spacing.
    pub fn push_expansion(&mut self, name: &PpToken, mut tokens: Vec<PpToken>) {
        if let Some(first) = tokens.first_mut() {
            first.follows_space = false;
        }
        self.owes_space = name.follows_space;
        self.active_macros.insert(name.text.clone());
        self.lists.push(List { tokens: tokens.into_iter(), of_macro: Some(name.text.clone()) });
    }

    /// Whether `token` names a macro whose expansion is being rescanned.
    pub fn is_active(&self, token: &PpToken) -> bool {
        token.is_identifier() && self.active_macros.contains(&token.text)
    }

    /// Pushes a list beyond which nothing can be read. Its tokens are written `at`.
    pub fn begin_isolation(&mut self, tokens: Vec<PpToken>, at: Span) -> Result<(), Diagnostic> {
        let count = self.isolated_counts.last().unwrap_or(&0) + tokens.len();
        self.isolated_counts.push(count);
        self.lists.push(List { tokens: tokens.into_iter(), of_macro: None });
        check_token_count(count, at)?;
        check_nesting(self.isolated_counts.len(), at)
    }

    /// Pops the innermost isolated list, which has been read to its end.
    pub fn end_isolation(&mut self) {
        self.lists.pop();
        self.isolated_counts.pop();
    }
}
