//! The program's own flags.

use super::items::{Author, CellId};
use super::scope::Scope;
use super::{Expanded, Expander};
use crate::kernel::{Address, OptionKind, ProgramOption};
use crate::notation::syntax::{Allowed, ExprId, FirstValue, OptionItem};
use crate::source::Diagnostic;

const MAX_OPTIONS: usize = 1_000;

const KINDS: &str = concat!(
    r#"the kinds are `option quiet: "…";`, `option count in 1..9 = 3: "…";`, "#,
    r#"`option side in ["left", "right"] = "left": "…";` and `option title[80] = "": "…";`"#,
);

impl<'a> Expander<'a> {
    pub(super) fn options(&mut self) -> Expanded<Vec<ProgramOption>> {
        if let Some((extra, _)) = self.items.options.get(MAX_OPTIONS) {
            let message = format!("this option is over the limit of {MAX_OPTIONS}");
            return Err(self.abandon(Diagnostic::error(extra.cell.name.span, message)));
        }
        let mut options = Vec::new();
        for &(item, cell) in &self.items.options {
            let (name, span) = (&self.ast[item.cell.name.symbol], item.cell.name.span);
            let kind = match name {
                "help" => Err("`--help` is taken: it shows the program's options"),
                "a" => Err("an option cannot be called `a`: it would hide the running state"),
                _ if name.starts_with('_') => Err("an option's name starts with a letter"),
                _ => self.option_kind(item, cell)?,
            };
            match kind {
                Ok(kind) => {
                    let address = self.memory.addresses[cell.0].unwrap_or(Address(0));
                    options.push(ProgramOption {
                        name: name.into(),
                        help: item.help.clone(),
                        kind,
                        address,
                        span,
                    });
                }
                Err(message) => self.report(Diagnostic::error(span, message).hint(KINDS))?,
            }
        }
        Ok(options)
    }

    fn option_kind(
        &mut self,
        item: &OptionItem,
        cell: CellId,
    ) -> Expanded<Result<OptionKind, &'static str>> {
        let scope = &self.item_scope(Author::Program);
        let default = match item.cell.first {
            None => None,
            Some(FirstValue::One(default)) => Some(default),
            Some(FirstValue::List(_)) => {
                return Ok(Err("an option's default is one value, not a list"));
            }
        };
        Ok(match (&item.allowed, self.is_array(cell), default) {
            (None, false, None) => Ok(OptionKind::Switch),
            (None, false, Some(_)) => {
                Err("an option with a default needs a range, choices or a length")
            }
            (Some(_), true, _) => Err("a text option has no range and no choices"),
            (Some(Allowed::Range(..)), _, None) => Err("a number option needs a default"),
            (&Some(Allowed::Range(low, high)), _, Some(default)) => {
                self.number_option([low, high, default], scope)?
            }
            (Some(Allowed::Choices(choices)), _, _) => {
                let default = default.map(|default| self.string(default, scope)).transpose()?;
                let position = default
                    .map(|default| choices.iter().position(|choice| choice.as_bytes() == default));
                match position {
                    _ if choices.is_empty() => Err("this option has no choices"),
                    Some(None) => Err("the default is not one of the choices"),
                    _ => Ok(OptionKind::Choice {
                        choices: choices.clone(),
                        default: position.flatten(),
                    }),
                }
            }
            (None, true, _) => {
                let default = default.map_or(Ok(&[][..]), |it| self.string_to_copy(it, scope))?;
                let capacity = self.cell_length(cell)?;
                match default.len() < capacity as usize {
                    true => Ok(OptionKind::Text { capacity, default: default.into() }),
                    false => {
                        Err("the default, with its last 0 cell, is longer than this option's array")
                    }
                }
            }
        })
    }

    fn number_option(
        &mut self,
        written: [ExprId; 3],
        scope: &Scope<'a>,
    ) -> Expanded<Result<OptionKind, &'static str>> {
        let mut value = |id| self.constant(id, scope, "an option's range or default");
        let low = value(written[0])?.unwrap_or(i64::MIN);
        let high = value(written[1])?.unwrap_or(i64::MAX);
        let default = value(written[2])?.unwrap_or(0);
        Ok(if low <= high {
            Ok(OptionKind::Number { low, high, default })
        } else {
            Err("this option's range is empty")
        })
    }
}
