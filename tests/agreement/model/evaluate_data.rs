//! What records, addresses and `format` mean, by arithmetic on the model's own memory.

use super::evaluate::{Evaluated, Evaluator};
use super::records::{
    FIELD_LENGTH, Field, Member, PIECE_COUNT, PIECE_SIZE, PIECES, POINT_SIZE, POINTER, Piece,
    Pointer,
};
use super::scope::Scope;
use super::tree::{TEXT, TextField};
use crate::kernel::within;

impl<'a> Evaluator<'a> {
    /// The address that `pointer` holds.
    pub fn pointer(&mut self, pointer: &'a Pointer, scope: &Scope<'a>) -> Evaluated {
        match pointer {
            Pointer::Of(index) => Ok(PIECES + (self.value(index, scope)? & 1) * PIECE_SIZE),
            Pointer::Local => self.read_local(POINTER, scope),
            Pointer::Next(piece) => {
                let address = self.field(piece, Field::Next, scope)?;
                Ok(self.memory[address as usize].value.get())
            }
        }
    }

    /// The address of a field of `piece`.
    pub fn field(&mut self, piece: &'a Piece, field: Field, scope: &Scope<'a>) -> Evaluated {
        let start = match piece {
            Piece::Element(index) => {
                PIECES + within(self.value(index, scope)?, PIECE_COUNT)? * PIECE_SIZE
            }
            Piece::At(pointer) => self.pointer(pointer, scope)?,
            Piece::Beyond(pointer, index) => {
                self.pointer(pointer, scope)? + (self.value(index, scope)? & 1) * PIECE_SIZE
            }
        };
        Ok(start + self.module.declarations.offset(field))
    }

    /// The address of one cell of `piece`.
    pub fn member(&mut self, piece: &'a Piece, member: &'a Member, scope: &Scope<'a>) -> Evaluated {
        Ok(match member {
            Member::At { coordinate } => self.field(piece, Field::At, scope)? + coordinate,
            Member::Cell(index) => {
                let cells = self.field(piece, Field::Cells, scope)?;
                cells + within(self.value(index, scope)?, FIELD_LENGTH)?
            }
            Member::Corner { index, coordinate } => {
                let corners = self.field(piece, Field::Corners, scope)?;
                corners + within(self.value(index, scope)?, FIELD_LENGTH)? * POINT_SIZE + coordinate
            }
        })
    }

    /// Prints `fields` into the array [`TEXT`], and gives the length of what fits.
    pub fn format(&mut self, fields: &'a [TextField], scope: &Scope<'a>) -> Evaluated {
        let mut text = String::new();
        for TextField { before, flag, width, is_hexadecimal, value } in fields {
            let value = self.value(value, scope)?;
            text += before;
            text += &match (*flag, is_hexadecimal) {
                ("-", false) => format!("{value:<width$}"),
                ("-", true) => format!("{value:<width$x}"),
                ("0", false) => format!("{value:0width$}"),
                ("0", true) => format!("{value:0width$x}"),
                (_, false) => format!("{value:width$}"),
                (_, true) => format!("{value:width$x}"),
            };
        }
        self.has_formatted = true;
        text.truncate(TEXT.length as usize - 1);
        for (cell, byte) in self.memory[TEXT.address as usize..].iter().zip(text.bytes().chain([0]))
        {
            cell.value.set(byte.into());
        }
        Ok(text.len() as i64)
    }
}
