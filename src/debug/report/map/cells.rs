//! The table of what lies where in the MASS.

use std::io::{self, Write};
use std::ops::Range;

use super::declaration::{comment, position};
use super::records::declaration;
use crate::debug::names::{Region, RegionKind, Symbols};
use crate::debug::report::table::{Column, join_some, write_table};
use crate::kernel::{Data, OptionKind, Owner, ProgramOption};
use crate::source::printable;

const COLUMNS: [Column; 6] = [
    Column::right("address"),
    Column::right("cells"),
    Column::left("name"),
    Column::left("first value"),
    Column::left("where"),
    Column::left("comment"),
];

/// How many of an array's first values are shown.
const MAX_VALUES: usize = 6;
/// How much of a string is shown.
const MAX_CHARACTERS: usize = 24;

/// What the table says about a range of cells.
#[derive(Default)]
struct Description {
    name: String,
    first_value: String,
    position: String,
    comment: String,
}

/// Writes a row for each declaration, and for each gap between them.
pub fn write_cells(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Vec::new();
    // Declarations may overlap, so a gap starts at the furthest end so far.
    let mut covered = 0;
    // Only the locals of one owner are of the same kind, and they share a row.
    for regions in symbols.regions.chunk_by(|left, right| left.kind == right.kind) {
        let cells = regions[0].cells().start..regions[regions.len() - 1].cells().end;
        rows.extend(gap(covered..cells.start));
        covered = covered.max(cells.end);
        rows.push(row(cells, describe(symbols, regions)));
    }
    rows.extend(gap(covered..symbols.image.flow.layout.total));
    write_table(out, &COLUMNS, &rows)
}

fn gap(cells: Range<u32>) -> Option<[String; 6]> {
    if cells.is_empty() {
        return None;
    }
    Some(row(cells, Description { name: "(unnamed)".into(), ..Description::default() }))
}

fn row(cells: Range<u32>, description: Description) -> [String; 6] {
    let addresses = match cells.len() {
        0 | 1 => cells.start.to_string(),
        _ => format!("{}-{}", cells.start, cells.end - 1),
    };
    let Description { name, first_value, position, comment } = description;
    [addresses, cells.len().to_string(), name, first_value, position, comment]
}

fn describe(symbols: &Symbols, regions: &[Region]) -> Description {
    let kernel = &symbols.image.kernel;
    let region = &regions[0];
    match region.kind {
        RegionKind::Data(index) => describe_data(symbols, region, &kernel.data[index]),
        RegionKind::Option(index) => describe_option(symbols, region, &kernel.options[index]),
        RegionKind::Local(owner) => describe_locals(symbols, regions, owner),
    }
}

fn describe_data(symbols: &Symbols, region: &Region, data: &Data) -> Description {
    // The comment beside a string is about the code that uses it.
    let is_string = data.name.is_none();
    Description {
        name: declared_name(symbols, region),
        first_value: first_values(data),
        position: position(symbols, region.span),
        comment: if is_string { String::new() } else { comment(symbols, region.span) },
    }
}

fn describe_option(symbols: &Symbols, region: &Region, option: &ProgramOption) -> Description {
    let default = match &option.kind {
        OptionKind::Switch => "0".into(),
        OptionKind::Number { default, .. } => default.to_string(),
        OptionKind::Choice { default: Some(index), .. } => index.to_string(),
        OptionKind::Choice { default: None, .. } => "-1".into(),
        OptionKind::Text { default, .. } => quoted(default),
    };
    Description {
        name: declared_name(symbols, region),
        first_value: default,
        position: position(symbols, region.span),
        comment: format!("--{}: {}", option.flag(), printable(&option.help)),
    }
}

fn describe_locals(symbols: &Symbols, locals: &[Region], owner: Owner) -> Description {
    let owner_name = match owner {
        Owner::Do(state) => symbols.state(state).to_string(),
        Owner::Main => "main".into(),
        Owner::Start => "start".into(),
    };
    let declared_at = match owner {
        Owner::Do(state) => symbols.definition_of(state),
        Owner::Main | Owner::Start => locals[0].span,
    };
    let names: Vec<&str> =
        locals.iter().map(|local| local.name.as_deref().unwrap_or("_")).collect();
    Description {
        name: format!("locals of {owner_name}"),
        first_value: String::new(),
        position: position(symbols, declared_at),
        comment: names.join(" "),
    }
}

fn declared_name(symbols: &Symbols, region: &Region) -> String {
    match &region.name {
        Some(name) => declaration(symbols, name, region.shape),
        None => "(string)".into(),
    }
}

/// The values as text if they are a string or look like one, and else as numbers.
fn first_values(data: &Data) -> String {
    if let [text @ .., 0] = data.first_values.as_slice() {
        let is_printable = |cell: &i64| (0x20..0x7f).contains(cell);
        let looks_like_text =
            data.shape.record.is_none() && text.len() > 1 && text.iter().all(is_printable);
        if data.name.is_none() || looks_like_text {
            let bytes: Vec<u8> = text.iter().map(|&cell| cell as u8).collect();
            return quoted(&bytes);
        }
    }
    join_some(data.first_values.iter().map(i64::to_string), MAX_VALUES, ", ")
}

fn quoted(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let start: String = text.chars().take(MAX_CHARACTERS).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}\"{ellipsis}", printable(&start))
}
