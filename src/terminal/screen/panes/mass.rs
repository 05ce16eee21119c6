//! The cells of the MASS by name, with recent writes highlighted.

use std::ops::Range;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use crate::debug::{Cells, Debugger, Symbols};
use crate::host::Host;
use crate::kernel::Address;
use crate::terminal::screen::changes::Changes;
use crate::terminal::screen::window::Focus;

/// Among so many first cells, those that have a value but no name are listed too.
const UNNAMED_CELLS: usize = 4096;
/// A record or an array of records has so many rows at most, and one for a field just written.
const MAX_FIELD_ROWS: usize = 12;
/// A longer name pushes its own values to the right, and not those of every row.
const MAX_NAME_WIDTH: usize = 16;
const ELLIPSIS: &str = " …";

/// A cell, an array or a field.
#[derive(PartialEq)]
struct Row {
    name: String,
    addresses: Range<u32>,
}

/// Draws a row for each cell or array, and scrolls to the one that this step wrote.
pub fn draw(debugger: &Debugger<impl Host>, changes: &mut Changes, mut canvas: Canvas) -> String {
    let mass = debugger.mass();
    let written = changes.written();
    let rows = rows(debugger.symbols(), mass, written);
    let written_in = |row: &Row| written.filter(|address| row.addresses.contains(&address.0));

    let focus = rows.iter().rposition(|row| written_in(row).is_some());
    let focus = focus.map(|index| Focus::at(debugger.moment(), index));
    let shown = &rows[canvas.window.rows.show(rows.len(), canvas.area.height, focus)];
    // Scrolling sideways moves all arrays by elements.
    let longest = shown.iter().map(|row| row.addresses.len()).max().unwrap_or(0);
    let scrolled = canvas.window.columns.show(longest, 1, None).start as u32;
    let name_width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0).min(MAX_NAME_WIDTH);

    let mut lines = Vec::new();
    for row in shown {
        let Range { start, end } = row.addresses;
        // An array that this step wrote is shown from just before that element.
        let wanted = written_in(row).map_or(scrolled, |cell| (cell.0 - start).saturating_sub(1));
        let first_index = wanted.min((end - start).saturating_sub(1));
        let mut line = Line::from(format!("{:name_width$}", row.name));
        if first_index > 0 {
            line.push_span(format!(" [{first_index}]").dim());
        }
        push_values(&mut line, start + first_index..end, mass, changes, canvas.area.width.into());
        lines.push(line);
    }
    canvas.draw_lines(lines);
    "MASS".into()
}

/// Adds as many values as fit in `width`, and an ellipsis in place of any others.
fn push_values(
    line: &mut Line,
    addresses: Range<u32>,
    mass: &[i64],
    changes: &mut Changes,
    width: usize,
) {
    for address in addresses.clone().map(Address) {
        let value = mass[address.index()];
        let text = value.to_string();
        let is_last = address.0 + 1 == addresses.end;
        let reserved = if is_last { 0 } else { ELLIPSIS.chars().count() };
        if line.width() + 1 + text.len() + reserved > width {
            line.push_span(ELLIPSIS.dim());
            return;
        }
        line.extend([" ".into(), Span::styled(text, changes.sight(address, value))]);
    }
}

/// The first fields of the records in `cells`, and the field that was `written`.
fn field_rows(symbols: &Symbols, name: &str, cells: &Cells, written: Option<Address>) -> Vec<Row> {
    let records = symbols.records();
    let first = cells.addresses.start;
    let written = written.filter(|address| cells.addresses.contains(&address.0));
    let written = written.map(|address| records.leaf_at(cells.shape, address.0 - first));
    let leaves = records.leaves(cells.shape).take(MAX_FIELD_ROWS).chain(written);
    let rows = leaves.map(|leaf| Row {
        name: format!("{name}{}", leaf.path),
        addresses: first + leaf.offsets.start..first + leaf.offsets.end,
    });
    rows.collect()
}

/// The named cells and the unnamed ones of interest, in the order of their addresses.
fn rows(symbols: &Symbols, mass: &[i64], written: Option<Address>) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut strings = Vec::new();
    for global in symbols.globals() {
        let addresses = global.cells.addresses.clone();
        match global.name {
            Some(name) if global.cells.shape.record.is_some() => {
                rows.extend(field_rows(symbols, name, &global.cells, written));
            }
            Some(name) => rows.push(Row { name: name.into(), addresses }),
            None => strings.push(addresses),
        }
    }
    let public = symbols.public_cells();
    let in_use = (0..public).take(UNNAMED_CELLS).filter(|&cell| mass[cell as usize] != 0);
    for cell in in_use.chain(written.map(|address| address.0)) {
        let is_unnamed = cell < public && symbols.cell(Address(cell)).is_none();
        if is_unnamed && !strings.iter().any(|string| string.contains(&cell)) {
            rows.push(Row { name: format!("R({cell})"), addresses: cell..cell + 1 });
        }
    }
    rows.sort_by_key(|row| row.addresses.start);
    rows.dedup();
    rows
}
