//! The lines that start with `#`, apart from conditionals.

use std::sync::Arc;

use super::files::{Found, HeaderName};
use super::lexer::{PpToken, first_token, spell, text_length};
use super::limits::{MAX_INCLUDE_DEPTH, MAX_WARNINGS};
use super::macros::Macro;
use super::open_file::OpenFile;
use super::unit::Unit;
use crate::c::token::TokenKind;
use crate::source::{Diagnostic, Span};

/// A line that starts with `#` and has more than that.
pub struct Directive {
    pub name: PpToken,
    pub operands: Vec<PpToken>,
    /// The whole line.
    pub span: Span,
}

impl Directive {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span, message)
    }

    /// The first operand, which must be a name.
    pub fn macro_name(&self) -> Result<&Arc<str>, Diagnostic> {
        match self.operands.first() {
            Some(name) if name.is_identifier() && !name.is("defined") => Ok(&name.text),
            _ => Err(self.error(format!("`#{}` needs the name of a macro", self.name.text))),
        }
    }
}

impl Unit<'_, '_> {
    /// Takes the rest of the line that `hash` starts.
    pub fn take_directive(&mut self, hash: &PpToken) -> Result<Option<Directive>, Diagnostic> {
        let Some((name, operands)) = self.file().take_line().split_first() else { return Ok(None) };
        let span = hash.written_at.to(operands.last().unwrap_or(name).written_at);
        let directive = Directive { name: name.clone(), operands: operands.to_vec(), span };
        self.budget.spend(text_length(&directive.operands), span)?;
        Ok(Some(directive))
    }

    /// Carries out the directive that `hash` starts.
    pub fn directive(&mut self, hash: &PpToken) -> Result<(), Diagnostic> {
        let Some(directive) = self.take_directive(hash)? else { return Ok(()) };
        let Directive { name, operands, span } = &directive;
        match &*name.text {
            "define" => {
                let name = directive.macro_name()?.clone();
                self.macros.insert(name, Arc::new(Macro::parse(&operands[1..])?));
            }
            "undef" => {
                self.macros.remove(directive.macro_name()?);
            }
            "include" => self.include(&directive)?,
            "line" => self.line(operands, *span)?,
            "pragma" => self.pragma(operands, *span)?,
            "error" => return Err(directive.error(format!("#error {}", spell(operands)))),
            "warning" => self.warn(*span, format!("#warning {}", spell(operands))),
            // A first line of `#!/usr/bin/env mass` makes the file executable.
            "!" if self.files.line_of(*span) == 1 => {}
            "ident" | "sccs" => {}
            // The output of another preprocessor has lines such as `# 12 "file.c"`.
            _ if name.kind == TokenKind::Number => {
                self.line(&[std::slice::from_ref(name), operands].concat(), *span)?;
            }
            _ if directive.conditional_role().is_some() => self.conditional(directive)?,
            other => return Err(name.error(format!("there is no directive `#{other}`"))),
        }
        Ok(())
    }

    fn include(&mut self, directive: &Directive) -> Result<(), Diagnostic> {
        let at = directive.span;
        let operands = self.expand_in_isolation(&directive.operands, at)?;
        let (header, found) = self.find_header(&operands, at)?;
        let file = found.ok_or_else(|| missing(&header, at))?;
        if self.included_once.contains(&file.name) {
            return Ok(());
        }
        if self.open_files.len() >= MAX_INCLUDE_DEPTH {
            let message =
                format!("files include files deeper than the limit of {MAX_INCLUDE_DEPTH}");
            let hint = "a file that includes itself needs a guard, such as `#pragma once`";
            return Err(directive.error(message).hint(hint));
        }
        self.open_files.push(OpenFile::new(file));
        Ok(())
    }

    /// The header that `tokens` name, with its file if there is one.
    pub fn find_header(
        &mut self,
        tokens: &[PpToken],
        at: Span,
    ) -> Result<(HeaderName, Found), Diagnostic> {
        self.budget.spend(text_length(tokens), at)?;
        let header = header_name(tokens, at)?;
        let from = self.file().lexed.clone();
        let found = self.files.header(&header, &from, at)?;
        Ok((header, found))
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Messages still show the true position.
    fn line(&mut self, operands: &[PpToken], at: Span) -> Result<(), Diagnostic> {
        let operands = self.expand_in_isolation(operands, at)?;
        let malformed =
            || Diagnostic::error(at, "`#line` takes a decimal number, and then a name in quotes");
        let number = operands.first().and_then(|number| number.text.parse::<u32>().ok());
        let next_line = self.files.line_of(at.last()) + 1;
        self.file().line_shift = i64::from(number.ok_or_else(malformed)?) - next_line as i64;
        match operands.get(1) {
            Some(name) if name.kind == TokenKind::String => {
                self.file().presumed_name = name.text.clone();
            }
            Some(_) => return Err(malformed()),
            None => {}
        }
        Ok(())
    }

    /// A pragma that is not known is ignored, as the standard asks.
    fn pragma(&mut self, operands: &[PpToken], at: Span) -> Result<(), Diagnostic> {
        let words: Vec<&str> = operands.iter().map(|token| &*token.text).collect();
        match words[..] {
            ["once", ..] => {
                let name = self.file().lexed.name.clone();
                self.included_once.insert(name);
            }
            ["push_macro", "(", name, ")", ..] => {
                let name = name.trim_matches('"');
                let saved = self.macros.get(name).cloned();
                self.pushed_macros.entry(name.into()).or_default().push(saved);
            }
            ["pop_macro", "(", name, ")", ..] => {
                let name = name.trim_matches('"');
                let Some(saved) = self.pushed_macros.get_mut(name).and_then(Vec::pop) else {
                    return Ok(());
                };
                match saved {
                    Some(definition) => self.macros.insert(name.into(), definition),
                    None => self.macros.remove(name),
                };
            }
            ["pack", ..] => self.packing.apply(&words[1..]).map_err(|_| {
                let message = "`#pragma pack` takes `(N)`, `()`, `(push)`, `(push, N)` or `(pop)`";
                Diagnostic::error(at, message).hint("N is 1, 2, 4, 8 or 16")
            })?,
            _ => {}
        }
        Ok(())
    }

    /// Carries out `_Pragma("…")`, whose `keyword` has been read.
    pub fn pragma_operator(&mut self, keyword: &PpToken) -> Result<(), Diagnostic> {
        let malformed = || keyword.error("`_Pragma` needs a string in parentheses");
        let mut next = || self.next_expanded()?.ok_or_else(malformed);
        let (open, string, close) = (next()?, next()?, next()?);
        if !(open.is("(") && string.kind == TokenKind::String && close.is(")")) {
            return Err(malformed());
        }
        let at = keyword.written_at;
        self.budget.spend(string.text.len(), at)?;
        let quoted = string.text.trim_start_matches(char::is_alphanumeric);
        let text = quoted[1..quoted.len() - 1].replace("\\\"", "\"").replace("\\\\", "\\");
        let mut operands = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (kind, length) = first_token(rest);
            operands.push(PpToken::new(kind, &rest[..length], at));
            rest = rest[length..].trim_start();
        }
        self.pragma(&operands, at)
    }

    fn warn(&mut self, at: Span, message: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.insert(at, message);
        }
    }
}

fn header_name(tokens: &[PpToken], at: Span) -> Result<HeaderName, Diagnostic> {
    let text = spell(tokens);
    let between = |open, close| text.strip_prefix(open)?.split_once(close).map(|(path, _)| path);
    match (between('"', '"'), between('<', '>')) {
        (Some(path), _) | (_, Some(path)) if !path.is_empty() => {
            Ok(HeaderName { path: path.into(), is_quoted: text.starts_with('"') })
        }
        _ => Err(Diagnostic::error(at, "expected the name of a file, as \"name\" or <name>")),
    }
}

fn missing(HeaderName { path, is_quoted }: &HeaderName, at: Span) -> Diagnostic {
    let reason = if *is_quoted {
        "there is no such file beside this one, in an include folder or in the library"
    } else {
        "the library has no such header, and no include folder has it"
    };
    Diagnostic::error(at, format!("cannot include `{path}`: {reason}"))
}
