//! From what the machine reports to the lines that pass the filter.

use super::entry::Entry;
use super::filter::Filter;
use super::json::JsonWriter;
use super::text::TextWriter;
use crate::debug::names::Symbols;
use crate::fast::vm::Observation;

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

/// Turns the events of a run into the lines of its trace.
pub struct Tracer<'a> {
    symbols: &'a Symbols,
    filter: Filter,
    writer: Writer<'a>,
}

impl<'a> Tracer<'a> {
    pub fn new(symbols: &'a Symbols, format: Format, filter: Filter) -> Self {
        let writer = match format {
            Format::Text => Writer::Text(TextWriter::new(symbols)),
            Format::JsonLines => Writer::Json(JsonWriter::new(symbols)),
        };
        Self { symbols, filter, writer }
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
            state: state.map(|number| symbols.state(number)),
            depth: observation.depth,
            line: symbols.line(symbols.span_of(observation)),
        };
        self.write(&entry, out);
    }

    fn write(&mut self, entry: &Entry, out: &mut Vec<u8>) {
        let written = match &mut self.writer {
            Writer::Text(writer) => writer.write(entry, out),
            Writer::Json(writer) => writer.write(entry, out),
        };
        written.expect("a vector takes any bytes");
    }
}
