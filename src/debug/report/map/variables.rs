//! The tables of where the variables of a C program are.

use std::io::{self, Write};

use super::declaration::position;
use crate::debug::dialect::{MapRow, MemoryMap};
use crate::debug::names::Symbols;
use crate::debug::report::table::{Column, write_table};

/// Writes a row for each global, for the stack and for the heap, and then one for each local.
pub fn write_variables(symbols: &Symbols, map: MemoryMap, out: &mut dyn Write) -> io::Result<()> {
    write_rows(symbols, map.globals, "first value", out)?;
    if !map.locals.is_empty() {
        writeln!(out, "\nLocals\n")?;
        write_rows(symbols, map.locals, "function", out)?;
    }
    Ok(())
}

fn write_rows(
    symbols: &Symbols,
    rows: Vec<MapRow>,
    detail_title: &'static str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let columns = [
        Column::right("address"),
        Column::right("bytes"),
        Column::left("declaration"),
        Column::left(detail_title),
        Column::left("where"),
    ];
    let entries = |MapRow { address, bytes, declaration, detail, span }| {
        [address, bytes.to_string(), declaration, detail, position(symbols, span)]
    };
    write_table(out, &columns, &Vec::from_iter(rows.into_iter().map(entries)))
}
