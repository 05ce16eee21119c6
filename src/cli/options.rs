//! A program's own options as flags. The machine checks their values, as it does for any embedder.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Id, value_parser};

use crate::kernel::{OptionKind, ProgramOption};
use crate::source::printable;

/// The name by which clap knows `option`. No flag of our own has such an id.
pub fn id(option: &ProgramOption) -> Id {
    format!("option {}", option.flag()).into()
}

/// The flag that sets `option`, with its help.
pub fn to_arg(option: &ProgramOption) -> Arg {
    let arg = Arg::new(id(option)).long(option.flag());
    let value_name = match option.kind {
        OptionKind::Switch => return arg.action(ArgAction::SetTrue).help(printable(&option.help)),
        OptionKind::Number { .. } => "N",
        OptionKind::Choice { .. } => "CHOICE",
        OptionKind::Text { .. } => "TEXT",
    };
    let mut help = option.help.clone();
    if let Some(values) = allowed_values(&option.kind) {
        help += &format!(" [{values}]");
    }
    if let Some(default) = default_value(&option.kind) {
        help += &format!(" [default: {default}]");
    }
    arg.value_name(value_name)
        .help(printable(help.trim_start()))
        .allow_hyphen_values(true)
        .value_parser(value_parser!(OsString))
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

/// The options on the command line, each with its value as typed. A switch has an empty value.
pub fn given(options: &[ProgramOption], matches: &ArgMatches) -> Vec<(String, Vec<u8>)> {
    let mut given = Vec::new();
    for option in options {
        let id = id(option);
        let value = match option.kind {
            OptionKind::Switch => matches.get_flag(id.as_str()).then(OsString::new),
            _ => matches.get_one(id.as_str()).cloned(),
        };
        if let Some(value) = value {
            given.push((option.flag(), value.into_encoded_bytes()));
        }
    }
    given
}
