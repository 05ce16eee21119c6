//! `mass disasm`

use std::io;
use std::process::ExitCode;

use clap::Args;

use super::files;
use super::flags::{StateChoice, Target};
use super::report::{Failure, stream};
use crate::debug::disasm::Listing;
use crate::debug::names::Symbols;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    target: Target,

    /// Show the code before optimising, which is what a trace and the debugger run
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    states: StateChoice,
}

pub fn execute(Flags { target, plain, states }: &Flags) -> Result<ExitCode, Failure> {
    let symbols = Symbols::new(&files::find(&target.program)?.compile(target.memory.max_memory)?);
    let listing = Listing { symbols: &symbols, is_plain: *plain, states: states.find(&symbols)? };
    stream(io::stdout(), "the output", |out| listing.write(out)).map(|()| ExitCode::SUCCESS)
}
