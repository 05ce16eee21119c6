//! `mass run`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueHint};

use super::drive::{conclude, drive, largest_slice, report_stats, terminal};
use super::invocation::Invocation;
use super::record;
use super::report::Failure;
use crate::Machine;

#[derive(Args)]
pub struct Flags {
    /// Store the run in a file, for `mass replay` and `mass debug --replay`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    record: Option<PathBuf>,
}

/// Runs the program on the real streams.
pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let loaded = invocation.load("run")?;
    if let Some(path) = &loaded.flags.record {
        return record::execute(&loaded, path);
    }
    let started = Instant::now();
    let mut machine = loaded.start(terminal(&loaded.machine)?)?;
    let slice = largest_slice(&loaded.program, loaded.config.engine);
    let outcome = drive(&mut machine, slice, loaded.machine.fuel, Machine::run);
    let status = conclude(outcome, machine.host_mut());
    if loaded.machine.stats {
        report_stats(&mut machine, loaded.config.seed, started.elapsed());
    }
    // The process is about to end, which frees the program far sooner than dropping it would.
    std::mem::forget(loaded.program);
    Ok(status)
}
