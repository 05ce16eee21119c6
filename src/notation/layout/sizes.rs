//! The lengths of arrays, and the sizes and offsets of records.
//!
//! One may use another, as in `cell copy[len(row)];` or `record line { ends[2]: point }`. So a
//! depth-first search takes each after those that it uses, and reports one that uses itself.

use rustc_hash::FxHashSet;

use super::constants::Evaluator;
use super::numbers::MOST_CELLS;
use crate::notation::draft::{Cell, CellIndex, Constant, Field, Number, Record};
use crate::notation::items::{FieldId, RecordId};
use crate::notation::report::Attempt;
use crate::source::Diagnostic;

/// Something to find out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Size {
    /// The length of an array. That of a single cell is 1.
    Cell(CellIndex),
    /// The same for a field.
    Field(FieldId),
    /// The size of a record, and the offsets of its fields.
    Record(RecordId),
}

impl Size {
    /// What must be found before `number` is known.
    fn behind(number: Number) -> Option<Self> {
        match number {
            Number::Length(cell) => Some(Self::Cell(cell)),
            Number::FieldLength(field) => Some(Self::Field(field)),
            Number::Size(record) | Number::Offset(FieldId { record, .. }) => {
                Some(Self::Record(record))
            }
            _ => None,
        }
    }
}

/// A step of the search.
enum Visit {
    Begin(Size),
    /// All that this one uses is known.
    Finish(Size),
}

/// Finds the length of every cell, and the layout of every record.
pub fn find_sizes(cells: &[Cell], records: &[Record], evaluator: &mut Evaluator) -> Attempt {
    evaluator.numbers.lengths = vec![None; cells.len()];
    let search = Search { cells, records };
    let all_records = (0..records.len() as u32).map(RecordId).map(Size::Record);
    let all_cells = (0..cells.len()).map(CellIndex).map(Size::Cell);
    let mut under_way = FxHashSet::default();
    let mut visits = Vec::new();
    for size in all_records.chain(all_cells) {
        visits.push(Visit::Begin(size));
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Begin(size) if is_known(size, evaluator) => {}
                Visit::Begin(size) if under_way.insert(size) => {
                    visits.push(Visit::Finish(size));
                    visits.extend(search.used_by(size, evaluator).into_iter().map(Visit::Begin));
                }
                Visit::Begin(size) => return Err(search.circular(size).into()),
                Visit::Finish(size) => {
                    under_way.remove(&size);
                    search.find(size, evaluator)?;
                }
            }
        }
    }
    Ok(())
}

fn is_known(size: Size, evaluator: &Evaluator) -> bool {
    let number = match size {
        Size::Cell(cell) => Number::Length(cell),
        Size::Field(field) => Number::FieldLength(field),
        Size::Record(record) => Number::Size(record),
    };
    evaluator.numbers.get(number).is_some()
}

struct Search<'d, 'a> {
    cells: &'d [Cell<'a>],
    records: &'d [Record<'a>],
}

impl<'a> Search<'_, 'a> {
    fn record(&self, id: RecordId) -> &Record<'a> {
        &self.records[id.0 as usize]
    }

    fn field(&self, id: FieldId) -> &Field<'a> {
        &self.record(id.record).fields[id.position as usize]
    }

    fn used_by(&self, size: Size, evaluator: &Evaluator) -> Vec<Size> {
        let length = match size {
            Size::Cell(cell) => self.cells[cell.0].length,
            Size::Field(field) => self.field(field).length,
            Size::Record(record) => {
                let fields = &self.record(record).fields;
                let lengths = fields.iter().map(|field| Size::Field(field.id));
                let inner = fields.iter().filter_map(|field| field.record).map(Size::Record);
                return lengths.chain(inner).collect();
            }
        };
        let Some(root) = length.and_then(Constant::node) else { return Vec::new() };
        let tree = evaluator.tree;
        tree.subtree(root).filter_map(|node| Size::behind(tree.number(node)?)).collect()
    }

    fn find(&self, size: Size, evaluator: &mut Evaluator) -> Attempt {
        let mut length_of = |length: Option<Constant>| {
            evaluator.size(length.unwrap_or(Constant::Known(1)), "an array's length")
        };
        match size {
            Size::Cell(cell) => {
                let length = length_of(self.cells[cell.0].length)?;
                evaluator.numbers.lengths[cell.0] = Some(length);
            }
            Size::Field(field) => {
                let length = length_of(self.field(field).length)?;
                evaluator.numbers.field_lengths.insert(field, length);
            }
            Size::Record(record) => self.place_fields(record, evaluator)?,
        }
        Ok(())
    }

    fn place_fields(&self, id: RecordId, evaluator: &mut Evaluator) -> Attempt {
        let Record { name, span, fields } = self.record(id);
        let numbers = &mut evaluator.numbers;
        let mut size: u64 = 0;
        for field in fields {
            numbers.offsets.insert(field.id, size);
            let cells = numbers.cells_in(numbers.field_lengths[&field.id], field.record);
            size = size.saturating_add(cells);
        }
        if size > MOST_CELLS {
            let message = format!("the record `{name}` is over the limit of {MOST_CELLS} cells");
            return Err(Diagnostic::error(*span, message).into());
        }
        numbers.sizes.insert(id, size);
        Ok(())
    }

    fn circular(&self, size: Size) -> Diagnostic {
        let (name, span) = match size {
            Size::Cell(cell) => (self.cells[cell.0].name.unwrap_or(""), self.cells[cell.0].span),
            Size::Field(field) => (self.field(field).name, self.record(field.record).span),
            Size::Record(record) => {
                let Record { name, span, .. } = self.record(record);
                return Diagnostic::error(*span, format!("the size of `{name}` depends on itself"))
                    .hint(format!("a record can hold the address of another: `next: &{name}`"));
            }
        };
        Diagnostic::error(span, format!("the length of `{name}` depends on itself"))
    }
}
