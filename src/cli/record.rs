//! `mass run --record`

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use super::destination::{self, label};
use super::drive::{close, drive, largest_slice, report_end, report_stats, terminal};
use super::invocation::Loaded;
use super::report::Failure;
use crate::host::exit_status::{REFUSED, status_of};
use crate::host::recording::Setup;
use crate::terminal::recorder::Recorder;
use crate::{Machine, Outcome};

/// Runs the program, and records the run in the file at `path`.
pub fn execute<F>(loaded: &Loaded<F>, path: &Path) -> Result<ExitCode, Failure> {
    if path == "-" {
        let failure = Failure::usage("a recording cannot share standard output with the program");
        return Err(failure.with_hint("for a file named '-', write './-'"));
    }
    let file = destination::create(loaded, "--record", path)?;
    let started = Instant::now();
    let recorder = Recorder::new(terminal(&loaded.machine)?, file, &setup(loaded));
    let mut machine = loaded.start(recorder.map_err(|error| cannot_write(path, &error))?)?;

    let slice = largest_slice(&loaded.program, loaded.config.engine);
    let outcome = drive(&mut machine, slice, loaded.machine.fuel, run_and_save);

    let calls = machine.calls();
    let recorder = machine.host_mut();
    // The last output may wait long for its reader, so save first. `finish` reports a failure.
    let _ = recorder.save(Some(calls));
    let shutdown = close(recorder.as_mut());
    let finished = recorder.finish(status_of(&outcome), shutdown.clone());
    let mut status = report_end(outcome, shutdown, recorder.as_mut());
    if let Err(error) = finished {
        recorder.as_mut().end_line();
        status = cannot_write(path, &error).report();
    }
    if loaded.machine.stats {
        report_stats(&mut machine, loaded.config.seed, started.elapsed());
    }
    Ok(status)
}

/// Runs one slice, and lets the recorder save. A recording that cannot be written ends the run.
fn run_and_save(machine: &mut Machine<Recorder>, slice: u64) -> Outcome {
    let outcome = machine.run(slice);
    if outcome != Outcome::OutOfFuel {
        return outcome;
    }
    let calls = machine.calls();
    match machine.host_mut().attend(calls) {
        Ok(()) => Outcome::OutOfFuel,
        Err(_) => Outcome::Suspended,
    }
}

/// Unlike with other output, a reader that goes away is an error too: the recording is lost.
fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(REFUSED, format_args!("cannot write the recording {}: {error}", label(path)))
}

/// All that the recording has to hold about the run before it starts.
fn setup<F>(loaded: &Loaded<F>) -> Setup {
    let Loaded { inputs, config, machine, .. } = loaded;
    Setup {
        release: env!("CARGO_PKG_VERSION").into(),
        sources: inputs.sources.clone(),
        name: config.name.clone(),
        arguments: config.arguments.clone(),
        options: config.options.clone(),
        seed: config.seed,
        fuel: machine.fuel,
        max_depth: config.max_depth,
        max_memory: machine.memory.max_memory,
        no_sleep: machine.no_sleep,
    }
}
