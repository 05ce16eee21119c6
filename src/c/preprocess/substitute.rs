//! Puts the arguments of a macro into its body, and applies `#` and `##`.

use std::mem;

use super::lexer::{PpToken, escape, first_token, spell, text_length};
use super::limits::check_token_count;
use super::macros::{Part, PartKind};
use super::unit::Unit;
use crate::c::token::TokenKind;
use crate::source::{Diagnostic, Span};

/// One use of a macro.
pub struct Invocation {
    written_at: Span,
    /// As they were written. The variable arguments are one, which may be missing.
    arguments: Vec<Vec<PpToken>>,
    /// Each argument is expanded once at most, when that is first needed.
    expanded: Vec<Option<Vec<PpToken>>>,
    /// The index of the parameter that takes the variable arguments.
    variadic: Option<usize>,
}

impl Invocation {
    pub fn new(written_at: Span) -> Self {
        Self::with_arguments(written_at, Vec::new(), None)
    }

    pub fn with_arguments(
        written_at: Span,
        arguments: Vec<Vec<PpToken>>,
        variadic: Option<usize>,
    ) -> Self {
        Self { written_at, expanded: vec![None; arguments.len()], arguments, variadic }
    }

    fn argument(&self, index: usize) -> &[PpToken] {
        self.arguments.get(index).map_or(&[], Vec::as_slice)
    }

    /// The index of the variable arguments, if `part` is the parameter that takes them.
    fn as_variadic(&self, part: &Part) -> Option<usize> {
        self.variadic
            .filter(|&last| matches!(part.kind, PartKind::Argument(index) if index == last))
    }
}

impl Unit<'_, '_> {
    /// The tokens that a body of `parts` stands for, before they are rescanned.
    pub fn substitute(
        &mut self,
        parts: &[Part],
        invocation: &mut Invocation,
    ) -> Result<Vec<PpToken>, Diagnostic> {
        let at = invocation.written_at;
        let mut result: Vec<PpToken> = Vec::with_capacity(parts.len());
        // Where the latest run of parts that `##` joins starts in `result`. While nothing is there,
        // the run is what the standard calls a placemarker.
        let mut run_start = 0;
        let mut owes_space = false;
        for (index, part) in parts.iter().enumerate() {
            let start = result.len();
            let is_operand =
                part.is_pasted || parts.get(index + 1).is_some_and(|next| next.is_pasted);
            self.append(part, is_operand, invocation, &mut result)?;
            self.budget.spend(1 + result.len() - start, at)?;
            check_token_count(result.len(), at)?;

            if !part.is_pasted {
                run_start = start;
                owes_space |= part.token.follows_space;
            }
            if start == run_start {
                if let Some(first) = result.get_mut(start) {
                    first.follows_space = mem::take(&mut owes_space);
                }
            } else if let Some(variadic) = invocation.as_variadic(part)
                && result[start - 1].is(",")
            {
                // In gcc, `, ## __VA_ARGS__` pastes nothing, but drops a comma that nothing
                // follows.
                if variadic == invocation.arguments.len() {
                    result.pop();
                }
            } else if start < result.len() {
                let right = result.remove(start);
                result[start - 1] = self.paste(&result[start - 1], &right, at)?;
            }
        }
        Ok(result)
    }

    /// Appends what `part` stands for. An argument that is an operand of `##` is not expanded.
    fn append(
        &mut self,
        part: &Part,
        is_operand: bool,
        invocation: &mut Invocation,
        result: &mut Vec<PpToken>,
    ) -> Result<(), Diagnostic> {
        let written_at = invocation.written_at;
        match &part.kind {
            PartKind::Itself => result.push(PpToken { written_at, ..part.token.clone() }),
            PartKind::Argument(index) if is_operand => {
                result.extend_from_slice(invocation.argument(*index));
            }
            PartKind::Argument(index) => {
                result.extend_from_slice(self.expanded_argument(invocation, *index)?);
            }
            PartKind::Stringified(index) => {
                let argument = invocation.argument(*index);
                self.budget.spend(text_length(argument), written_at)?;
                let (kind, text) = (TokenKind::String, stringify(argument).into());
                result.push(PpToken { kind, text, written_at, ..part.token.clone() });
            }
            PartKind::Optional(parts) => {
                if let Some(index) = invocation.variadic
                    && !self.expanded_argument(invocation, index)?.is_empty()
                {
                    result.extend(self.substitute(parts, invocation)?);
                }
            }
        }
        Ok(())
    }

    fn expanded_argument<'i>(
        &mut self,
        invocation: &'i mut Invocation,
        index: usize,
    ) -> Result<&'i [PpToken], Diagnostic> {
        let Invocation { written_at, arguments, expanded, .. } = invocation;
        Ok(match expanded.get_mut(index) {
            None => &[],
            Some(Some(tokens)) => tokens,
            Some(slot) => slot.insert(self.expand_in_isolation(&arguments[index], *written_at)?),
        })
    }

    fn paste(&mut self, left: &PpToken, right: &PpToken, at: Span) -> Result<PpToken, Diagnostic> {
        let text = format!("{}{}", left.text, right.text);
        self.budget.spend(text.len(), at)?;
        let (kind, length) = first_token(&text);
        if length < text.len() {
            let message =
                format!("`##` cannot make one token of `{}` and `{}`", left.text, right.text);
            return Err(Diagnostic::error(at, message));
        }
        Ok(PpToken { kind, text: text.into(), written_at: at, is_painted: false, ..left.clone() })
    }
}

/// The string literal that `#` makes of an argument.
fn stringify(argument: &[PpToken]) -> String {
    let mut tokens = argument.to_vec();
    for token in &mut tokens {
        if matches!(token.kind, TokenKind::String | TokenKind::Character) {
            token.text = escape(&token.text).into();
        }
    }
    let mut text = spell(&tokens);
    // Like gcc, we drop a stray backslash that would escape the closing quote.
    if text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
        text.pop();
    }
    format!("\"{text}\"")
}
