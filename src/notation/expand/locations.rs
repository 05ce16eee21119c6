//! The addresses of cells, elements and fields.
//!
//! An address is built in three parts, so that all that is constant in it comes first and folds to
//! one number. With `record piece { id, cells[4] }` and `cell pieces[100]: piece;` at 4096:
//!
//! ```text
//! pieces[i].cells[j]   is   R(4096 + 1 + (within(i, 100) * 5 + within(j, 4)))
//!                             root   offset   index
//! ```

use super::builder::Builder;
use crate::kernel::{BinaryOp, Node, NodeId};
use crate::notation::draft::{LocalIndex, Number};
use crate::notation::items::FieldId;
use crate::notation::report::Attempt;
use crate::notation::resolve::{Array, Type};
use crate::source::{Diagnostic, Span};

/// What an expression is when its address is wanted.
#[derive(Clone, Copy)]
pub enum Place {
    Local(LocalIndex),
    Memory(Location),
    /// The expression has only a value, which has not been expanded.
    None,
    /// The expression has an error, which has been reported.
    Invalid,
}

impl Place {
    /// The error for `&place`, written at `span`, where the place is not in memory.
    pub fn has_no_address(self, span: Span) -> Diagnostic {
        match self {
            Self::Local(_) => {
                Diagnostic::error(span, "a local has no address").hint("declare it with `cell`")
            }
            _ => Diagnostic::error(span, "only a cell, an array or an element has an address"),
        }
    }

    /// The error for assigning to what is not one cell, which is written at `span`.
    pub fn not_assignable(self, span: Span) -> Diagnostic {
        Diagnostic::error(span, "cannot assign to this").hint(match self {
            Self::Memory(location) if location.holds.array.is_some() => {
                "assign to an array's elements, one at a time"
            }
            Self::Memory(_) => "assign to a record's fields, one at a time",
            _ => "a place is a cell, a local, an element or `R(address)`; to compare, write `==`",
        })
    }
}

/// A cell, an array or a record in the MASS.
#[derive(Clone, Copy)]
pub struct Location {
    pub holds: Type,
    root: NodeId,
    /// The sum of the offsets of fields.
    offset: Option<NodeId>,
    /// The sum of what indexes add.
    index: Option<NodeId>,
}

impl Location {
    /// What starts at `address`. If `holds` is one cell, indexing this counts on from the address
    /// without a check, which is how `p[i]` is made.
    pub fn at(address: NodeId, holds: Type) -> Self {
        Self { holds, root: address, offset: None, index: None }
    }

    /// The address of its first cell.
    pub fn address(self, builder: &mut Builder, span: Span) -> Attempt<NodeId> {
        let mut address = self.root;
        for part in [self.offset, self.index].into_iter().flatten() {
            address = builder.node(Node::Binary(BinaryOp::Add, address, part), span)?;
        }
        Ok(address)
    }

    /// Its value, which for an array or a record is its address.
    pub fn value(self, builder: &mut Builder, span: Span) -> Attempt<NodeId> {
        let address = self.address(builder, span)?;
        if self.holds.is_one_cell() { builder.node(Node::Read(address), span) } else { Ok(address) }
    }

    /// `self[index]`. Only the index into an array is checked.
    pub fn element(self, builder: &mut Builder, mut index: NodeId, span: Span) -> Attempt<Self> {
        if let Some(array) = self.holds.array {
            let length = length_of(builder, array);
            let length = builder.number(length, span)?;
            index = builder.node(Node::Within(index, length), span)?;
        }
        let holds = self.holds.indexed();
        if let Some(record) = holds.element.record() {
            let size = builder.number(Number::Size(record), span)?;
            index = builder.node(Node::Binary(BinaryOp::Mul, index, size), span)?;
        }
        Ok(Self { holds, index: Some(add(builder, self.index, index, span)?), ..self })
    }

    /// `self.field`, which has the type `holds`.
    pub fn field(
        self,
        builder: &mut Builder,
        field: FieldId,
        holds: Type,
        span: Span,
    ) -> Attempt<Self> {
        if field.position == 0 {
            return Ok(Self { holds, ..self });
        }
        let offset = builder.number(Number::Offset(field), span)?;
        Ok(Self { holds, offset: Some(add(builder, self.offset, offset, span)?), ..self })
    }
}

/// The number of elements in `array`.
pub fn length_of(builder: &mut Builder, array: Array) -> Number {
    match array {
        Array::Cell(id) => Number::Length(builder.cell(id)),
        Array::Field(id) => Number::FieldLength(id),
        Array::Text(cells) => Number::Literal(cells as i64),
    }
}

/// `sum + term`, or `term` alone if there is no sum yet.
fn add(builder: &mut Builder, sum: Option<NodeId>, term: NodeId, span: Span) -> Attempt<NodeId> {
    match sum {
        Some(sum) => builder.node(Node::Binary(BinaryOp::Add, sum, term), span),
        None => Ok(term),
    }
}
