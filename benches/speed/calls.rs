//! Whether a call costs more in a program of many states.

use crate::Result;
use crate::job::race;
use crate::report::{self, figure};
use crate::setup::{ENGINES, Setup};

const CALLS: u64 = 40_000_000;
const SIZES: [u64; 2] = [5, 5_000];

/// State 1 calls four of the others in turn. Their numbers depend on an option, so no compiler can
/// inline a call or drop a state.
fn program(states: u64) -> String {
    let callee = |index| format!("do {} {{ total += {index}; }}\n", index + 2);
    let callees: String = (0..states - 1).map(callee).collect();
    format!(
        r#"option calls in 0..{CALLS} = 0: "How many calls to make";
        option stride in 1..{states} = {}: "How far apart the called states are";
        cell total;
        do 1 {{ for (i, 0, calls) {{ f(2 + (i & 3) * stride); }} print("%d\n", total); }}
        {callees}"#,
        stride(states),
    )
}

/// Spreads the four states in use over the whole program.
fn stride(states: u64) -> u64 {
    (states - 2) / 3
}

pub fn measure(setup: &Setup) -> Result {
    report::heading("A call among many states");
    report::table(&["ns a round of the calling loop", "5 states", "5,000 states"]);
    let mut ratios = Vec::new();
    for engine in ENGINES {
        let job = |states, calls: u64| -> Result<_> {
            let path = setup.file(&format!("calls-{states}.mass"), &program(states))?;
            let job = setup.mass(engine, &[&path, "--calls", &calls.to_string()]);
            Ok(job.expecting(calls / 4 * (1 + 2 + 3) * stride(states)))
        };
        // A run of four calls pays for the start and for all the compiling, which is subtracted.
        let [few, many] = SIZES;
        let jobs = [job(few, CALLS)?, job(few, 4)?, job(many, CALLS)?, job(many, 4)?];
        let [few, few_start, many, many_start] = race(setup.rounds, jobs)?;
        let [few, many] = [few - few_start, many - many_start].map(|it| it * 1e9 / CALLS as f64);
        report::row(engine, &[figure(few), figure(many)]);
        ratios.push((engine, many / few));
    }
    report::summary();
    for (engine, ratio) in ratios {
        report::result(format!("5,000 states / 5 states, {engine}"), ratio);
    }
    Ok(())
}
