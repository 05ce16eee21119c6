//! A program at a glance: what lies where in its MASS, its states, and the calls between them.

mod cells;
mod declaration;
mod dot;
mod records;
mod states;
mod variables;

use std::io::{self, Write};

pub use self::dot::write_dot;
use crate::debug::names::Symbols;

/// Writes tables of the cells or of C's variables, of the records if there are any, and of the states.
pub fn write_map(symbols: &Symbols, out: &mut dyn Write) -> io::Result<()> {
    let layout = symbols.image.flow.layout;
    let private = layout.total - layout.public;
    writeln!(out, "MASS: {} cells, {private} of them private\n", layout.total)?;
    match symbols.dialect() {
        Some(dialect) => variables::write_variables(symbols, dialect.map(), out)?,
        None => cells::write_cells(symbols, out)?,
    }
    if !symbols.records().0.is_empty() {
        writeln!(out, "\nRecords\n")?;
        records::write_records(symbols, out)?;
    }
    writeln!(out, "\nStates\n")?;
    states::write_states(symbols, out)
}
