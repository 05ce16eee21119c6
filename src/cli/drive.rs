//! Runs a machine on the terminal host, or on a host that wraps it, and reports how it ended.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::flags::MachineFlags;
use super::messages;
use super::report::{self, Failure};
use crate::host::Shutdown;
use crate::host::exit_status::{REFUSED, status_of};
use crate::terminal::host::{Sleep, TerminalHost};
use crate::{Engine, Host, Machine, Outcome, Program};

/// The most fuel in a slice on the tiny engine, where even the call of a small state walks the
/// whole program.
const LARGEST_TINY_SLICE: u64 = 1 << 8;
/// A slice that takes this long is halved.
const SLOW_SLICE: Duration = Duration::from_millis(100);

/// Makes the terminal host. From here on, signals are caught and the terminal is looked after.
pub fn terminal(flags: &MachineFlags) -> Result<TerminalHost, Failure> {
    terminal_with(if flags.no_sleep { Sleep::Skip } else { Sleep::Wait })
}

/// Does the same for a subcommand without the machine's flags.
pub fn terminal_with(sleep: Sleep) -> Result<TerminalHost, Failure> {
    TerminalHost::new(sleep)
        .map_err(|error| Failure::new(REFUSED, format_args!("cannot set up input: {error}")))
}

/// The most calls that `engine` can be trusted to make in some milliseconds.
pub fn largest_slice(program: &Program, engine: Engine) -> u64 {
    match engine {
        Engine::Tiny => program.fuel_per_slice().min(LARGEST_TINY_SLICE),
        _ => program.fuel_per_slice(),
    }
}

/// Runs until the program ends, the host suspends it, or it has made `fuel` calls in all, which is
/// a fault.
///
/// The engines do not look for signals. So the fuel is handed to `advance` in slices of at most
/// `largest_slice` calls, and the terminal is attended to between them. `advance` is
/// [`Machine::run`], or something that wraps it.
pub fn drive<H: Host + AsMut<TerminalHost>>(
    machine: &mut Machine<H>,
    largest_slice: u64,
    fuel: Option<u64>,
    mut advance: impl FnMut(&mut Machine<H>, u64) -> Outcome,
) -> Outcome {
    let fuel = fuel.unwrap_or(u64::MAX);
    // A call can be slow, as when it compiles its state, so slices start small and shrink when slow.
    let mut slice = 1;
    loop {
        let fuel_left = fuel.saturating_sub(machine.calls());
        let started = Instant::now();
        let outcome = advance(machine, slice.min(fuel_left));
        let was_slow = started.elapsed() >= SLOW_SLICE;
        if outcome != Outcome::OutOfFuel {
            return outcome;
        }
        if machine.calls() >= fuel {
            return Outcome::Faulted(machine.out_of_fuel());
        }
        if machine.host_mut().as_mut().attend().is_err() {
            return Outcome::Suspended;
        }
        slice = if was_slow { slice / 2 } else { slice * 2 };
        slice = slice.clamp(1, largest_slice);
    }
}

/// Writes the last output, restores the terminal, prints any message, and returns the status.
/// A run that the caller cut short for a reason of its own has succeeded.
pub fn conclude(outcome: Outcome, terminal: &mut TerminalHost) -> ExitCode {
    let shutdown = close(terminal);
    report_end(outcome, shutdown, terminal)
}

/// Writes the last output and restores the terminal. Returns what stopped the run or its last
/// output, if anything did.
pub fn close(terminal: &mut TerminalHost) -> Option<Shutdown> {
    let late_shutdown = terminal.finish().err();
    terminal.shutdown().cloned().or(late_shutdown)
}

/// Prints the messages of `outcome` and `shutdown`, and returns the status. If both are failures,
/// the program's own status counts.
pub fn report_end(
    outcome: Outcome,
    shutdown: Option<Shutdown>,
    terminal: &mut TerminalHost,
) -> ExitCode {
    let was_interrupted = shutdown == Some(Shutdown::Interrupted);
    let from_outside = shutdown.map_or(Failure::quiet(0), Failure::from);
    let status = status_of(&outcome).unwrap_or(0);
    let from_program = match outcome {
        Outcome::Refused(text) => Failure::saying(status, text),
        Outcome::Faulted(fault) => {
            Failure::saying(status, messages::fault(&fault, messages::color()))
        }
        _ => Failure::quiet(status),
    };
    if was_interrupted || !from_program.text().is_empty() || !from_outside.text().is_empty() {
        terminal.end_line();
    }
    let program_status = from_program.report();
    let outside_status = from_outside.report();
    if program_status == ExitCode::SUCCESS { outside_status } else { program_status }
}

/// What `--stats` shows of a run.
pub struct Stats {
    pub calls: u64,
    pub max_depth: u64,
    pub seed: u64,
    pub time: Duration,
}

/// Prints `stats` on standard error.
pub fn print_stats(terminal: &mut TerminalHost, stats: Stats) {
    let Stats { calls, max_depth, seed, time } = stats;
    let seconds = time.as_secs_f64();
    terminal.end_line();
    report::tell(&format!(
        "calls: {calls}\nmax depth: {max_depth}\nseed: {seed}\ntime: {seconds:.3} s"
    ));
}

/// Prints the [`Stats`] of `machine`.
pub fn report_stats<H: Host + AsMut<TerminalHost>>(
    machine: &mut Machine<H>,
    seed: u64,
    time: Duration,
) {
    let stats = Stats { calls: machine.calls(), max_depth: machine.max_depth(), seed, time };
    print_stats(machine.host_mut().as_mut(), stats);
}
