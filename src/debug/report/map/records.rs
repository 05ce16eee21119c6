//! The table of the records, with the offset of each field.

use std::io::{self, Write};

use crate::debug::names::Symbols;
use crate::debug::report::table::{Column, write_table};
use crate::kernel::Shape;

const COLUMNS: [Column; 4] = [
    Column::left("record"),
    Column::right("offset"),
    Column::right("cells"),
    Column::left("field"),
];

/// Writes a row for each field. The first row of a record has its name.
pub fn write_records(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let records = symbols.records();
    let mut rows = Vec::new();
    for record in records.0 {
        let mut name = record.name.clone();
        for field in &record.fields {
            let cells = records.size(field.shape).to_string();
            let declared = declaration(symbols, &field.name, field.shape);
            rows.push([std::mem::take(&mut name), field.offset.to_string(), cells, declared]);
        }
    }
    write_table(out, &COLUMNS, &rows)
}

/// `hole`, `board[9]` or `pieces[100]: piece`.
pub fn declaration(symbols: &Symbols, name: &str, shape: Shape) -> String {
    let length = shape.length.map(|length| format!("[{length}]"));
    let record = shape.record.map(|record| format!(": {}", symbols.records().layout(record).name));
    format!("{name}{}{}", length.unwrap_or_default(), record.unwrap_or_default())
}
