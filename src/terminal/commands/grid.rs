//! An array in rows.

use std::ops::Range;

/// Of a larger array, an answer shows only so many cells.
const MAX_CELLS_SHOWN: usize = 4096;
/// Only so many cells are searched for the last one that is not 0.
const MAX_CELLS_SEARCHED: usize = 1 << 20;
/// The widest that a grid is unless the user asks for more.
const MAX_DEFAULT_WIDTH: u32 = 64;

/// Cells to be shown in rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// What the user called them.
    pub name: String,
    pub addresses: Range<u32>,
    /// The cells in a row: at least one.
    pub width: u32,
}

impl Grid {
    /// Without a width, the grid is as nearly square as it can be.
    pub fn new(name: &str, addresses: Range<u32>, width: Option<u32>) -> Self {
        let square = (addresses.len() as u32).isqrt().clamp(1, MAX_DEFAULT_WIDTH);
        Self { name: name.into(), addresses, width: width.unwrap_or(square) }
    }

    /// The values of all its cells.
    pub fn values<'a>(&self, mass: &'a [i64]) -> &'a [i64] {
        &mass[self.addresses.start as usize..self.addresses.end as usize]
    }

    /// Its values less the rows of zeros at the end, since an array is often longer than what it
    /// holds.
    fn used<'a>(&self, mass: &'a [i64]) -> &'a [i64] {
        let all = self.values(mass);
        let searched = &all[..all.len().min(MAX_CELLS_SEARCHED)];
        let last = searched.iter().rposition(|&value| value != 0).unwrap_or(0);
        let end = (last + 1).next_multiple_of(self.width as usize);
        &all[..end.min(all.len())]
    }

    /// How many rows there are before those zeros.
    pub fn used_rows(&self, mass: &[i64]) -> usize {
        self.used(mass).len().div_ceil(self.width as usize)
    }

    /// The used rows as lines, each after the index of its first cell.
    pub fn to_text(&self, mass: &[i64]) -> String {
        let used = self.used(mass);
        let shown: Vec<String> = used.iter().take(MAX_CELLS_SHOWN).map(i64::to_string).collect();
        let digits = shown.iter().map(String::len).max().unwrap_or(1);
        let margin = shown.len().to_string().len();
        let width = self.width as usize;

        let mut lines = Vec::new();
        for (number, row) in shown.chunks(width).enumerate() {
            let values: String = row.iter().map(|value| format!(" {value:>digits$}")).collect();
            lines.push(format!("{:margin$}:{values}", number * width));
        }
        let hidden = self.addresses.len() - shown.len();
        if hidden > 0 {
            let are_zeros = used.len() == shown.len() && self.addresses.len() <= MAX_CELLS_SEARCHED;
            lines.push(format!("... {hidden} more{}", if are_zeros { ", all 0" } else { "" }));
        }
        lines.join("\n")
    }
}
