//! `mass replay`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueHint};

use super::destination::label;
use super::drive::{drive, largest_slice, report_stats, terminal_with};
use super::flags::EngineName;
use super::playback::{self, Pace, ReplayHost};
use super::report::Failure;
use crate::terminal::host::Sleep;
use crate::{Config, Machine};

#[derive(Args)]
pub struct Flags {
    /// The recording, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// Do not wait where the program slept; output to a pipe or a file never waits
    #[arg(long)]
    no_sleep: bool,

    /// What runs the program
    #[arg(long, value_enum, default_value_t = EngineName::Auto)]
    engine: EngineName,

    /// Report the calls, the greatest depth, the seed and the time on standard error
    #[arg(long)]
    stats: bool,
}

/// Runs the recorded program again, on the recorded answers.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let replay = playback::open(&flags.file)?;
    let config = Config { engine: flags.engine.into(), ..replay.config.clone() };
    let pace = if flags.no_sleep { Pace::FullSpeed } else { Pace::AsRecorded };
    let host = ReplayHost::new(&replay, terminal_with(Sleep::Wait)?, pace);
    let started = Instant::now();
    let mut machine = Machine::new(&replay.program, host, &config).map_err(|error| {
        Failure::usage(format_args!("cannot replay {}: {error}", label(&flags.file)))
    })?;

    let advance = playback::within_recording(&replay, Machine::run);
    let slice = largest_slice(&replay.program, config.engine);
    let outcome = drive(&mut machine, slice, replay.fuel, advance);
    let calls = machine.calls();
    let status = playback::conclude(&replay, &flags.file, calls, machine.host_mut(), outcome);
    if flags.stats {
        report_stats(&mut machine, config.seed, started.elapsed());
    }
    Ok(status)
}
