//! Peak memory, and the cost of the shortest game.

use std::process::Command;

use crate::Result;
use crate::job::{Job, race};
use crate::report;
use crate::setup::Setup;

pub const ROLE: &str = "--run-for-peak-memory";

/// A run this short needs more rounds to find a quiet moment.
const MORE_ROUNDS: usize = 20;

/// The job's peak resident memory in MB, where the system tells it. The system counts a parent's
/// memory towards its child, so a fresh, small process starts the job.
pub fn peak_megabytes(setup: &Setup, job: &Job) -> Result<Option<f64>> {
    let messages = job.run_under(setup.itself(&[ROLE]))?;
    let bytes = messages.lines().last().and_then(|line| line.parse::<f64>().ok());
    Ok(bytes.map(|bytes| bytes / 1e6))
}

/// Runs a command, then writes its peak memory in bytes to standard error.
pub fn run_and_report(program: &str, arguments: &[&str]) -> Result {
    let status = Command::new(program).args(arguments).status()?;
    #[cfg(unix)]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        eprintln!("{}", getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() * unit);
    }
    if status.success() { Ok(()) } else { Err(status.to_string().into()) }
}

pub fn measure_startup(setup: &Setup) -> Result {
    report::heading("Start to exit of `anon 4 4`, given `q`");
    let keys = setup.file("keys", "q")?;
    let game = setup
        .mass("auto", &["anon", "4", "4", "--seed", "7"])
        .with_input(&keys)
        .with_reader(|output| Ok(output.lines().last().unwrap_or_default().into()))
        .expecting("You lose :-)");
    let peak = peak_megabytes(setup, &game)?;
    let [seconds] = race(setup.rounds * MORE_ROUNDS, [game])?;
    report::summary();
    report::result("time, ms", seconds * 1e3);
    report::result("peak memory, MB", peak);
    Ok(())
}
