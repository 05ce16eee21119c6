//! Binding names, and noting in the tree how far each reaches.

use super::typer::{Name, Result, Typer};
use crate::c::tree::{Binding, Meaning};

impl Typer<'_> {
    /// Ends the current scope with the token `last`, and notes in the tree how far its names reach.
    pub fn close_scope(&mut self, last: u32) {
        while let Some(mut binding) = self.scopes.pop() {
            binding.scope.last = last;
            if let Meaning::Local(local) | Meaning::VariableArray(local) = binding.meaning {
                self.tree.locals[local].scope.last = last;
            }
            if !self.is_library {
                self.tree.bindings.push(binding);
            }
        }
        self.scopes.close();
    }

    /// Brings back the names that were in scope at the token `at`. They hide those that any unit
    /// declares at file scope, which are brought back too.
    #[cfg(feature = "debug")]
    pub fn reopen_scopes(&mut self, at: u32) {
        use crate::c::token::{TokenKind, TokenRange};

        let holds_it = |scope: TokenRange| (scope.first..=scope.last).contains(&at);
        let is_of_file =
            |scope: TokenRange| self.tokens[scope.last as usize].kind == TokenKind::End;
        let mut bindings: Vec<&Binding> = self.tree.bindings.iter().collect();
        bindings.retain(|it| holds_it(it.scope) || is_of_file(it.scope));
        bindings.sort_by_key(|it| (holds_it(it.scope), it.scope.first));
        for binding in bindings {
            self.scopes.push(binding.clone());
        }
    }

    /// Gives `name` a meaning for the rest of the current scope.
    pub fn bind(&mut self, name: Name, meaning: Meaning) -> Result<()> {
        let is_allowed = match (self.scopes.meaning_here(name.text), meaning) {
            (None, _) | (_, Meaning::Tag(_)) => true,
            (Some(Meaning::Global(old, _)), Meaning::Global(new, _)) => old == new,
            // Old programs define types such as `size_t` themselves, although a header has.
            (Some(Meaning::Typedef(_)), Meaning::Typedef(_)) => true,
            _ => false,
        };
        if !is_allowed {
            let message = format!("`{}` is already declared in this scope", name.text);
            return Err(self.error(name.at, message));
        }
        self.scopes.push(Binding { name: name.text.clone(), meaning, scope: name.at });
        Ok(())
    }
}
