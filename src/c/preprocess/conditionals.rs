//! The directives from `#if` to `#endif`: which groups of lines count, and which are skipped.

use super::directives::Directive;
use super::if_expression;
use super::lexer::PpToken;
use super::limits::check_token_count;
use super::open_file::Conditional;
use super::unit::Unit;
use crate::c::token::TokenKind;
use crate::source::Diagnostic;

/// What a directive does in a conditional.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Opens,
    Continues,
    Closes,
}

impl Directive {
    pub fn conditional_role(&self) -> Option<Role> {
        match &*self.name.text {
            "if" | "ifdef" | "ifndef" => Some(Role::Opens),
            "elif" | "elifdef" | "elifndef" | "else" => Some(Role::Continues),
            "endif" => Some(Role::Closes),
            _ => None,
        }
    }
}

impl Unit<'_, '_> {
    /// Carries out a directive of a conditional, and skips to the next line that counts.
    pub fn conditional(&mut self, mut directive: Directive) -> Result<(), Diagnostic> {
        while !self.lines_count_after(&directive)? {
            // Closing the file reports a conditional that is still open.
            let Some(next) = self.skip_group()? else { break };
            directive = next;
        }
        Ok(())
    }

    fn lines_count_after(&mut self, directive: &Directive) -> Result<bool, Diagnostic> {
        let name = &*directive.name.text;
        let role = directive.conditional_role();
        let mut conditional = if role == Some(Role::Opens) {
            Conditional { opened_at: directive.span, has_chosen: false, has_else: false }
        } else {
            let stray = || directive.error(format!("this `#{name}` belongs to no `#if`"));
            self.file().conditionals.pop().ok_or_else(stray)?
        };
        if role == Some(Role::Closes) {
            return Ok(true);
        }
        if conditional.has_else {
            return Err(directive.error(format!("`#{name}` cannot follow `#else`")));
        }
        let is_chosen = !conditional.has_chosen && self.holds(directive)?;
        conditional.has_chosen |= is_chosen;
        conditional.has_else = name == "else";
        self.file().conditionals.push(conditional);
        Ok(is_chosen)
    }

    /// Skips a group with all that is nested in it, and returns the directive that ends it.
    fn skip_group(&mut self) -> Result<Option<Directive>, Diagnostic> {
        let mut depth = 0;
        while let Some(token) = self.next_as_written()? {
            if token.starts_directive()
                && let Some(directive) = self.take_directive(&token)?
            {
                match directive.conditional_role() {
                    Some(Role::Opens) => depth += 1,
                    Some(_) if depth == 0 => return Ok(Some(directive)),
                    Some(Role::Closes) => depth -= 1,
                    Some(Role::Continues) | None => {}
                }
            }
        }
        Ok(None)
    }

    fn holds(&mut self, directive: &Directive) -> Result<bool, Diagnostic> {
        let Directive { name, operands, span } = directive;
        match &*name.text {
            "else" => Ok(true),
            "ifdef" | "elifdef" => Ok(self.is_defined(directive.macro_name()?)),
            "ifndef" | "elifndef" => Ok(!self.is_defined(directive.macro_name()?)),
            _ => {
                let tokens = self.read_in_isolation(operands, *span, Self::next_in_condition)?;
                if_expression::holds(&tokens, *span)
            }
        }
    }

    fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name) || name == "__has_include"
    }

    /// The next token of a condition, with 1 or 0 for each `defined` and `__has_include`.
    fn next_in_condition(&mut self) -> Result<Option<PpToken>, Diagnostic> {
        let Some(token) = self.next_expanded()? else { return Ok(None) };
        let answer = match &*token.text {
            "defined" => self.defined_operator(&token)?,
            "__has_include" => self.has_include_operator(&token)?,
            _ => return Ok(Some(token)),
        };
        Ok(Some(PpToken::new(TokenKind::Number, if answer { "1" } else { "0" }, token.written_at)))
    }

    fn defined_operator(&mut self, keyword: &PpToken) -> Result<bool, Diagnostic> {
        let malformed = || keyword.error("`defined` needs a name, which may be in parentheses");
        let mut next = || self.next_unexpanded()?.ok_or_else(malformed);
        let first = next()?;
        let (name, is_closed) =
            if first.is("(") { (next()?, next()?.is(")")) } else { (first, true) };
        if name.is_identifier() && is_closed {
            Ok(self.is_defined(&name.text))
        } else {
            Err(malformed())
        }
    }

    fn has_include_operator(&mut self, keyword: &PpToken) -> Result<bool, Diagnostic> {
        let malformed = || keyword.error("`__has_include` needs a file's name in parentheses");
        self.next_expanded()?.filter(|open| open.is("(")).ok_or_else(malformed)?;
        let mut operand = Vec::new();
        loop {
            match self.next_expanded()?.ok_or_else(malformed)? {
                close if close.is(")") => break,
                token => operand.push(token),
            }
            check_token_count(operand.len(), keyword.written_at)?;
        }
        Ok(self.find_header(&operand, keyword.written_at)?.1.is_some())
    }
}
