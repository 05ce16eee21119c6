//! From what the machine reports to the lines that pass the filter.

use super::entry::Entry;
use super::filter::Filter;
use super::json::JsonWriter;
use super::text::TextWriter;
use crate::debug::names::Symbols;
use crate::debug::report::text::HostArguments;
use crate::fast::vm::Observation;
use crate::kernel::HostFunction;

/// How a trace is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    JsonLines,
}

enum Writer<'a> {
    Text(TextWriter<'a>),
    Json(JsonWriter<'a>),
}

impl Writer<'_> {
    fn write(&mut self, entry: &Entry, out: &mut Vec<u8>) {
        let written = match self {
            Self::Text(writer) => writer.write(entry, out),
            Self::Json(writer) => writer.write(entry, out),
        };
        written.expect("a vector takes any bytes");
    }
}

/// Turns the events of a run into the lines of its trace.
pub struct Tracer<'a> {
    symbols: &'a Symbols,
    filter: Filter,
    writer: Writer<'a>,
    /// The arguments of the latest host call.
    host_values: Vec<i64>,
    /// Its text, if it has a format.
    host_text: Option<Vec<u8>>,
}

impl<'a> Tracer<'a> {
    pub fn new(symbols: &'a Symbols, format: Format, filter: Filter) -> Self {
        let writer = match format {
            Format::Text => Writer::Text(TextWriter::new(symbols)),
            Format::JsonLines => Writer::Json(JsonWriter::new(symbols)),
        };
        Self { symbols, filter, writer, host_values: Vec::new(), host_text: None }
    }

    /// Takes note of the details of the host call that the next step is.
    pub fn note_host_call(&mut self, function: HostFunction, arguments: &[i64], text: &[u8]) {
        let has_format = function.argument_count().is_none();
        arguments.clone_into(&mut self.host_values);
        self.host_text = has_format.then(|| text.to_vec());
    }

    /// Appends the line for a step to `out`, if it passes the filter.
    #[inline]
    pub fn trace_step(&mut self, step: u64, observation: &Observation, out: &mut Vec<u8>) {
        let symbols = self.symbols;
        let state = symbols.state_of(observation);
        if !self.filter.admits_step(step, observation.event, state) {
            return;
        }
        let entry = Entry {
            step,
            event: observation.event,
            arguments: HostArguments { values: &self.host_values, text: self.host_text.as_deref() },
            state: state.map(|number| symbols.state(number)),
            depth: observation.depth,
            line: symbols.line(symbols.span_of(observation)),
        };
        self.writer.write(&entry, out);
    }
}
