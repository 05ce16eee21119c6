//! Text in columns.

use std::io::{self, Write};

/// A longer entry sticks out, so that one long name does not widen every row.
const WIDEST: usize = 48;

pub enum Align {
    Left,
    Right,
}

/// Writes a heading and the rows below it. A column with nothing in it is left out.
pub fn write_table<const N: usize>(
    out: &mut dyn Write,
    columns: [(&str, Align); N],
    rows: &[[String; N]],
) -> io::Result<()> {
    let width = |column: usize| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max();
        widest.filter(|&it| it > 0).map(|it| it.clamp(columns[column].0.len(), WIDEST))
    };
    let widths: [_; N] = std::array::from_fn(width);
    let heading = columns.each_ref().map(|(title, _)| title.to_string());
    for row in [&heading].into_iter().chain(rows) {
        let entries = row.iter().zip(&columns).zip(widths).filter_map(|((text, column), width)| {
            width.map(|width| match column.1 {
                Align::Left => format!("{text:width$}  "),
                Align::Right => format!("{text:>width$}  "),
            })
        });
        writeln!(out, "{}", entries.collect::<String>().trim_end())?;
    }
    Ok(())
}
