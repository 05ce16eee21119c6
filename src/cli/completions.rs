//! `mass completions`

use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;

use super::invocation::PROGRAM;
use super::report::{self, Failure};
use crate::source::bundle;

#[derive(Args)]
pub struct Flags {
    /// The shell that will read the script
    shell: Shell,
}

/// Prints the script that completes `command`, which is the whole grammar of `mass`.
pub fn execute(flags: &Flags, mut command: Command) -> Result<ExitCode, Failure> {
    // Once they are given names to offer, the other shells stop offering files.
    if flags.shell == Shell::Bash {
        command = command.mut_subcommands(|subcommand| subcommand.mut_args(offer_bundled_names));
    }
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut command, "mass", &mut script);
    report::print(script)
}

fn offer_bundled_names(arg: Arg) -> Arg {
    if arg.get_id() != PROGRAM {
        return arg;
    }
    arg.value_parser(PossibleValuesParser::new(bundle::programs().map(|(name, _)| name)))
}
