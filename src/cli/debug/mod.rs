//! `mass debug`

mod console;
mod dialogue;
mod flags;
mod full_screen;
mod script;
mod setup;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

pub use self::flags::Flags;
use self::script::Script;
use super::invocation::Invocation;
use super::report::Failure;
use super::subject::{ReplayFlag, Subject};
use super::test::DEFAULT_SEED;
use crate::terminal::host::is_dumb_terminal;

/// Debugs a program or a recording, with the view that the flags and the terminal call for.
pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let mut subject = Subject::load(invocation, "debug")?;
    if subject.loaded.flags.test().is_some() {
        subject.loaded.config.seed = subject.loaded.machine.seed.unwrap_or(DEFAULT_SEED);
    }
    let flags = &subject.loaded.flags;
    match &flags.script {
        Some(path) if path.as_os_str() == "-" => dialogue::run(&subject, None),
        Some(path) => dialogue::run(&subject, Some(Script::read(path)?)),
        None if flags.plain => dialogue::run(&subject, None),
        None if !io::stdout().is_terminal() => Err(full_screen::no_terminal()),
        None if is_dumb_terminal() => dialogue::run(&subject, None),
        None => full_screen::run(&subject),
    }
}
