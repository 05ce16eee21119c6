//! A profile as tables for people, and as folded stacks for flame graph tools.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::counts::{Counts, Profile};
use super::stacks::Frame;
use crate::debug::names::{Code, Line, Symbols};
use crate::debug::report::table::{Column, join_some, write_table};
use crate::kernel::Position;

/// How many of the macro uses that led to a line are named.
const MAX_MACRO_USES: usize = 8;

/// A state or a line, with its counts.
struct Entry<T> {
    subject: T,
    counts: Counts,
}

/// What a table says about a state or a line, after the counts.
#[derive(Default)]
struct Label {
    name: String,
    /// Where a state is declared, or where the macro that a line is in was used.
    position: String,
    source: String,
}

/// A line of source. One that is in a macro counts anew for each line that uses the macro.
struct LineInUse<'a> {
    line: Option<Line<'a>>,
    /// The innermost comes first.
    macro_uses: Vec<Line<'a>>,
    /// The lines of C's library are counted together, as no line.
    is_library: bool,
}

/// Writes the totals, a table by state and a table by line. Each table has its `max_rows` busiest
/// rows, and one for all the others.
pub fn write_tables(profile: &Profile, max_rows: usize, out: &mut dyn Write) -> io::Result<()> {
    let states = by_state(profile);
    let total = sum(&states);
    writeln!(out, "calls: {}", total.calls)?;
    writeln!(out, "steps: {}", total.steps)?;
    if total.steps == 0 {
        return Ok(());
    }
    let states = busiest(states, max_rows, |frame| state_label(profile.symbols, frame));
    write_entries(states, "state", "where", out)?;
    let lines = busiest(by_line(profile), max_rows, line_label);
    write_entries(lines, "line", "macro used at", out)
}

/// Writes a line for each stack: its frames from the outermost, with `;` between, and its steps.
pub fn write_folded(profile: &Profile, out: &mut dyn Write) -> io::Result<()> {
    for stack in profile.stacks.used() {
        let frames = profile.stacks.frames(stack).into_iter();
        let names: Vec<String> = frames.map(|frame| frame_name(profile.symbols, frame)).collect();
        writeln!(out, "{} {}", names.join(";"), stack.steps)?;
    }
    Ok(())
}

/// The states in the order of their numbers.
fn by_state(profile: &Profile) -> Vec<Entry<Frame>> {
    let entries = profile.by_state.iter().map(|(&subject, &counts)| Entry { subject, counts });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_unstable_by_key(|entry| entry.subject);
    entries
}

/// The lines in the order of the source.
fn by_line<'a>(profile: &Profile<'a>) -> Vec<Entry<LineInUse<'a>>> {
    let symbols = profile.symbols;
    let mut entries = BTreeMap::new();
    for instruction in profile.by_instruction.iter().flatten() {
        let step = &instruction.example;
        let code =
            Code(Position { node: symbols.point(step.pc).node, span: symbols.span_of(step) });
        let state = symbols.state_at(symbols.point(step.pc)).or(symbols.state_of(step));
        let is_library = state.is_some_and(|state| symbols.is_library(state));
        let line = symbols.line_of(code).filter(|_| !is_library);
        let subject = LineInUse { line, macro_uses: symbols.macro_uses(code), is_library };
        let key: Vec<_> = subject.line.iter().chain(&subject.macro_uses).map(Line::key).collect();
        let empty = Entry { subject, counts: Counts::default() };
        entries.entry((is_library, key)).or_insert(empty).counts += instruction.counts;
    }
    entries.into_values().collect()
}

fn sum<T>(entries: &[Entry<T>]) -> Counts {
    let mut total = Counts::default();
    for entry in entries {
        total += entry.counts;
    }
    total
}

/// Labels the `max_rows` entries with the most steps, and adds one for the sum of any others.
fn busiest<T>(
    mut entries: Vec<Entry<T>>,
    max_rows: usize,
    label: impl Fn(T) -> Label,
) -> Vec<Entry<Label>> {
    entries.sort_by_key(|entry| Reverse(entry.counts.steps));
    let others = entries.split_off(max_rows.min(entries.len()));
    let mut rows = Vec::new();
    for Entry { subject, counts } in entries {
        rows.push(Entry { subject: label(subject), counts });
    }
    if !others.is_empty() {
        let subject = Label { name: format!("({} more)", others.len()), ..Label::default() };
        rows.push(Entry { subject, counts: sum(&others) });
    }
    rows
}

fn write_entries(
    entries: Vec<Entry<Label>>,
    name_title: &'static str,
    position_title: &'static str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let columns = [
        Column::right("calls"),
        Column::right("steps"),
        Column::right("share"),
        Column::left(name_title),
        Column::left(position_title),
        Column::left("source"),
    ];
    let total = sum(&entries);
    let row = |Entry { subject, counts }: Entry<Label>| {
        let share = format!("{:.1}%", 100.0 * counts.steps as f64 / total.steps as f64);
        let Label { name, position, source } = subject;
        [counts.calls.to_string(), counts.steps.to_string(), share, name, position, source]
    };
    let rows: Vec<_> = entries.into_iter().map(row).collect();
    writeln!(out)?;
    write_table(out, &columns, &rows)
}

fn state_label(symbols: &Symbols, frame: Frame) -> Label {
    let Frame::State(number) = frame else {
        return Label { name: frame_name(symbols, frame), ..Label::default() };
    };
    let declaration = symbols.line(symbols.definition_of(number));
    Label {
        name: symbols.state(number).to_string(),
        position: declaration.map(|line| line.to_string()).unwrap_or_default(),
        source: String::new(),
    }
}

fn line_label(LineInUse { line, macro_uses, is_library }: LineInUse) -> Label {
    let Some(line) = line else {
        let name = if is_library { "(the library)" } else { "(no line)" };
        return Label { name: name.into(), ..Label::default() };
    };
    Label {
        name: line.to_string(),
        position: join_some(macro_uses.iter().map(Line::to_string), MAX_MACRO_USES, ", "),
        source: line.quote(),
    }
}

/// The name never ends in a number, which some flame graph tools would take for a second count.
fn frame_name(symbols: &Symbols, frame: Frame) -> String {
    match frame {
        Frame::Start => "(start)".into(),
        Frame::Others => "(others)".into(),
        Frame::State(number) => {
            let name = symbols.state(number).name.unwrap_or("state");
            format!("{name} ({number})")
        }
    }
}
