//! Text in columns.

use std::io::{self, Write};

/// The widest that a column gets. A longer entry sticks out, so that one long name does not widen
/// every row.
const MAX_WIDTH: usize = 48;

/// A column's heading, and the side to which its entries are pushed.
pub struct Column {
    title: &'static str,
    align: Align,
}

enum Align {
    Left,
    Right,
}

impl Column {
    /// A column of words.
    pub const fn left(title: &'static str) -> Self {
        Self { title, align: Align::Left }
    }

    /// A column of numbers.
    pub const fn right(title: &'static str) -> Self {
        Self { title, align: Align::Right }
    }
}

/// Writes the headings and the rows below them. A column with nothing in it is left out.
pub fn write_table<const N: usize>(
    out: &mut dyn Write,
    columns: &[Column; N],
    rows: &[[String; N]],
) -> io::Result<()> {
    let widths: [Option<usize>; N] = std::array::from_fn(|index| {
        let widest = rows.iter().map(|row| row[index].chars().count()).max()?;
        (widest > 0).then(|| widest.clamp(columns[index].title.len(), MAX_WIDTH))
    });
    let headings = columns.each_ref().map(|column| column.title.to_owned());
    for row in std::iter::once(&headings).chain(rows) {
        let mut line = String::new();
        for (index, entry) in row.iter().enumerate() {
            let Some(width) = widths[index] else { continue };
            line += &match columns[index].align {
                Align::Left => format!("{entry:width$}  "),
                Align::Right => format!("{entry:>width$}  "),
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The first `limit` items with `separator` between them, and `...` in place of any others.
pub fn join_some(items: impl IntoIterator<Item = String>, limit: usize, separator: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(limit).collect();
    if items.next().is_some() {
        shown.push("...".into());
    }
    shown.join(separator)
}
