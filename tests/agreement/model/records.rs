//! The records and the constants of a random program, and the ways in which it names their cells.
//!
//! Every program has the same fields and the same constants, but in an order of its own:
//!
//! ```text
//! record point { px, py }
//! record piece { at: point, cells[2], corners[2]: point, next: &piece }
//! cell pieces[3]: piece @ 24;
//! ```

use std::fmt::{self, Display, Formatter};

use super::tree::{Name, Operand};
use crate::dice::Dice;

/// The address of the array `pieces`.
pub const PIECES: i64 = 24;
/// Its length. An address of a piece is never that of the last, so one more follows it.
pub const PIECE_COUNT: i64 = 3;
pub const PIECE_SIZE: i64 = 9;
pub const POINT_SIZE: i64 = 2;
/// The length of `cells` and of `corners`.
pub const FIELD_LENGTH: i64 = 2;
/// The name of every local that holds the address of a piece.
pub const POINTER: Name = "q";

/// A field of a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    At,
    Cells,
    Corners,
    Next,
}

impl Field {
    fn size(self) -> i64 {
        match self {
            Self::At => POINT_SIZE,
            Self::Cells => FIELD_LENGTH,
            Self::Corners => FIELD_LENGTH * POINT_SIZE,
            Self::Next => 1,
        }
    }
}

/// The declarations that differ from program to program.
#[derive(Clone)]
pub struct Declarations {
    fields: [Field; 4],
    /// The written value of each constant of the `enum`, if it has one.
    constants: Vec<Option<i64>>,
}

impl Declarations {
    pub fn new(dice: &mut Dice) -> Self {
        let mut fields = [Field::At, Field::Cells, Field::Corners, Field::Next];
        for position in 1..fields.len() {
            fields.swap(position, dice.below(position + 1));
        }
        let constants = (0..5).map(|_| dice.percent(30).then(|| dice.between(-2, 6))).collect();
        Self { fields, constants }
    }

    pub fn offset(&self, field: Field) -> i64 {
        self.fields.iter().take_while(|&&other| other != field).map(|other| other.size()).sum()
    }

    pub fn constant_count(&self) -> usize {
        self.constants.len()
    }

    /// The value of constant number `n`.
    pub fn constant(&self, n: usize) -> i64 {
        self.constants[..=n].iter().fold(-1, |previous, written| written.unwrap_or(previous + 1))
    }
}

/// The address of a piece.
#[derive(Clone)]
pub enum Pointer {
    /// `&pieces[i & 1]`
    Of(Operand),
    /// The nearest local called [`POINTER`].
    Local,
    /// `piece.next`
    Next(Box<Piece>),
}

/// A piece.
#[derive(Clone)]
pub enum Piece {
    /// `pieces[i]`
    Element(Operand),
    /// The one that the address points at.
    At(Pointer),
    /// `pointer[i & 1]`
    Beyond(Pointer, Operand),
}

/// A cell of a piece. A point's coordinate is 0 for `px` and 1 for `py`.
#[derive(Clone)]
pub enum Member {
    At { coordinate: i64 },
    Cell(Operand),
    Corner { index: Operand, coordinate: i64 },
}

impl Display for Declarations {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let fields = self.fields.map(|field| match field {
            Field::At => "at: point".to_string(),
            Field::Cells => format!("cells[{FIELD_LENGTH}]"),
            Field::Corners => format!("corners[{FIELD_LENGTH}]: point"),
            Field::Next => "next: &piece".to_string(),
        });
        writeln!(out, "record point {{ px, py }}\nrecord piece {{ {} }}", fields.join(", "))?;
        writeln!(out, "cell pieces[{PIECE_COUNT}]: piece @ {PIECES};")?;
        let constants = self.constants.iter().enumerate().map(|(n, written)| match written {
            Some(value) => format!("K{n} = {value}"),
            None => format!("K{n}"),
        });
        writeln!(out, "enum {{ {} }}", constants.collect::<Vec<_>>().join(", "))
    }
}

impl Display for Pointer {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Of(index) => write!(out, "(&pieces[{index} & 1])"),
            Self::Local => write!(out, "{POINTER}"),
            Self::Next(piece) => write!(out, "{piece}.next"),
        }
    }
}

impl Display for Piece {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Element(index) => write!(out, "pieces[{index}]"),
            Self::At(pointer) => write!(out, "{pointer}"),
            Self::Beyond(pointer, index) => write!(out, "{pointer}[{index} & 1]"),
        }
    }
}

impl Display for Member {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let name = |coordinate: &i64| if *coordinate == 0 { "px" } else { "py" };
        match self {
            Self::At { coordinate } => write!(out, "at.{}", name(coordinate)),
            Self::Cell(index) => write!(out, "cells[{index}]"),
            Self::Corner { index, coordinate } => {
                write!(out, "corners[{index}].{}", name(coordinate))
            }
        }
    }
}
