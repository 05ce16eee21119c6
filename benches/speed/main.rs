//! `cargo bench`: times the `mass` binary and its peers as whole processes, checks their results,
//! and prints Markdown tables of the times and their ratios.
//!
//! `cargo bench -- NAME…` picks sections, or single workloads. The environment may
//! set `MASS_BIN` (another binary), `MASS_BASELINE` (a binary to compare the start with),
//! `MASS_ROUNDS` (how many times each job runs) and `MASS_CORPUS` (the folder of `korf100.tsv`).

#[path = "../../tests/native/puzzle/mod.rs"]
mod native_puzzle;

mod c;
mod calls;
mod compile;
mod editor;
mod footprint;
mod hashlife;
mod job;
mod life;
mod puzzle;
mod report;
mod setup;
mod tiny;
mod workloads;

use std::env;
use std::process::ExitCode;

use setup::Setup;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = (&'static str, fn(&Setup) -> Result);

const SECTIONS: [Section; 11] = [
    ("workloads", workloads::measure),
    ("c", c::measure),
    ("calls", calls::measure),
    ("tiny", tiny::measure),
    ("compile", compile::measure_bytecode),
    ("startup", footprint::measure_startup),
    ("jit-compile", compile::measure_native_code),
    ("life", life::measure),
    ("hashlife", hashlife::measure),
    ("puzzle", puzzle::measure),
    ("editor", editor::measure),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    // This binary is also the Rust peer, so that the peer is a process like the others.
    let outcome = match arguments[..] {
        [workloads::ROLE, name] => workloads::run_in_rust(name),
        [puzzle::ROLE] => puzzle::solve_in_rust(),
        [footprint::ROLE, program, ref rest @ ..] => footprint::run_and_report(program, rest),
        _ if arguments.contains(&"--bench") => measure(&arguments),
        // `cargo test --all-targets` runs this too, and should not wait for it.
        _ => Ok(()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn measure(arguments: &[&str]) -> Result {
    let names: Vec<&str> = arguments.iter().copied().filter(|it| !it.starts_with('-')).collect();
    let is_section = |name: &str| SECTIONS.iter().any(|(known, _)| *known == name);
    let picked: Vec<_> = workloads::ALL.into_iter().filter(|it| names.contains(&it.name)).collect();
    let sections: Vec<_> =
        SECTIONS.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name)).collect();
    // A name may be meant for another benchmark, which cargo gives the same arguments.
    for name in names.iter().filter(|&&n| !is_section(n) && picked.iter().all(|it| it.name != n)) {
        let known = SECTIONS.map(|(name, _)| name).join(", ");
        let workloads = workloads::ALL.map(|it| it.name).join(", ");
        eprintln!("speed: '{name}' is no section ({known}) and no workload ({workloads})");
    }
    if sections.is_empty() && picked.is_empty() {
        return Ok(());
    }

    let setup = Setup::new()?;
    println!("{setup}");
    if !picked.is_empty() {
        workloads::measure_some(&setup, &picked)?;
    }
    let mut failed = Vec::new();
    for (name, measure) in sections {
        if let Err(error) = measure(&setup) {
            println!("\nThe section `{name}` failed: {error}");
            failed.push(name);
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", ")).into()) }
}
