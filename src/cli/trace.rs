//! `mass trace`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, ValueHint};

use super::flags::{StateChoice, count};
use super::invocation::Invocation;
use super::report::{self, Failure};
use super::subject::{ReplayFlag, Subject};
use super::watch::{Output, WatchedRun, Watcher};
use crate::debug::dialect::Dialect;
use crate::debug::names::Symbols;
use crate::debug::report::trace::{EventKind, Filter, Format, Pause, Tracer};
use crate::fast::vm::{Core, Observation};
use crate::kernel::HostFunction;

#[derive(Args)]
#[command(next_help_heading = "Trace options")]
pub struct Flags {
    /// Write the trace to this file, or with - to standard output [default: standard error]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// How to write each event
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Also show each operand of && and || that is evaluated, with its value and what it skips
    #[arg(long)]
    operands: bool,

    /// In C, also show the steps of the library, and those that only pass arguments or keep temporaries
    #[arg(long)]
    all_steps: bool,

    /// Stop after step N, shown or not
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Show nothing before step N; the first is 1
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    from: Option<u64>,

    #[command(flatten)]
    states: StateChoice,

    /// Show only writes to these cells: names, elements such as board[3], or addresses
    #[arg(long, value_name = "CELL,...", value_delimiter = ',')]
    cell: Vec<String>,

    /// Show only these kinds of event
    #[arg(long, value_name = "KIND,...", value_enum, value_delimiter = ',')]
    events: Vec<EventKind>,

    /// Trace this recording, from `mass run --record`, in place of PROGRAM
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    replay: Option<PathBuf>,
}

impl ReplayFlag for Flags {
    fn replay(&self) -> Option<&Path> {
        self.replay.as_deref()
    }
}

/// Runs a program and writes its trace.
pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let subject = Subject::load(invocation, "trace")?;
    let flags = &subject.loaded.flags;
    let symbols = Symbols::new(&subject.loaded.program);
    let mut tracer = Tracer::new(&symbols, flags.format, flags.filter(&symbols)?);
    if flags.operands || flags.events.contains(&EventKind::Operand) {
        tracer.add_operands(&subject.loaded.program);
    }
    if let (Some(from), Some(steps)) = (flags.from, flags.steps)
        && steps < from
    {
        report::tell(&format!("warning: `--steps {steps}` ends the run before `--from {from}`"));
    }

    let output = Output::open(&subject, "--output", flags.output.as_deref())?;
    let mut run = WatchedRun::start(&subject, output)?;
    let status = run.run(flags.steps, &mut tracer);
    run.report_stats();
    Ok(status)
}

impl Flags {
    fn filter(&self, symbols: &Symbols) -> Result<Filter, Failure> {
        let states = self.states.find(symbols)?;
        let mut cells = Vec::new();
        let mut variables = Vec::new();
        for name in &self.cell {
            match symbols.dialect() {
                Some(dialect) if name.parse::<i128>().is_err() => {
                    check_variable(name, dialect).map_err(Failure::usage)?;
                    variables.push(name.clone());
                }
                _ => cells.extend(symbols.find_cells(name).map_err(Failure::usage)?),
            }
        }
        Ok(Filter {
            from: self.from.unwrap_or(0),
            kinds: self.events.clone(),
            states,
            cells,
            variables,
            all_authors: self.all_steps,
        })
    }
}

/// A trace knows a variable by its name, so that must be written as the trace would write it.
fn check_variable(name: &str, dialect: &dyn Dialect) -> Result<(), String> {
    dialect.check(name).map_err(|error| error.to_string())?;
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_$.".contains(c));
    let mut names_and_indexes = name.split(['[', ']']).enumerate();
    let is_path = names_and_indexes.all(|(position, text)| {
        if position % 2 == 0 { is_name(text) } else { text.parse::<u64>().is_ok() }
    });
    if is_path {
        Ok(())
    } else {
        Err(format!("`{name}` is not a variable or a part of one, such as `pieces[3].at`"))
    }
}

impl Watcher for Tracer<'_> {
    #[inline]
    fn step(&mut self, number: u64, observation: &Observation, text: &mut Vec<u8>) {
        self.trace_step(number, observation, text);
    }

    fn host_call(&mut self, function: HostFunction, arguments: &[i64], text: &[u8]) {
        self.note_host_call(function, arguments, text);
    }

    fn wants_pauses(&self) -> bool {
        self.wants_pause()
    }

    fn after_step(&mut self, core: &Core, text: &mut Vec<u8>) {
        self.describe_step(core, text);
    }

    fn before_step(&mut self, pause: &Pause, text: &mut Vec<u8>) {
        self.trace_operands(pause, text);
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::JsonLines]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Text => PossibleValue::new("text").help("For people, indented by depth"),
            Self::JsonLines => PossibleValue::new("jsonl").help("One JSON object a line"),
        })
    }
}

impl ValueEnum for EventKind {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
