//! A trace for people. Each line has the step, the position, the event indented by its depth, and
//! the source line if that has changed:
//!
//! ```text
//!      4  slide.mass:13           call 2 (slide)
//!      6  slide.mass:8              hole (15): 7 -> 6                 | hole = from;
//! ```

use std::io::{self, Write};

use super::entry::{Detail, Entry, EventKind};
use crate::debug::names::Symbols;
use crate::debug::report::text::{HostArguments, shortened};
use crate::kernel::Event;

/// Beyond so many levels the indentation stays, and the depth is shown as a number.
const MAX_INDENT: u64 = 24;
/// The column at which the event starts, if what is before it fits.
const EVENT_COLUMN: usize = 28;
/// The same for the source line.
const SOURCE_COLUMN: usize = 68;
/// How much of an operand's text is shown.
const MAX_OPERAND_CHARACTERS: usize = 40;

/// Writes entries as text.
pub struct TextWriter<'a> {
    symbols: &'a Symbols,
    /// The key of the source line of the last entry.
    last_line: Option<(usize, usize)>,
}

impl<'a> TextWriter<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        Self { symbols, last_line: None }
    }

    /// Appends the line for `entry`.
    pub fn write(&mut self, entry: &Entry, out: &mut Vec<u8>) -> io::Result<()> {
        let line_start = out.len();
        write!(out, "{:>6}", entry.step)?;
        if let Some(line) = entry.line {
            write!(out, "  {line}")?;
        }
        pad_to(line_start + EVENT_COLUMN, out);
        indent(entry, out)?;
        match entry.detail {
            Detail::Step { description: Some(description), .. } => {
                write!(out, "{}", description.text)?
            }
            Detail::Step { event, arguments, .. } => self.write_event(event, arguments, out)?,
            Detail::Operand { text, value, skips } => write_operand(text, value, skips, out)?,
        }

        if let Some(line) = entry.line
            && self.last_line != Some(line.key())
        {
            pad_to(line_start + SOURCE_COLUMN, out);
            write!(out, "| {}", line.quote())?;
        }
        self.last_line = entry.line.map(|line| line.key());
        writeln!(out)
    }

    fn write_event(
        &self,
        event: Event,
        arguments: HostArguments,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        match event {
            Event::Call(state) => write!(out, "call {}", self.symbols.state(state)),
            Event::Tail(state) => write!(out, "tail {}", self.symbols.state(state)),
            Event::Return(truth) => write!(out, "return {}", u8::from(truth)),
            Event::Write { address, old, new } => match self.symbols.cell(address) {
                Some(name) => write!(out, "{name} ({address}): {old} -> {new}"),
                None => write!(out, "R({address}): {old} -> {new}"),
            },
            Event::Host { name, value } => write!(out, "host {name}{arguments} = {value}"),
        }
    }
}

fn write_operand(text: &str, value: i64, skips: usize, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "operand `{}` is {value}", shortened(text, MAX_OPERAND_CHARACTERS))?;
    if skips > 0 {
        write!(out, ", skips {skips}")?;
    }
    Ok(())
}

/// A call and its return stand level, and what happens between them is one level further in.
fn indent(entry: &Entry, out: &mut Vec<u8>) -> io::Result<()> {
    let level = match entry.detail.kind() {
        EventKind::Call | EventKind::Tail | EventKind::Return => entry.depth.saturating_sub(1),
        _ => entry.depth,
    };
    out.resize(out.len() + 2 * level.min(MAX_INDENT) as usize, b' ');
    if level > MAX_INDENT {
        write!(out, "[{}] ", entry.depth)?;
    }
    Ok(())
}

/// Adds spaces until `out` has `length` bytes, and two at least.
fn pad_to(length: usize, out: &mut Vec<u8>) {
    out.resize(length.max(out.len() + 2), b' ');
}
