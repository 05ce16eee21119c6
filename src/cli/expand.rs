//! `mass expand`

use std::process::ExitCode;

use clap::Args;

use super::flags::Target;
use super::report::{self, Failure};

#[derive(Args)]
pub struct Flags {
    /// Print a C program as the preprocessor leaves it
    #[arg(short = 'E', long)]
    preprocessed: bool,

    #[command(flatten)]
    target: Target,
}

/// Prints the program as the one kernel expression, or as its preprocessed text.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    if flags.preprocessed {
        return report::print(flags.target.find()?.preprocessed_text()?);
    }
    report::print(flags.target.compile()?.expansion()?)
}
