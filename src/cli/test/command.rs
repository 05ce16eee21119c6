//! The flags of `mass test`, and the order of its work.

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use clap::{Args, ValueHint};

use super::results::Results;
use super::suite::{self, Suite};
use super::trial;
use crate::cli::drive::{close, terminal_with};
use crate::cli::flags::{self, EngineName, MemoryLimit};
use crate::cli::report::{BAD_USAGE, Failure};
use crate::host::exit_status::REFUSED;
use crate::kernel::TestName;
use crate::terminal::host::Sleep;
use crate::{Config, Program};

/// A test has the same random numbers in every run, unless it is given a seed.
pub const DEFAULT_SEED: u64 = 0;
/// An endless test has used this up within a second or so.
const DEFAULT_FUEL: u64 = 100_000_000;

#[derive(Args)]
pub struct Flags {
    /// The files, folders or bundled programs whose tests are to run, with those of their parts
    #[arg(required = true, value_name = "PROGRAM", value_hint = ValueHint::AnyPath)]
    programs: Vec<OsString>,

    /// Run only the tests that have this text in their name
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,

    /// Show what the tests that pass have printed, too
    #[arg(long)]
    show_output: bool,

    /// Seed each test's random numbers
    #[arg(long, value_name = "N", value_parser = flags::seed, allow_negative_numbers = true)]
    #[arg(default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// Fail a test after this many calls
    #[arg(long, value_name = "N", value_parser = flags::count, allow_negative_numbers = true)]
    #[arg(default_value_t = DEFAULT_FUEL)]
    fuel: u64,

    /// Fail a test whose stack is deeper than this
    #[arg(long, value_name = "N", value_parser = flags::count, allow_negative_numbers = true)]
    #[arg(default_value_t = Config::default().max_depth)]
    max_depth: u64,

    #[command(flatten)]
    memory: MemoryLimit,

    /// What runs the tests
    #[arg(long, value_enum, default_value_t = EngineName::Auto)]
    engine: EngineName,
}

/// Compiles each program once, and runs the tests of all that compile.
pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let mut suites = Vec::new();
    let mut has_compiled_all = true;
    for found in flags.programs.iter().flat_map(|name| suite::find(name, flags.memory.max_memory)) {
        match found {
            Ok(suite) => suites.push(suite),
            Err(failure) => {
                failure.report();
                has_compiled_all = false;
            }
        }
    }
    if suites.is_empty() {
        return Err(Failure::quiet(BAD_USAGE));
    }

    let mut results = Results::new(flags.show_output);
    let mut chosen = Vec::new();
    for suite in &suites {
        for test in suite.tests() {
            if flags.filter.as_ref().is_none_or(|text| test.name.contains(text)) {
                chosen.push((suite, test));
            } else {
                results.filtered_out += 1;
            }
        }
    }
    if let Some(text) = &flags.filter
        && chosen.is_empty()
    {
        return Err(no_test_named(text));
    }
    run_all(&chosen, flags, &mut results)?;

    Ok(match (has_compiled_all, results.failed) {
        (false, _) => BAD_USAGE.into(),
        (true, 1..) => REFUSED.into(),
        (true, 0) => ExitCode::SUCCESS,
    })
}

/// The configuration of the machine for each test of the program called `name`.
fn config(name: &OsStr, flags: &Flags) -> Config {
    Config {
        name: name.as_encoded_bytes().into(),
        seed: flags.seed,
        max_depth: flags.max_depth,
        engine: flags.engine.into(),
        ..Config::default()
    }
}

/// Runs the tests in turn. After a signal, it still reports those that have run.
fn run_all(
    tests: &[(&Suite, &TestName)],
    flags: &Flags,
    results: &mut Results,
) -> Result<(), Failure> {
    let mut terminal = terminal_with(Sleep::Skip)?;
    let mut not_run = tests.len();
    for (Suite { name, program, .. }, test) in tests {
        let config = config(name, flags);
        let Some(trial) = trial::run(program, test, &config, flags.fuel, &mut terminal)? else {
            break;
        };
        let location = program.image.sources.locate(test.span).expect("someone wrote the test");
        results.add(&test.name, &location, &trial)?;
        not_run -= 1;
    }
    let shutdown = close(&mut terminal);
    if shutdown.is_some() {
        terminal.end_line();
    }
    let printed = results.finish(not_run);
    shutdown.map_or(printed, |shutdown| Err(shutdown.into()))
}

/// The one test of `program` that is called `text`, or else has it in its name.
pub fn find_test<'a>(program: &'a Program, text: &str) -> Result<&'a TestName, Failure> {
    let mut found: Vec<_> = program.tests().iter().filter(|it| it.name.contains(text)).collect();
    if found.iter().any(|test| test.name == text) {
        found.retain(|test| test.name == text);
    }
    match found[..] {
        [] => Err(no_test_named(text)),
        [test] => Ok(test),
        [first, second, ..] => {
            let count = found.len();
            let failure = Failure::usage(format!("{count} tests have '{text}' in their names"));
            Err(failure.with_hint(format!("two are '{}' and '{}'", first.name, second.name)))
        }
    }
}

fn no_test_named(text: &str) -> Failure {
    Failure::usage(format_args!("no test has '{text}' in its name"))
}
