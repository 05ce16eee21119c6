//! A program's own options as flags. The machine checks their values, as it does for any embedder.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Id, value_parser};

use crate::Flag;
use crate::kernel::{OptionKind, ProgramOption};

/// The name by which clap knows `option`. No flag of our own has such an id.
pub fn id(option: &ProgramOption) -> Id {
    format!("option {}", option.flag()).into()
}

/// The flag that sets `option`, with its help.
pub fn to_arg(option: &ProgramOption) -> Arg {
    let Flag { name, value_name, help } = Flag::of(option);
    let arg = Arg::new(id(option)).long(name).help(help);
    match value_name {
        None => arg.action(ArgAction::SetTrue),
        Some(value_name) => arg
            .value_name(value_name)
            .allow_hyphen_values(true)
            .value_parser(value_parser!(OsString)),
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
