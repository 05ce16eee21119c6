//! `mass disasm`

use std::io;
use std::process::ExitCode;

use clap::Args;

use super::flags::{StateChoice, Target};
use super::report::{Failure, stream};
use crate::debug::names::Symbols;
use crate::debug::report::disasm::{Listing, Variant};

#[derive(Args)]
pub struct Flags {
    /// Show the code before optimising, which is what a trace and the debugger run
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    states: StateChoice,

    #[command(flatten)]
    target: Target,
}

/// Prints the bytecode of a program.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let program = flags.target.compile()?;
    let symbols = Symbols::new(&program);
    let listing = Listing {
        symbols: &symbols,
        variant: if flags.plain { Variant::Plain } else { Variant::Optimised },
        states: flags.states.find(&symbols)?,
    };
    stream(io::stdout(), "the output", |out| listing.write(out))?;
    Ok(ExitCode::SUCCESS)
}
