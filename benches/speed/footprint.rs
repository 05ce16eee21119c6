//! Peak memory, and the cost of the shortest runs of two games.

use std::env;
use std::process::Command;

use crate::Result;
use crate::job::{Job, race_those_present};
use crate::report::{self, figure, ratio, time};
use crate::setup::{AUTO, Setup};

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

/// `MASS_BASELINE` may name another binary, such as an earlier release, to compare with.
pub fn measure_startup(setup: &Setup) -> Result {
    report::heading("Starting");
    report::table(&["start to exit", "time", "peak memory, MB", "baseline", "time / baseline"]);
    let anon = ["anon", "4", "4", "--seed", "7"];
    measure_start(setup, "`anon 4 4`, given `q`", &anon, "You lose :-)")?;
    let life = ["life", "glider", "--generations", "4", "--population"];
    measure_start(setup, &format!("`{}`", life.join(" ")), &life, "5")
}

fn measure_start(setup: &Setup, title: &str, arguments: &[&str], last_line: &str) -> Result {
    let keys = setup.file("keys", "q")?;
    let checked = |job: Job| {
        job.with_input(&keys)
            .with_reader(|output| Ok(output.lines().last().unwrap_or_default().into()))
            .expecting(last_line)
    };
    let game = checked(setup.mass(AUTO, arguments));
    let baseline = env::var_os("MASS_BASELINE")
        .map(|binary| checked(Job::new(binary, &[&["run"], arguments].concat())));
    let peak = peak_megabytes(setup, &game)?;
    let [ours, theirs] = race_those_present(setup.rounds * MORE_ROUNDS, [Some(game), baseline])?;
    report::row(title, &[time(ours), figure(peak), time(theirs), figure(ratio(ours, theirs))]);
    Ok(())
}
