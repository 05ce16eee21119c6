//! Lines up the columns of a table.
//!
//! A table is an open list whose rows have equally many elements, but for a shorter last one. Its
//! cells start in the same column, and a column of numbers ends in the same. Where the author has
//! left a wider gutter between two columns in all the rows, it is kept:
//!
//! ```text
//! "one",     1,    "ten",      10,
//! "seven", 700,    "thousand",  3,
//! ```
//!
//! A few of its rows may go on in a further line, which is then indented.

use std::collections::BTreeMap;
use std::ops::Range;

use super::document::{Document, GroupIndex, WIDTH, WordIndex};
use super::lines::{Line, Lines, STEP};
use crate::kernel::BinaryOp;
use crate::notation::syntax::{NodeKind, Token};

/// A line of a list that has only whole elements.
struct Row {
    indent: usize,
    /// The column at which it ends without padding.
    end: usize,
    /// The words of each cell, with its comma. The elements of an inner list are cells too.
    cells: Vec<Range<WordIndex>>,
    elements: usize,
}

/// The padding that lines some rows up.
struct Alignment {
    paddings: Vec<(WordIndex, usize)>,
    /// The column at which each row then ends.
    ends: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Gutters {
    OneSpace,
    AsWritten,
}

pub fn align_tables(document: &mut Document, Lines(lines): &Lines) {
    let mut lists: BTreeMap<GroupIndex, Vec<Row>> = BTreeMap::new();
    for line in lines {
        if let Some(row) = row(document, line) {
            lists.entry(document.words[line.words.start].gap.group).or_default().push(row);
        }
    }
    for (rows, continuations) in lists.into_values().filter_map(split_table) {
        for (word, padding) in alignment_that_fits(document, rows).paddings {
            document.words[word].padding += padding;
        }
        for row in continuations {
            let would_cross_margin = row.end <= WIDTH && row.end + STEP > WIDTH;
            document.words[row.cells[0].start].padding = if would_cross_margin { 0 } else { STEP };
        }
    }
}

fn row(document: &Document, line: &Line) -> Option<Row> {
    let Range { start, end } = line.words;
    let list = document.words[start].gap.group;
    let is_row = document.groups[list].kind == NodeKind::List
        && document.words[end].gap.group == list
        && !document.words[start..end].iter().any(|word| word.spans_lines);
    if !is_row {
        return None;
    }
    let starts_cell = |&word: &WordIndex| {
        document.token_before(word) == Token::Comma
            && document.group_at(word).kind == NodeKind::List
    };
    let later_starts: Vec<_> = (start + 1..end).filter(starts_cell).collect();
    let starts = [start].into_iter().chain(later_starts.iter().copied());
    let ends = later_starts.iter().copied().chain([end]);
    let cells: Vec<_> = starts.zip(ends).map(|(start, end)| start..end).collect();
    let elements = cells.iter().filter(|cell| document.words[cell.start].gap.group == list).count();
    Some(Row {
        indent: line.indent,
        end: line.indent + document.width(start..end),
        cells,
        elements,
    })
}

/// If `lines` are a table, the first line of each of its rows, and the lines that continue a row.
fn split_table(lines: Vec<Row>) -> Option<(Vec<Row>, Vec<Row>)> {
    let length = lines.first()?.elements;
    let mut rows = Vec::new();
    let mut continuations = Vec::new();
    let mut missing = 0;
    for line in lines {
        let starts_row = missing == 0;
        missing = if starts_row { length } else { missing }.checked_sub(line.elements)?;
        if starts_row { rows.push(line) } else { continuations.push(line) }
    }
    // Otherwise it is chance that the lengths of the lines add up.
    (rows.len() > 2 * continuations.len()).then_some((rows, continuations))
}

/// Rows that would be pushed past the margin are left out, and wide gutters give way to it too.
fn alignment_that_fits(document: &Document, mut rows: Vec<Row>) -> Alignment {
    rows.retain(|row| row.end <= WIDTH);
    let ends = alignment(document, &rows, Gutters::OneSpace).ends;
    let fitting = rows.into_iter().zip(ends).filter(|&(_, end)| end <= WIDTH);
    let rows: Vec<_> = fitting.map(|(row, _)| row).collect();
    let as_written = alignment(document, &rows, Gutters::AsWritten);
    if as_written.ends.iter().all(|&end| end <= WIDTH) {
        return as_written;
    }
    alignment(document, &rows, Gutters::OneSpace)
}

fn alignment(document: &Document, rows: &[Row], gutters: Gutters) -> Alignment {
    let mut paddings = Vec::new();
    let mut ends: Vec<_> = rows.iter().map(|row| row.indent).collect();
    for column in 0..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0) {
        let (row_numbers, cells): (Vec<usize>, Vec<Range<WordIndex>>) = (rows.iter().enumerate())
            .filter_map(|(number, row)| Some((number, row.cells.get(column)?.clone())))
            .unzip();
        let (space, gutter) = match gutters {
            _ if column == 0 => (0, 0),
            Gutters::OneSpace => (1, 1),
            Gutters::AsWritten => (1, written_gutter(document, &cells)),
        };
        let start = row_numbers.iter().map(|&number| ends[number]).max().unwrap_or(0) + gutter;
        for (&number, cell) in row_numbers.iter().zip(&cells) {
            paddings.push((cell.start, start - ends[number] - space));
            ends[number] = start + document.width(cell.clone());
        }
        for (&number, (word, padding)) in row_numbers.iter().zip(align_right(document, &cells)) {
            paddings.push((word, padding));
            ends[number] += padding;
        }
    }
    Alignment { paddings, ends }
}

/// The spaces that the author has left before a column, in all of its rows alike.
fn written_gutter(document: &Document, cells: &[Range<WordIndex>]) -> usize {
    let written_at = |word: WordIndex| document.words[word].written_at;
    let first_start = cells.iter().map(|cell| written_at(cell.start)).min().unwrap_or(0);
    let last_comma = cells.iter().map(|cell| written_at(cell.start - 1)).max().unwrap_or(0);
    if cells.len() < 2 { 1 } else { first_start.saturating_sub(last_comma + 1).max(1) }
}

/// The padding of each cell's number that makes them all end together. There is none unless every
/// cell is a number.
fn align_right(document: &Document, cells: &[Range<WordIndex>]) -> Vec<(WordIndex, usize)> {
    let numbers = cells.iter().map(|cell| {
        let number = number_in(document, cell.clone())?;
        // The width counts a trailing comma, which only some rows have straight after the number.
        let end = document.width(cell.start..number.end - 1) + document.words[number.end - 1].width;
        Some((number.start, end))
    });
    let numbers: Vec<_> = numbers.collect::<Option<_>>().unwrap_or_default();
    let last_end = numbers.iter().map(|&(_, end)| end).max().unwrap_or(0);
    numbers.into_iter().map(|(word, end)| (word, last_end - end)).collect()
}

/// The words of a cell's number and its sign, if it has nothing else but brackets and its comma.
fn number_in(document: &Document, cell: Range<WordIndex>) -> Option<Range<WordIndex>> {
    let token = |word: WordIndex| document.words[word].token;
    let start = cell.clone().find(|&word| token(word) != Token::OpenBracket)?;
    let digits = start + usize::from(token(start) == Token::Binary(BinaryOp::Sub));
    let is_punctuation = |word| matches!(token(word), Token::CloseBracket | Token::Comma);
    let is_number = token(digits) == Token::Number && (digits + 1..cell.end).all(is_punctuation);
    is_number.then_some(start..digits + 1)
}
