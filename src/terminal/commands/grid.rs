//! An array in rows.

use crate::debug::bits::{Bits, Elements};

/// Of a larger array, an answer shows only so many cells.
const MAX_CELLS_SHOWN: usize = 4096;
/// Only so many cells are searched for the last one that is not 0.
const MAX_CELLS_SEARCHED: usize = 1 << 20;
/// The widest that a grid is unless the user asks for more.
const MAX_DEFAULT_WIDTH: u32 = 64;
/// Of what a pointer points to, a grid is a square of this width unless the user gives one.
const POINTER_WIDTH: u32 = 8;

/// Integers to be shown in rows. In the notation each is a cell, and in C it may be a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// What the user called them.
    pub name: String,
    first: Bits,
    is_signed: bool,
    pub length: usize,
    /// The integers in a row: at least one.
    pub width: u32,
}

impl Grid {
    /// Without a width, the grid has the rows of its array, or else is as nearly square as it can
    /// be. It ends with the MASS at the latest, which has so many `cells`.
    pub fn new(name: &str, elements: Elements, width: Option<u32>, cells: u32) -> Self {
        let Elements { first, is_signed, count, .. } = elements;
        let own_width = elements.width.map(|width| width.clamp(1, u16::MAX.into()) as u32);
        let square = count.map(|count| count.isqrt().clamp(1, MAX_DEFAULT_WIDTH.into()) as u32);
        let width = width.or(own_width).or(square).unwrap_or(POINTER_WIDTH);
        let room = Bits::of_cells(0..cells).end().saturating_sub(first.first) / first.count;
        let length = count.unwrap_or(u64::from(width).pow(2)).min(room) as usize;
        Self { name: name.into(), first, is_signed, length, width }
    }

    /// Where the integer at `index` is.
    pub fn bits(&self, index: usize) -> Bits {
        Bits { first: self.first.first + index as u64 * self.first.count, ..self.first }
    }

    /// The index of the first integer that has any of `bits`.
    pub fn index_of(&self, bits: Bits) -> Option<usize> {
        let index = bits.first.checked_sub(self.first.first)? / self.first.count;
        (index < self.length as u64).then_some(index as usize)
    }

    pub fn value(&self, index: usize, mass: &[i64]) -> i64 {
        self.bits(index).integer(self.is_signed, |address| mass[address.index()])
    }

    /// Its length less the rows of zeros at the end, since an array is often longer than what it
    /// holds.
    fn used(&self, mass: &[i64]) -> usize {
        let mut searched = 0..self.length.min(MAX_CELLS_SEARCHED);
        let last = searched.rfind(|&index| self.value(index, mass) != 0).unwrap_or(0);
        (last + 1).next_multiple_of(self.width as usize).min(self.length)
    }

    /// How many rows there are before those zeros.
    pub fn used_rows(&self, mass: &[i64]) -> usize {
        self.used(mass).div_ceil(self.width as usize)
    }

    /// The used rows as lines, each after the index of its first cell.
    pub fn to_text(&self, mass: &[i64]) -> String {
        let used = self.used(mass);
        let shown = (0..used.min(MAX_CELLS_SHOWN)).map(|index| self.value(index, mass).to_string());
        let shown: Vec<String> = shown.collect();
        let digits = shown.iter().map(String::len).max().unwrap_or(1);
        let margin = shown.len().to_string().len();
        let width = self.width as usize;

        let mut lines = Vec::new();
        for (number, row) in shown.chunks(width).enumerate() {
            let values: String = row.iter().map(|value| format!(" {value:>digits$}")).collect();
            lines.push(format!("{:margin$}:{values}", number * width));
        }
        let hidden = self.length - shown.len();
        if hidden > 0 {
            let are_zeros = used == shown.len() && self.length <= MAX_CELLS_SEARCHED;
            lines.push(format!("... {hidden} more{}", if are_zeros { ", all 0" } else { "" }));
        }
        lines.join("\n")
    }
}
