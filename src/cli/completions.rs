//! `mass completions`

use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::invocation::PROGRAM;
use super::report::{self, Failure};
use crate::source::bundle;

#[derive(Args)]
pub struct Flags {
    /// The shell that will read the script
    shell: Shell,
}

pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let mut command = Cli::command();
    // Only bash offers files as well, once it has been given names.
    if flags.shell == Shell::Bash {
        let names = PossibleValuesParser::new(bundle::programs().map(|(name, _)| name));
        command = command.mut_subcommands(|subcommand| {
            subcommand.mut_args(|arg| match arg.get_id() == PROGRAM {
                true => arg.value_parser(names.clone()),
                false => arg,
            })
        });
    }
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut command, "mass", &mut script);
    report::print(script)
}
