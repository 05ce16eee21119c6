//! What declarations say of a value beyond its being a number: that it is an array, a record, or
//! the address of a record. Nothing is checked against a type. It only gives `[i]`, `.x` and `len`
//! their meaning.

use crate::notation::items::{CellId, FieldId, Items, RecordId};
use crate::notation::modules::ModuleId;
use crate::notation::syntax::{Ast, Name, RecordType, Visibility};

/// The type of a place or of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    /// What it is, or what each of its elements is if it is an array.
    pub element: Element,
    pub array: Option<Array>,
}

/// What is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Number,
    /// One cell that holds the address of such a record.
    Address(RecordId),
    Record(RecordId),
}

/// The declaration that gives an array its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Array {
    Cell(CellId),
    Field(FieldId),
    /// A string literal of this many cells, with its 0.
    Text(usize),
}

impl Type {
    /// The type of all that has no other.
    pub const NUMBER: Self = Self::single(Element::Number);

    /// The type of what is not an array.
    pub const fn single(element: Element) -> Self {
        Self { element, array: None }
    }

    /// The type of a cell, an array or an option.
    pub fn of_cell(id: CellId, ast: &Ast, items: &Items) -> Self {
        let item = &items[id];
        let element = Element::declared(item.syntax.name, item.module, ast, items);
        Self { element, array: item.is_array().then_some(Array::Cell(id)) }
    }

    /// The type of the string literal that has these bytes.
    pub fn of_text(bytes: &[u8]) -> Self {
        Self { element: Element::Number, array: Some(Array::Text(bytes.len() + 1)) }
    }

    /// The type of a field.
    pub fn of_field(id: FieldId, ast: &Ast, items: &Items) -> Self {
        let element = Element::declared(items[id].name, items[id.record].module, ast, items);
        Self { element, array: items[id].length.map(|_| Array::Field(id)) }
    }

    /// The record whose fields `.x` means after a value of this type.
    pub fn layout(self) -> Option<RecordId> {
        match (self.array, self.element) {
            (None, Element::Address(record) | Element::Record(record)) => Some(record),
            _ => None,
        }
    }

    /// The type of `value[i]`.
    pub fn indexed(self) -> Self {
        match (self.array, self.layout()) {
            (Some(_), _) => Self::single(self.element),
            (None, Some(record)) => Self::single(Element::Record(record)),
            (None, None) => Self::NUMBER,
        }
    }

    /// Whether a place of this type is one cell. The value of any other place is its address.
    pub fn is_one_cell(self) -> bool {
        self.array.is_none() && self.element.record().is_none()
    }
}

impl Element {
    /// What the declaration of `name`, in an item of `module`, says. A type that names no record is
    /// reported where it is declared, and counts as none.
    pub fn declared(name: Name, module: ModuleId, ast: &Ast, items: &Items) -> Self {
        let Some(written) = ast.record_type(name) else { return Self::Number };
        match find_record(written, module, items) {
            Some(record) if written.is_address => Self::Address(record),
            Some(record) => Self::Record(record),
            None => Self::Number,
        }
    }

    /// The record that it is. The address of one is only a cell.
    pub fn record(self) -> Option<RecordId> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

/// The record that `written` names in the code of `reader`.
pub fn find_record(written: RecordType, reader: ModuleId, items: &Items) -> Option<RecordId> {
    let Some(alias) = written.module else { return items.record_in(reader, written.name.symbol) };
    let record = items.record_in(items.module(alias.symbol, reader)?, written.name.symbol)?;
    (items[record].syntax.visibility == Visibility::Public).then_some(record)
}
