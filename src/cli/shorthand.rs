//! `mass PROGRAM`, which is short for `mass run PROGRAM`. It also makes `#!/usr/bin/env mass` work.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};

use clap::Command;

use super::c_flags::is_c;
use crate::source::bundle;

/// Puts `run` before the first of `words`, if that names a program and no subcommand of `grammar`.
pub fn insert_run(grammar: &Command, words: &mut Vec<OsString>) {
    let Some(first) = words.first() else { return };
    // clap adds `help` to the subcommands only when it parses.
    let is_subcommand = first == "help" || grammar.find_subcommand(first).is_some();
    let is_flag = first.as_encoded_bytes().starts_with(b"-");
    if !is_subcommand && !is_flag && names_a_program(first) {
        words.insert(0, "run".into());
    }
}

/// A word that looks like a path counts even if there is no such file, so that the error speaks of
/// a file. Any other word is left to clap, which suggests the subcommand that was meant.
fn names_a_program(word: &OsStr) -> bool {
    let text = word.to_string_lossy();
    let looks_like_path =
        text.contains(path::is_separator) || text.ends_with(".mass") || is_c(word);
    looks_like_path || bundle::program(&text).is_some() || Path::new(word).is_file()
}
