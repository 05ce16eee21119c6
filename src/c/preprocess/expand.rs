//! Finds the uses of macros, and rescans what they expand to.
//!
//! Tokens come from a stack of lists, and from the file when that is empty. A use of a macro pushes
//! its body with the arguments put in. The macro is *active* until a token beyond that list is
//! asked for, and its name is *painted* if it is read meanwhile. So an expansion is rescanned
//! together with the text that follows it, and may take its arguments from there:
//!
//! ```text
//! #define return return do
//! #define do(x, y) (a - x || y) &&
//!
//! return(1, z)    the list `return do` is pushed, and its `return` is painted
//! do(1, z)        looking for `(` ends that list, and finds it in the file
//! ```
//!
//! An argument, or the line of a directive, is expanded in *isolation*: nothing is read beyond the
//! end of its list.

use std::mem;
use std::sync::Arc;

use super::lexer::PpToken;
use super::limits::check_token_count;
use super::macros::{Body, Computed, Macro, Parameters};
use super::substitute::Invocation;
use super::unit::Unit;
use crate::c::token::{TokenKind, covering};
use crate::source::{Diagnostic, Span, with_stack};

impl Unit<'_, '_> {
    /// The next token that is no use of a macro. It is `None` at the end of a file or an isolation.
    pub fn next_expanded(&mut self) -> Result<Option<PpToken>, Diagnostic> {
        while let Some(token) = self.next_unexpanded()? {
            match self.macro_named(&token).cloned() {
                Some(used) if used.parameters.is_none() || self.parenthesis_follows() => {
                    self.expand(&token, &used)?;
                }
                _ => return Ok(Some(token)),
            }
        }
        Ok(None)
    }

    /// The next token, even if it names a macro.
    pub fn next_unexpanded(&mut self) -> Result<Option<PpToken>, Diagnostic> {
        let owes_space = mem::take(&mut self.pending.owes_space);
        let next = match self.pending.current() {
            Some(list) => list.next(),
            None => self.next_from_file()?,
        };
        let Some(mut token) = next else { return Ok(None) };
        token.follows_space |= owes_space;
        token.is_painted |= self.pending.is_active(&token);
        Ok(Some(token))
    }

    /// Expands `tokens`, which are written `at`, as if nothing followed them.
    pub fn expand_in_isolation(
        &mut self,
        tokens: &[PpToken],
        at: Span,
    ) -> Result<Vec<PpToken>, Diagnostic> {
        self.read_in_isolation(tokens, at, Self::next_expanded)
    }

    /// Collects what `next` yields while there is nothing to read but `tokens`.
    pub fn read_in_isolation(
        &mut self,
        tokens: &[PpToken],
        at: Span,
        next: fn(&mut Self) -> Result<Option<PpToken>, Diagnostic>,
    ) -> Result<Vec<PpToken>, Diagnostic> {
        self.budget.spend(tokens.len(), at)?;
        self.pending.begin_isolation(tokens.to_vec(), at)?;
        let mut result = Vec::new();
        while let Some(token) = with_stack(|| next(self))? {
            result.push(token);
            check_token_count(result.len(), at)?;
        }
        self.pending.end_isolation();
        Ok(result)
    }

    fn macro_named(&self, token: &PpToken) -> Option<&Arc<Macro>> {
        if token.is_identifier() && !token.is_painted { self.macros.get(&token.text) } else { None }
    }

    fn parenthesis_follows(&mut self) -> bool {
        let next = match self.pending.current() {
            Some(list) => list.as_slice().first(),
            None => self.file().peek(),
        };
        next.is_some_and(|token| token.is("("))
    }

    /// Replaces the use of a macro that starts with `name`.
    fn expand(&mut self, name: &PpToken, used: &Macro) -> Result<(), Diagnostic> {
        let mut invocation = match used.parameters {
            Some(parameters) => self.take_arguments(name, parameters)?,
            None => Invocation::new(name.written_at),
        };
        let tokens = match &used.body {
            Body::Written(parts) => self.substitute(parts, &mut invocation)?,
            Body::Computed(computed) => vec![self.compute(*computed, name)],
        };
        self.pending.push_expansion(name, tokens);
        Ok(())
    }

    /// Reads from the `(` after `name` to the `)` that matches it.
    fn take_arguments(
        &mut self,
        name: &PpToken,
        Parameters { count, is_variadic }: Parameters,
    ) -> Result<Invocation, Diagnostic> {
        let unclosed = || name.error(format!("the arguments of `{}` lack their `)`", name.text));
        self.next_unexpanded()?;
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut depth = 0;
        let close = loop {
            let token = self.next_unexpanded()?.ok_or_else(unclosed)?;
            let takes_commas = is_variadic && arguments.len() + 1 == count;
            if depth == 0 && token.is(")") {
                break token;
            } else if depth == 0 && token.is(",") && !takes_commas {
                arguments.push(mem::take(&mut argument));
            } else {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                argument.push(token);
            }
        };
        // `()` is one empty argument only where one is needed.
        let needed = count - usize::from(is_variadic);
        if needed > 0 || !arguments.is_empty() || !argument.is_empty() {
            arguments.push(argument);
        }

        let at = covering(name.written_at, close.written_at);
        if !(needed..=count).contains(&arguments.len()) {
            let least = if is_variadic { "at least " } else { "" };
            let plural = if needed == 1 { "" } else { "s" };
            let (name, given) = (&name.text, arguments.len());
            let message =
                format!("the macro `{name}` takes {least}{needed} argument{plural}, not {given}");
            return Err(Diagnostic::error(at, message));
        }
        Ok(Invocation::with_arguments(at, arguments, is_variadic.then_some(needed)))
    }

    fn compute(&mut self, computed: Computed, name: &PpToken) -> PpToken {
        let number = |value: i64| (TokenKind::Number, value.to_string().into());
        let (kind, text) = match computed {
            Computed::File => (TokenKind::String, self.file().presumed_name.clone()),
            Computed::BaseFile => (TokenKind::String, self.open_files[0].presumed_name.clone()),
            Computed::Line => {
                number(self.files.line_of(name.written_at) as i64 + self.file().line_shift)
            }
            Computed::IncludeLevel => number(self.open_files.len() as i64 - 1),
            Computed::Counter => {
                self.counter += 1;
                number(self.counter as i64 - 1)
            }
        };
        PpToken { kind, text, ..name.clone() }
    }
}
