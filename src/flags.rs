//! A program's options, as a command line offers them.

use crate::kernel::{OptionKind, ProgramOption};
use crate::program::Program;
use crate::source::printable;

/// One of a program's own flags, which [`Config::options`](crate::Config::options) can set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// Its name, without the `--`.
    pub name: String,
    /// What help calls its value, such as `N`. A switch takes none.
    pub value_name: Option<&'static str>,
    /// What it is for, with the values that it allows and its default.
    pub help: String,
}

impl Program {
    /// The flags that the program declares with `option`.
    pub fn flags(&self) -> Vec<Flag> {
        self.options().iter().map(Flag::of).collect()
    }
}

impl Flag {
    pub(crate) fn of(option: &ProgramOption) -> Self {
        let value_name = match option.kind {
            OptionKind::Switch => None,
            OptionKind::Number { .. } => Some("N"),
            OptionKind::Choice { .. } => Some("CHOICE"),
            OptionKind::Text { .. } => Some("TEXT"),
        };
        let mut help = option.help.clone();
        if let Some(values) = allowed_values(&option.kind) {
            help += &format!(" [{values}]");
        }
        if let Some(default) = default_value(&option.kind) {
            help += &format!(" [default: {default}]");
        }
        Self { name: option.flag(), value_name, help: printable(help.trim_start()) }
    }
}

/// The values that an option takes, in words, if it does not take just any.
fn allowed_values(kind: &OptionKind) -> Option<String> {
    match kind {
        OptionKind::Number { low: i64::MIN, high: i64::MAX, .. } => None,
        OptionKind::Number { low, high: i64::MAX, .. } => Some(format!("{low} or more")),
        OptionKind::Number { low, high, .. } => Some(format!("{low} to {high}")),
        OptionKind::Choice { choices, .. } => {
            Some(format!("possible values: {}", choices.join(", ")))
        }
        OptionKind::Switch | OptionKind::Text { .. } => None,
    }
}

/// The default as it would be typed. A number outside its range means "not given", and is not shown.
fn default_value(kind: &OptionKind) -> Option<String> {
    match kind {
        OptionKind::Number { low, high, default } if (low..=high).contains(&default) => {
            Some(default.to_string())
        }
        OptionKind::Choice { choices, default: Some(index) } => choices.get(*index).cloned(),
        OptionKind::Text { default, .. } if !default.is_empty() => {
            Some(String::from_utf8_lossy(default).into_owned())
        }
        _ => None,
    }
}
