//! A program's own options as flags. Their values are checked by the machine, as for any embedder.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::kernel::{OptionKind, ProgramOption};
use crate::source::printable;

/// Keeps their ids apart from those of our own flags.
const ID_PREFIX: &str = "option ";

fn id(option: &ProgramOption) -> String {
    format!("{ID_PREFIX}{}", option.flag())
}

pub fn is_option(arg: &Arg) -> bool {
    arg.get_id().as_str().starts_with(ID_PREFIX)
}

pub fn to_arg(option: &ProgramOption) -> Arg {
    let arg = Arg::new(id(option)).long(option.flag());
    let (value_name, range, default) = match &option.kind {
        OptionKind::Switch => return arg.action(ArgAction::SetTrue).help(printable(&option.help)),
        &OptionKind::Number { low, high, default } => {
            let range = match (low, high) {
                (i64::MIN, i64::MAX) => None,
                (_, i64::MAX) => Some(format!("{low} or more")),
                _ => Some(format!("{low} to {high}")),
            };
            ("N", range, (low..=high).contains(&default).then(|| default.to_string()))
        }
        OptionKind::Choice { choices, default } => {
            let range = format!("possible values: {}", choices.join(", "));
            ("CHOICE", Some(range), default.and_then(|index| choices.get(index).cloned()))
        }
        OptionKind::Text { default, .. } => {
            ("TEXT", None, (!default.is_empty()).then(|| String::from_utf8_lossy(default).into()))
        }
    };
    let notes = [range, default.map(|value| format!("default: {value}"))];
    let notes: String = notes.iter().flatten().map(|note| format!(" [{note}]")).collect();
    arg.value_name(value_name)
        .help(printable(format!("{}{notes}", option.help).trim_start()))
        .allow_hyphen_values(true)
        .value_parser(value_parser!(OsString))
}

/// The options on the command line, each with its value as typed.
pub fn given(options: &[ProgramOption], matches: &ArgMatches) -> Vec<(String, Vec<u8>)> {
    let value = |option: &ProgramOption| match option.kind {
        OptionKind::Switch => matches.get_flag(&id(option)).then(Vec::new),
        _ => matches.get_one(&id(option)).cloned().map(OsString::into_encoded_bytes),
    };
    options.iter().filter_map(|option| Some((option.flag(), value(option)?))).collect()
}
