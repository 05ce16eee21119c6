//! From what the machine reports to the lines that pass the filter.

use rustc_hash::FxHashMap;

use super::entry::{Detail, Entry};
use super::filter::Filter;
use super::json::JsonWriter;
use super::text::TextWriter;
use crate::Program;
use crate::debug::dialect::{Context, Description};
use crate::debug::names::Symbols;
use crate::debug::operands::Follower;
use crate::debug::report::text::HostArguments;
use crate::fast::vm::{Core, Observation};
use crate::kernel::{HostFunction, NodeId, StateNumber};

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

/// The machine between two steps.
pub struct Pause<'a> {
    /// The steps that it has made.
    pub steps: u64,
    pub mass: &'a [i64],
    /// The running state. There is none while `start` is evaluated.
    pub state: Option<StateNumber>,
    pub depth: u64,
}

/// What it takes to see the operands between the steps.
struct Operands {
    follower: Follower,
    /// The text of each operand that has been shown so far.
    texts: FxHashMap<NodeId, String>,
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
    operands: Option<Operands>,
    /// A step of C, with its number. It takes a look at the machine to describe it.
    undescribed: Option<(u64, Observation)>,
}

impl<'a> Tracer<'a> {
    pub fn new(symbols: &'a Symbols, format: Format, filter: Filter) -> Self {
        let writer = match format {
            Format::Text => Writer::Text(TextWriter::new(symbols)),
            Format::JsonLines => Writer::Json(JsonWriter::new(symbols)),
        };
        Self {
            symbols,
            filter,
            writer,
            host_values: Vec::new(),
            host_text: None,
            operands: None,
            undescribed: None,
        }
    }

    /// Has the trace show the operands of `program` too, unless the filter would drop them all.
    pub fn add_operands(&mut self, program: &Program) {
        if self.filter.admits_operands() {
            self.operands = Some(Operands {
                follower: Follower::at_start(program),
                texts: FxHashMap::default(),
            });
        }
    }

    /// Whether the machine must pause, for [`Self::describe_step`] and [`Self::trace_operands`].
    pub fn wants_pause(&self) -> bool {
        self.operands.is_some() || self.undescribed.is_some()
    }

    /// Appends a line for each operand that is evaluated between `pause` and the next step.
    pub fn trace_operands(&mut self, pause: &Pause, out: &mut Vec<u8>) {
        let Some(Operands { follower, texts }) = &mut self.operands else { return };
        // The follower has to go through them even if they are not shown.
        let operands = follower.operands_before_next_step(self.symbols.chains(), pause.mass);
        if !self.filter.admits_operands_after(pause.steps, pause.state) {
            return;
        }
        let symbols = self.symbols;
        for operand in operands {
            let text = texts
                .entry(operand.node)
                .or_insert_with(|| symbols.text_of(symbols.code_of(operand.node)));
            let entry = Entry {
                step: pause.steps,
                detail: Detail::Operand { text, value: operand.value, skips: operand.skips },
                state: pause.state.map(|number| symbols.state(number)),
                depth: pause.depth,
                line: symbols.line(symbols.image.kernel.tree.span(operand.node)),
            };
            self.writer.write(&entry, out);
        }
    }

    /// Takes note of the details of the host call that the next step is.
    pub fn note_host_call(&mut self, function: HostFunction, arguments: &[i64], text: &[u8]) {
        let has_format = function.argument_count().is_none();
        arguments.clone_into(&mut self.host_values);
        self.host_text = has_format.then(|| text.to_vec());
    }

    /// Appends the line for a step to `out`, if it passes the filter. In C, that is left to
    /// [`Self::describe_step`].
    #[inline]
    pub fn trace_step(&mut self, step: u64, observation: &Observation, out: &mut Vec<u8>) {
        if let Some(operands) = &mut self.operands {
            operands.follower.follow(observation.event);
        }
        let symbols = self.symbols;
        if !self.filter.admits_step(step, observation.event, symbols.state_of(observation))
            || !self.filter.admits_author(symbols.author(observation), observation.event)
        {
            return;
        }
        if symbols.is_c() {
            self.undescribed = Some((step, *observation));
        } else {
            self.write_step(step, observation, None, out);
        }
    }

    /// Appends the line for the step of C that `core` has just made, if it is to be shown.
    pub fn describe_step(&mut self, core: &Core, out: &mut Vec<u8>) {
        let Some((step, observation)) = self.undescribed.take() else { return };
        let context = Context { core, step: Some(observation), frame: 0 };
        let description = self.symbols.dialect().and_then(|dialect| dialect.describe(context));
        let name = description.as_ref().and_then(|description| description.name.as_deref());
        if self.filter.admits_variable(observation.event, name) {
            self.write_step(step, &observation, description.as_ref(), out);
        }
    }

    fn write_step(
        &mut self,
        step: u64,
        observation: &Observation,
        description: Option<&Description>,
        out: &mut Vec<u8>,
    ) {
        let symbols = self.symbols;
        let span = match self.writer {
            Writer::Text(_) => symbols.own_span_of(observation),
            Writer::Json(_) => symbols.span_of(observation),
        };
        let arguments =
            HostArguments { values: &self.host_values, text: self.host_text.as_deref() };
        let entry = Entry {
            step,
            detail: Detail::Step { event: observation.event, arguments, description },
            state: symbols.state_of(observation).map(|number| symbols.state(number)),
            depth: observation.depth,
            line: symbols.line(span),
        };
        self.writer.write(&entry, out);
    }
}
