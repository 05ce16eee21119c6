//! `mass run --record`

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use super::destination::{self, label};
use super::drive::{close, drive, report_end, report_stats, status_of, terminal};
use super::invocation::Loaded;
use super::report::{Failure, REFUSED};
use crate::Outcome;
use crate::host::recording::Setup;
use crate::terminal::recorder::Recorder;

pub fn execute<F>(loaded: &Loaded<F>, path: &Path) -> Result<ExitCode, Failure> {
    if path == "-" {
        let failure = Failure::usage("a recording cannot share standard output with the program");
        return Err(failure.with_hint("for a file named '-', write './-'"));
    }
    // A reader that goes away is an error here: the recording is lost.
    let unwritten = |error| {
        Failure::new(REFUSED, format_args!("cannot write the recording {}: {error}", label(path)))
    };
    let (file, started) = (destination::create(loaded, "--record", path)?, Instant::now());
    let recorder = Recorder::new(terminal(&loaded.machine)?, file, &setup(loaded));
    let mut machine = loaded.start(recorder.map_err(unwritten)?)?;

    let (slice, fuel) = (loaded.program.slice(), loaded.machine.fuel);
    let outcome = drive(&mut machine, slice, fuel, |machine, fuel| {
        let (outcome, calls) = (machine.run(fuel), machine.calls());
        let is_lost = outcome == Outcome::OutOfFuel && machine.host_mut().attend(calls).is_err();
        if is_lost { Outcome::Suspended } else { outcome }
    });

    let (calls, program_status) = (machine.calls(), status_of(&outcome));
    let recorder = machine.host_mut();
    // The last output may wait long for its reader. `finish` reports a failure.
    let _ = recorder.save(Some(calls));
    let stop = close(recorder.as_mut());
    let finished = recorder.finish(program_status, stop.clone());
    let mut status = report_end(outcome, stop, recorder.as_mut());
    if let Err(error) = finished {
        recorder.as_mut().end_line();
        status = unwritten(error).report();
    }
    if loaded.machine.stats {
        report_stats(&mut machine, loaded.config.seed, started.elapsed());
    }
    Ok(status)
}

fn setup<F>(Loaded { inputs, config, machine, .. }: &Loaded<F>) -> Setup {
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
