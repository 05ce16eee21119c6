//! The C twins of the workloads, run by `mass` and compiled by `gcc -O0`.
//!
//! The time of `mass` includes compiling the C. That of `gcc` is only its finished program's.

use crate::Result;
use crate::job::{Job, race_those_present};
use crate::report::{self, figure, geometric_mean, ratio, time};
use crate::setup::{AUTO, INTERPRETER, Setup};
use crate::workloads::{self, Files};

pub fn measure(setup: &Setup) -> Result {
    report::heading("C");
    report::table(&["time", "interpreter", "default", "`gcc -O0`", "default / `gcc -O0`"]);
    let files = Files::new(setup)?;
    let mut ratios = Vec::new();
    for workload in workloads::ALL {
        let source = workload.path("c");
        let jobs = [
            Some(setup.mass(INTERPRETER, &[&source])),
            Some(setup.mass(AUTO, &[&source])),
            compiled_by_gcc(setup, workload.name, &source)?,
        ];
        let jobs = jobs.map(|job| job.map(|job| files.connect(job)));
        let [interpreter, auto, gcc] = race_those_present(setup.rounds, jobs)?;
        let slowdown = ratio(auto, gcc);
        report::row(workload.name, &[time(interpreter), time(auto), time(gcc), figure(slowdown)]);
        ratios.push(slowdown);
    }

    if let Some(ratios) = ratios.into_iter().collect::<Option<Vec<_>>>() {
        report::summary();
        report::result("default / `gcc -O0`, geometric mean", geometric_mean(&ratios));
        report::result("default / `gcc -O0`, worst", ratios.into_iter().reduce(f64::max));
    }
    Ok(())
}

/// The program that `gcc` makes of `source`, if `gcc` is installed.
fn compiled_by_gcc(setup: &Setup, name: &str, source: &str) -> Result<Option<Job>> {
    let program = setup.file(name, "")?;
    let Some(compiler) = setup.gcc.job(&["-O0", source, "-o", &program]) else { return Ok(None) };
    compiler.output()?;
    Ok(Some(Job::new(program, &[])))
}
