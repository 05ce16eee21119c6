//! `mass map`

use std::io;
use std::process::ExitCode;

use clap::Args;

use super::files;
use super::flags::Target;
use super::report::{Failure, stream};
use crate::debug::map::{write_dot, write_map};
use crate::debug::names::Symbols;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    target: Target,

    /// Print the calls between states as a Graphviz graph
    #[arg(long)]
    dot: bool,
}

pub fn execute(Flags { target, dot }: &Flags) -> Result<ExitCode, Failure> {
    let symbols = Symbols::new(&files::find(&target.program)?.compile(target.memory.max_memory)?);
    let write = if *dot { write_dot } else { write_map };
    stream(io::stdout(), "the output", |out| write(&symbols, out)).map(|()| ExitCode::SUCCESS)
}
