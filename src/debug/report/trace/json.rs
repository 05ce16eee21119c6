//! A trace for programs: one JSON object a line. `docs/tracing.md` lists the fields.
//!
//! The objects are written directly, since a trace has millions. The names of cells, states and
//! host calls are made of letters, digits and spaces, and need no escapes.

use std::io::{self, Write};

use super::entry::{Detail, Entry};
use crate::debug::dialect::Description;
use crate::debug::names::Symbols;
use crate::debug::report::text::HostArguments;
use crate::kernel::Event;
use crate::source::{acts_on_terminal, printable};

/// Writes entries as JSON.
pub struct JsonWriter<'a> {
    symbols: &'a Symbols,
    /// The name of each source file, as a JSON string.
    file_names: Vec<String>,
}

impl<'a> JsonWriter<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        // Whoever reads the JSON is likely to print a file's name, so it is made safe to show.
        let names = symbols.image.sources.files().iter().map(|file| printable(&file.name));
        let file_names = names.map(|name| serde_json::Value::from(name).to_string()).collect();
        Self { symbols, file_names }
    }

    /// Appends the line for `entry`.
    pub fn write(&self, entry: &Entry, out: &mut Vec<u8>) -> io::Result<()> {
        let kind = entry.detail.kind();
        write!(out, r#"{{"step":{},"event":"{}""#, entry.step, kind.name())?;
        self.write_common_fields(entry, out)?;
        match entry.detail {
            Detail::Step { event, arguments, description } => {
                write_event_fields(event, arguments, out)?;
                self.write_source_fields(event, description, out)?;
            }
            Detail::Operand { text, value, skips } => {
                write_text_field(text, out)?;
                write!(out, r#","value":{value},"skips":{skips}"#)?;
            }
        }
        out.write_all(b"}\n")
    }

    fn write_common_fields(&self, entry: &Entry, out: &mut Vec<u8>) -> io::Result<()> {
        match entry.state {
            Some(state) => write!(out, r#","state":{}"#, state.number)?,
            None => write!(out, r#","state":null"#)?,
        }
        if let Some(name) = entry.state.and_then(|state| state.name) {
            write!(out, r#","state_name":"{name}""#)?;
        }
        write!(out, r#","depth":{}"#, entry.depth)?;
        let Some(line) = entry.line else { return write!(out, r#","line":0"#) };
        write!(out, r#","file":{},"line":{}"#, self.file_names[line.file_index], line.number)
    }

    /// What the source calls the step, or the cell that it wrote.
    fn write_source_fields(
        &self,
        event: Event,
        description: Option<&Description>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        if let Some(Description { text, name, .. }) = description {
            if let Some(name) = name {
                write!(out, r#","name":"{name}""#)?;
            }
            write!(out, r#","description":"#)?;
            serde_json::to_writer(out, text)?;
        } else if let Event::Write { address, .. } = event
            && let Some(name) = self.symbols.cell(address)
        {
            write!(out, r#","name":"{name}""#)?;
        }
        Ok(())
    }
}

fn write_event_fields(event: Event, arguments: HostArguments, out: &mut Vec<u8>) -> io::Result<()> {
    match event {
        Event::Call(_) | Event::Tail(_) => Ok(()),
        Event::Return(truth) => write!(out, r#","truth":{truth}"#),
        Event::Write { address, old, new } => {
            write!(out, r#","address":{address},"old":{old},"new":{new}"#)
        }
        Event::Host { name, value } => {
            write!(out, r#","function":"{name}","value":{value}"#)?;
            write_arguments(arguments, out)
        }
    }
}

fn write_arguments(arguments: HostArguments, out: &mut Vec<u8>) -> io::Result<()> {
    if !arguments.values.is_empty() {
        write!(out, r#","arguments":"#)?;
        serde_json::to_writer(&mut *out, arguments.values)?;
    }
    match arguments.text {
        Some(bytes) => write_text_field(&String::from_utf8_lossy(bytes), out),
        None => Ok(()),
    }
}

/// A reader gets `text` back exactly. JSON allows some characters in a string that would act on a
/// terminal, so those are escaped too.
fn write_text_field(text: &str, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, r#","text":"#)?;
    for character in serde_json::to_string(text)?.chars() {
        if acts_on_terminal(character) {
            write!(out, "\\u{:04x}", u32::from(character))?;
        } else {
            out.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    Ok(())
}
