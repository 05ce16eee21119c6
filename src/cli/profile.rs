//! `mass profile`

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueHint};

use super::destination::is_same_file;
use super::drive::report_stats;
use super::flags::count;
use super::invocation::Invocation;
use super::report::{Failure, stream};
use super::watch::{Destination, Interleaved, watch};
use crate::Stream;
use crate::debug::names::Symbols;
use crate::debug::profile::Profiler;

#[derive(Args)]
#[command(next_help_heading = "Profile options")]
pub struct Flags {
    /// Write the tables to this file, or with - to standard output [default: standard error]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Also write folded stacks, for flame graph tools, to this file or with - to standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    folded: Option<PathBuf>,

    /// Stop after this many steps
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Show this many rows of each table, and sum the rest; 0 shows all
    #[arg(long, value_name = "N", value_parser = count, default_value_t = 30)]
    top: u64,
}

pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let loaded = invocation.load("profile")?;
    let (flags, symbols) = (&loaded.flags, Symbols::new(&loaded.program));
    let tables = Destination::open(&loaded, "--output", flags.output.as_deref())?;
    let folded = match (&flags.folded, &flags.output) {
        (Some(one), Some(other)) if is_same_file(one, other) => {
            return Err(Failure::usage("`--output` and `--folded` name the same file"));
        }
        (Some(path), _) => Some(Destination::open(&loaded, "--folded", Some(path))?),
        (None, _) => None,
    };

    let (no_text, started) = (RefCell::default(), Instant::now());
    let mut machine =
        loaded.start(Interleaved::new(&loaded, &no_text, Destination::Stream(Stream::Error))?)?;
    let mut profiler = Profiler::new(&symbols);
    let outcome = watch(&loaded, &mut machine, flags.steps, |_, seen, _| profiler.see(seen));
    let mut status = machine.host_mut().conclude(outcome);
    machine.host_mut().as_mut().end_line();

    // However the run ended, what was counted is of use.
    let most_rows = usize::try_from(flags.top).ok().filter(|&top| top > 0).unwrap_or(usize::MAX);
    let tables = write_to(tables, |out| profiler.write_report(most_rows, out));
    let folded = folded.map_or(Ok(()), |to| write_to(to, |out| profiler.write_folded(out)));
    for failure in [tables, folded].into_iter().filter_map(Result::err) {
        status = if failure.status == 0 { status } else { failure.report() };
    }
    if loaded.machine.stats {
        report_stats(&mut machine, loaded.config.seed, started.elapsed());
    }
    Ok(status)
}

fn write_to(
    destination: Destination,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    match destination {
        Destination::Stream(Stream::Output) => stream(io::stdout(), "the output", write),
        Destination::Stream(Stream::Error) => stream(io::stderr(), "to standard error", write),
        Destination::File(file, name) => stream(file, name, write),
    }
}
