//! Runs a machine on the terminal host, or on a host that wraps it, and reports how it ended.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::flags::MachineFlags;
use super::report::{self, FAULTED, Failure, REFUSED};
use crate::host::Shutdown;
use crate::terminal::host::TerminalHost;
use crate::{Host, Machine, Outcome};

const SMALLEST_SLICE: u64 = 1 << 10;
const SLOW_SLICE: Duration = Duration::from_millis(100);

/// From here on, signals are caught and the terminal is looked after.
pub fn terminal(flags: &MachineFlags) -> Result<TerminalHost, Failure> {
    terminal_with(flags.no_sleep)
}

/// The same, for a subcommand without the machine's flags.
pub fn terminal_with(no_sleep: bool) -> Result<TerminalHost, Failure> {
    TerminalHost::new(no_sleep)
        .map_err(|error| Failure::new(REFUSED, format_args!("cannot set up input: {error}")))
}

/// Runs until the program ends, the host suspends it, or it has made `fuel` calls in all, which
/// is a fault. `advance` is [`Machine::run`], or a watched kind of it; it gets at most `slice`
/// calls at a time, and between those the terminal is attended to.
pub fn drive<H: Host + AsMut<TerminalHost>>(
    machine: &mut Machine<H>,
    slice: u64,
    fuel: Option<u64>,
    mut advance: impl FnMut(&mut Machine<H>, u64) -> Outcome,
) -> Outcome {
    let fuel = fuel.unwrap_or(u64::MAX);
    // The first calls of a state may also compile it, so slices start small and shrink when slow.
    let mut calls = slice.min(SMALLEST_SLICE);
    loop {
        let (left, started) = (fuel.saturating_sub(machine.calls()), Instant::now());
        let outcome = advance(machine, left.min(calls));
        calls =
            if started.elapsed() < SLOW_SLICE { calls * 2 } else { SMALLEST_SLICE.max(calls / 2) }
                .min(slice);
        match outcome {
            Outcome::OutOfFuel if machine.calls() >= fuel => {
                return Outcome::Faulted(machine.out_of_fuel());
            }
            Outcome::OutOfFuel if machine.host_mut().as_mut().attend().is_ok() => {}
            Outcome::OutOfFuel => return Outcome::Suspended,
            outcome => return outcome,
        }
    }
}

/// Writes the last output, restores the terminal, says what there is to say, and gives the status.
/// A run that the caller cut short for a reason of its own has succeeded.
pub fn conclude(outcome: Outcome, terminal: &mut TerminalHost) -> ExitCode {
    let stop = close(terminal);
    report_end(outcome, stop, terminal)
}

/// The first half of [`conclude`]. Returns what stopped the run or its last output, if anything did.
pub fn close(terminal: &mut TerminalHost) -> Option<Shutdown> {
    let unwritten = terminal.finish().err();
    terminal.stop().cloned().or(unwritten)
}

/// The second half of [`conclude`].
pub fn report_end(
    outcome: Outcome,
    stop: Option<Shutdown>,
    terminal: &mut TerminalHost,
) -> ExitCode {
    let interrupted = stop == Some(Shutdown::Interrupted);
    let stopped = stop.map_or(Failure::quiet(0), Failure::from);
    let status = status_of(&outcome).unwrap_or(0);
    let ended = match outcome {
        Outcome::Refused(text) => Failure { status, text },
        Outcome::Faulted(fault) => Failure { status, text: fault.render(report::color()) },
        _ => Failure::quiet(status),
    };
    if interrupted || !ended.text.is_empty() || !stopped.text.is_empty() {
        terminal.end_line();
    }
    let statuses = [ended.report(), stopped.report()];
    statuses.into_iter().find(|&status| status != ExitCode::SUCCESS).unwrap_or(ExitCode::SUCCESS)
}

/// The exit status of a program that has ended.
pub fn status_of(outcome: &Outcome) -> Option<u8> {
    match outcome {
        // As in C, the low byte counts.
        Outcome::Exited(status) => Some(*status as u8),
        Outcome::Refused(_) => Some(REFUSED),
        Outcome::Faulted(_) => Some(FAULTED),
        Outcome::OutOfFuel | Outcome::Suspended => None,
    }
}

/// What `--stats` shows.
pub fn report_stats<H: Host + AsMut<TerminalHost>>(
    machine: &mut Machine<H>,
    seed: u64,
    time: Duration,
) {
    machine.host_mut().as_mut().end_line();
    let (calls, depth, seconds) = (machine.calls(), machine.max_depth(), time.as_secs_f64());
    report::tell(&format!(
        "calls: {calls}\nmax depth: {depth}\nseed: {seed}\ntime: {seconds:.3} s"
    ));
}
