//! `mass trace`

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueHint};

use super::drive::report_stats;
use super::flags::{StateChoice, count};
use super::invocation::Invocation;
use super::report::{self, Failure};
use super::watch::{Destination, Interleaved, watch};
use crate::debug::names::Symbols;
use crate::debug::trace::{EventKind, Filter, Format, Tracer};

#[derive(Args)]
#[command(next_help_heading = "Trace options")]
pub struct Flags {
    /// Write the trace to this file, or with - to standard output [default: standard error]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// How to write each event
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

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
}

pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let loaded = invocation.load("trace")?;
    let (flags, symbols) = (&loaded.flags, Symbols::new(&loaded.program));
    let mut tracer = Tracer::new(&symbols, flags.format, flags.filter(&symbols)?);
    if let Some((from, steps)) = flags.from.zip(flags.steps).filter(|(from, steps)| from > steps) {
        report::tell(&format!("warning: `--steps {steps}` ends the run before `--from {from}`"));
    }

    let destination = Destination::open(&loaded, "--output", flags.output.as_deref())?;
    let (text, started) = (RefCell::default(), Instant::now());
    let mut machine = loaded.start(Interleaved::new(&loaded, &text, destination)?)?;
    let outcome =
        watch(&loaded, &mut machine, flags.steps, |step, seen, text| tracer.see(step, seen, text));
    let status = machine.host_mut().conclude(outcome);
    if loaded.machine.stats {
        report_stats(&mut machine, loaded.config.seed, started.elapsed());
    }
    Ok(status)
}

impl Flags {
    fn filter(&self, symbols: &Symbols) -> Result<Filter, Failure> {
        let cells = self.cell.iter().map(|text| symbols.find_cells(text));
        Ok(Filter {
            from: self.from.unwrap_or(1),
            events: self.events.clone(),
            states: self.states.find(symbols)?,
            cells: cells.collect::<Result<Vec<_>, _>>().map_err(Failure::usage)?.concat(),
        })
    }
}
