//! The declarations of options: which kind of flag each one is.

use rustc_hash::FxHashMap;

use super::expander::Expander;
use super::first_values::{CopiedStrings, expect_string};
use crate::notation::draft::{Flag, FlagKind};
use crate::notation::items::CellItem;
use crate::notation::report::{Abandoned, Attempt, defined_twice};
use crate::notation::syntax::{Allowed, FirstValue};
use crate::source::Diagnostic;

const MAX_OPTIONS: usize = 1_000;

/// Why an option does not become a flag.
enum Refusal {
    /// Its declaration makes no sense, for this reason.
    Senseless(&'static str),
    Abandoned(Abandoned),
}

impl From<Abandoned> for Refusal {
    fn from(abandoned: Abandoned) -> Self {
        Self::Abandoned(abandoned)
    }
}

/// The flags of the program's options, less those that have been reported.
pub fn declare_flags<'a>(
    expander: &mut Expander<'a, '_>,
    strings: &mut CopiedStrings,
) -> Attempt<Vec<Flag<'a>>> {
    let items = expander.items;
    let options = || items.program_cells().filter_map(|id| Some((id, items[id].option.as_ref()?)));
    if let Some((extra, _)) = options().nth(MAX_OPTIONS) {
        let message = format!("this option is over the limit of {MAX_OPTIONS}");
        return Err(Diagnostic::error(items[extra].syntax.name.span, message).into());
    }
    let mut flags = Vec::new();
    let mut first_with_name = FxHashMap::default();
    for (id, option) in options() {
        let item = &items[id];
        let name = &expander.ast[item.syntax.name.symbol];
        // Modules keep their names apart, but they share one command line.
        let first: &CellItem = first_with_name.entry(name).or_insert(item);
        if first.module != item.module {
            let what = format!("the flag `--{}`", name.replace('_', "-"));
            let error = defined_twice(&what, item.syntax.name.span, first.syntax.name.span);
            expander.reporter.error(error)?;
        }
        let allowed = option.allowed.as_ref();
        match check_name(name).and_then(|()| kind(expander, item, allowed, strings)) {
            Ok(kind) => {
                let cell = expander.builder.cell(id);
                flags.push(Flag { cell, name, help: &option.help, kind });
            }
            Err(Refusal::Senseless(reason)) => {
                let error = Diagnostic::error(item.syntax.name.span, reason);
                expander.reporter.error(error.hint(FlagKind::HINT))?;
            }
            Err(Refusal::Abandoned(abandoned)) => return Err(abandoned),
        }
    }
    Ok(flags)
}

fn check_name(name: &str) -> Result<(), Refusal> {
    Err(Refusal::Senseless(match name {
        "help" => "`--help` is taken: it shows the program's options",
        "a" => "an option cannot be called `a`: it would hide the running state",
        _ if name.starts_with('_') => "an option's name starts with a letter",
        _ => return Ok(()),
    }))
}

fn kind<'a>(
    expander: &mut Expander<'a, '_>,
    item: &CellItem,
    allowed: Option<&'a Allowed>,
    strings: &mut CopiedStrings,
) -> Result<FlagKind<'a>, Refusal> {
    let refuse = |reason| Err(Refusal::Senseless(reason));
    let env = &expander.resolver.item_environment(item.module);
    let default = match item.syntax.first {
        None => None,
        Some(FirstValue::One(default)) => Some(default),
        Some(FirstValue::List(_)) => return refuse("an option's default is one value, not a list"),
    };
    match (allowed, default) {
        (Some(_), _) if item.is_array() => refuse("a text option has no range and no choices"),
        (None, None) if item.is_array() => Ok(FlagKind::Text { default: &[] }),
        (None, Some(default)) if item.is_array() => {
            Ok(FlagKind::Text { default: strings.copy(expander, default, env)? })
        }
        (None, None) => Ok(FlagKind::Switch),
        (None, Some(_)) => refuse("an option with a default needs a range, choices or a length"),
        (Some(Allowed::Range(..)), None) => refuse("a number option needs a default"),
        (Some(Allowed::Range(low, high)), Some(default)) => Ok(FlagKind::Number {
            low: expander.constant(*low, env)?,
            high: expander.constant(*high, env)?,
            default: expander.constant(default, env)?,
        }),
        (Some(Allowed::Choices(choices)), _) if choices.is_empty() => {
            refuse("this option has no choices")
        }
        (Some(Allowed::Choices(choices)), None) => Ok(FlagKind::Choice { choices, default: None }),
        (Some(Allowed::Choices(choices)), Some(default)) => {
            let text = expect_string(expander, default, env)?;
            match choices.iter().position(|choice| choice.as_bytes() == text) {
                None => refuse("the default is not one of the choices"),
                default => Ok(FlagKind::Choice { choices, default }),
            }
        }
    }
}
