//! Events as lines of text or of JSON.

use std::io::{self, Write};
use std::ops::Range;

use clap::ValueEnum;
use rustc_hash::FxHashSet;

use super::names::{Line, Symbols};
use crate::fast::vm::Observation;
use crate::kernel::{Address, Event, StateNumber};
use crate::source::printable;

/// Beyond this depth the indentation stays, and the depth is shown as a number.
const DEEPEST_INDENT: u64 = 24;
/// The columns at which the event and the source line start, if what is before them fits.
const EVENT_COLUMN: usize = 28;
const SOURCE_COLUMN: usize = 68;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people, indented by depth
    Text,
    /// One JSON object a line
    Jsonl,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EventKind {
    Call,
    Tail,
    Return,
    Write,
    Host,
}

impl EventKind {
    fn of(event: Event) -> Self {
        match event {
            Event::Call(_) => Self::Call,
            Event::Tail(_) => Self::Tail,
            Event::Return(_) => Self::Return,
            Event::Write { .. } => Self::Write,
            Event::Host { .. } => Self::Host,
        }
    }

    fn name(self) -> &'static str {
        ["call", "tail", "return", "write", "host"][self as usize]
    }
}

/// An event is shown if it passes every test. An empty collection is no test.
pub struct Filter {
    pub from: u64,
    pub events: Vec<EventKind>,
    pub states: FxHashSet<StateNumber>,
    pub cells: Vec<Range<u32>>,
}

pub struct Tracer<'a> {
    symbols: &'a Symbols,
    format: Format,
    filter: Filter,
    /// By file: its name as a JSON string.
    json_names: Vec<String>,
    /// The line of the event that was last shown.
    last_line: Option<(usize, usize)>,
}

impl<'a> Tracer<'a> {
    pub fn new(symbols: &'a Symbols, format: Format, filter: Filter) -> Self {
        // JSON lets some control characters through, and its readers decode the others.
        let names = symbols.image.sources.files().iter().map(|file| printable(&file.name));
        let json_names = names.map(|name| serde_json::Value::from(name).to_string()).collect();
        Self { symbols, format, filter, json_names, last_line: None }
    }

    /// Appends the line for this step, if it passes the filter.
    #[inline]
    pub fn see(&mut self, step: u64, seen: &Observation, out: &mut Vec<u8>) {
        if self.passes(step, seen) {
            let written = match self.format {
                Format::Text => self.text(step, seen, out),
                Format::Jsonl => self.json(step, seen, out),
            };
            written.expect("a vector takes any bytes");
        }
    }

    #[inline]
    fn passes(&self, step: u64, seen: &Observation) -> bool {
        let Filter { from, events, states, cells } = &self.filter;
        let writes_to = |cells: &Range<u32>| match seen.event {
            Event::Write { address, .. } => cells.contains(&address.0),
            _ => false,
        };
        step >= *from
            && (events.is_empty() || events.contains(&EventKind::of(seen.event)))
            && (cells.is_empty() || cells.iter().any(writes_to))
            && (states.is_empty()
                || self.symbols.state_of(seen).is_some_and(|state| states.contains(&state)))
    }

    fn line(&self, seen: &Observation) -> Option<Line<'a>> {
        self.symbols.line(self.symbols.span_of(seen))
    }

    fn text(&mut self, step: u64, seen: &Observation, out: &mut Vec<u8>) -> io::Result<()> {
        let (start, line) = (out.len(), self.line(seen));
        let pad_to = |column: usize, out: &mut Vec<u8>| {
            out.resize((start + column).max(out.len() + 2), b' ');
        };
        write!(out, "{step:>6}")?;
        line.map_or(Ok(()), |line| write!(out, "  {line}"))?;
        pad_to(EVENT_COLUMN, out);

        // A call and its return stand level, around what happens between them.
        let is_inside = matches!(seen.event, Event::Write { .. } | Event::Host { .. });
        let level = (seen.depth + u64::from(is_inside)).saturating_sub(1);
        out.resize(out.len() + 2 * level.min(DEEPEST_INDENT) as usize, b' ');
        if level > DEEPEST_INDENT {
            write!(out, "[{}] ", seen.depth)?;
        }
        match seen.event {
            Event::Call(state) => write!(out, "call {}", self.symbols.state(state)),
            Event::Tail(state) => write!(out, "tail {}", self.symbols.state(state)),
            Event::Return(truth) => write!(out, "return {}", u8::from(truth)),
            Event::Write { address, old, new } => {
                self.cell(address, out).and_then(|()| write!(out, ": {old} -> {new}"))
            }
            Event::Host { name, value } => write!(out, "host {name} = {value}"),
        }?;

        let before = std::mem::replace(&mut self.last_line, line.map(|line| line.key()));
        if let Some(line) = line.filter(|line| Some(line.key()) != before) {
            pad_to(SOURCE_COLUMN, out);
            write!(out, "| {}", line.quote())?;
        }
        writeln!(out)
    }

    fn cell(&self, address: Address, out: &mut Vec<u8>) -> io::Result<()> {
        match self.symbols.cell(address) {
            Some(name) => write!(out, "{name} ({address})"),
            None => write!(out, "R({address})"),
        }
    }

    /// The names of cells and states are made of letters, digits and spaces, and need no escapes.
    fn json(&self, step: u64, seen: &Observation, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, r#"{{"step":{step},"event":"{}""#, EventKind::of(seen.event).name())?;
        let state = self.symbols.state_of(seen).map(|state| self.symbols.state(state));
        match state {
            Some(state) => write!(out, r#","state":{}"#, state.number),
            None => write!(out, r#","state":null"#),
        }?;
        if let Some(name) = state.and_then(|state| state.name) {
            write!(out, r#","state_name":"{name}""#)?;
        }
        write!(out, r#","depth":{}"#, seen.depth)?;
        match self.line(seen) {
            Some(Line { number, file_index, .. }) => {
                write!(out, r#","file":{},"line":{number}"#, self.json_names[file_index])
            }
            None => write!(out, r#","line":0"#),
        }?;
        match seen.event {
            Event::Call(_) | Event::Tail(_) => Ok(()),
            Event::Return(truth) => write!(out, r#","truth":{truth}"#),
            Event::Write { address, old, new } => {
                write!(out, r#","address":{address},"old":{old},"new":{new}"#)?;
                self.symbols.cell(address).map_or(Ok(()), |it| write!(out, r#","name":"{it}""#))
            }
            Event::Host { name, value } => write!(out, r#","function":"{name}","value":{value}"#),
        }?;
        out.write_all(b"}\n")
    }
}
