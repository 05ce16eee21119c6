//! `mass map`

use std::io;
use std::process::ExitCode;

use clap::Args;

use super::flags::Target;
use super::report::{Failure, stream};
use crate::debug::names::Symbols;
use crate::debug::report::map::{write_dot, write_map};

#[derive(Args)]
pub struct Flags {
    /// Print the calls between states as a Graphviz graph
    #[arg(long)]
    dot: bool,

    #[command(flatten)]
    target: Target,
}

/// Prints the map or the call graph of a program.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let program = flags.target.compile()?;
    let symbols = Symbols::new(&program);
    let write = if flags.dot { write_dot } else { write_map };
    stream(io::stdout(), "the output", |out| write(&symbols, out))?;
    Ok(ExitCode::SUCCESS)
}
