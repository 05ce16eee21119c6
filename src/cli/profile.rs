//! `mass profile`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};

use super::destination::is_same_file;
use super::flags::count;
use super::invocation::Invocation;
use super::report::Failure;
use super::subject::{ReplayFlag, Subject};
use super::watch::{Output, WatchedRun, Watcher};
use crate::Stream;
use crate::debug::names::Symbols;
use crate::debug::report::profile::{Profile, write_folded, write_tables};
use crate::fast::vm::Observation;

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

    /// Profile this recording, from `mass run --record`, in place of PROGRAM
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    replay: Option<PathBuf>,
}

impl ReplayFlag for Flags {
    fn replay(&self) -> Option<&Path> {
        self.replay.as_deref()
    }
}

/// Runs a program and writes its profile.
pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let subject = Subject::load(invocation, "profile")?;
    let flags = &subject.loaded.flags;
    let tables_output = Output::open(&subject, "--output", flags.output.as_deref())?;
    let folded_output = open_folded(&subject)?;

    let symbols = Symbols::new(&subject.loaded.program);
    let mut profile = Profile::new(&symbols);
    // A profile makes no text while the program runs, so any output will do.
    let mut run = WatchedRun::start(&subject, Output::Stream(Stream::Error))?;
    let mut status = run.run(flags.steps, &mut profile);
    run.end_line();

    // However the run ended, what was counted is of use.
    let max_rows = match flags.top {
        0 => usize::MAX,
        top => usize::try_from(top).unwrap_or(usize::MAX),
    };
    let mut results = vec![tables_output.write_report(|out| write_tables(&profile, max_rows, out))];
    if let Some(output) = folded_output {
        results.push(output.write_report(|out| write_folded(&profile, out)));
    }
    for result in results {
        // A reader that has had enough does not change the status.
        if let Err(failure) = result
            && failure.status != 0
        {
            status = failure.report();
        }
    }
    run.report_stats();
    Ok(status)
}

/// Opens the file for `--folded`, if there is to be one. That of `--output` must exist by now.
fn open_folded(subject: &Subject<Flags>) -> Result<Option<Output>, Failure> {
    let flags = &subject.loaded.flags;
    let Some(path) = &flags.folded else { return Ok(None) };
    if flags.output.as_ref().is_some_and(|tables| is_same_file(path, tables)) {
        return Err(Failure::usage("`--output` and `--folded` name the same file"));
    }
    Output::open(subject, "--folded", Some(path)).map(Some)
}

impl Watcher for Profile<'_> {
    #[inline]
    fn step(&mut self, _number: u64, observation: &Observation, _text: &mut Vec<u8>) {
        self.count(observation);
    }
}
