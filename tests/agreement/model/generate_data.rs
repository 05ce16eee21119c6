//! Random uses of records, addresses, constants and `format`.

use super::build::binary;
use super::generate::Generator;
use super::records::{Member, Piece, Pointer};
use super::tree::Expression::{self, *};
use super::tree::{ARRAYS, Constant, Statement, TextField};

impl Generator<'_> {
    /// A cell that is reached through a record or an address.
    pub fn indirect_place(&mut self, depth: usize) -> Expression {
        if self.dice.percent(20) {
            let base = binary(Number(ARRAYS[0].address), "+", self.masked(depth, 3));
            return Indexed(base.into(), self.masked(depth, 3).into());
        }
        let piece = self.piece(depth);
        let coordinate = self.dice.between(0, 1);
        let member = match self.dice.below(3) {
            0 => Member::At { coordinate },
            1 => Member::Cell(self.index(depth, 1).into()),
            _ => Member::Corner { index: self.index(depth, 1).into(), coordinate },
        };
        Field(piece, member)
    }

    /// A statement that stores the address of a piece, in a new local or in another piece.
    pub fn pointer_statement(&mut self, depth: usize) -> Statement {
        let depth = depth.min(1);
        if self.dice.percent(30) {
            return Statement::Discard(Link(self.piece(depth), self.pointer(depth)));
        }
        let pointer = self.pointer(depth);
        self.names.has_pointer = true;
        Statement::LetPointer(pointer)
    }

    fn piece(&mut self, depth: usize) -> Piece {
        match self.dice.below(4) {
            0 => Piece::Element(binary(self.index(depth, 1), "+", Number(1)).into()),
            1 => Piece::Beyond(self.pointer(depth), self.value(depth).into()),
            _ => Piece::At(self.pointer(depth)),
        }
    }

    fn pointer(&mut self, depth: usize) -> Pointer {
        match self.dice.below(10) {
            0..3 => Pointer::Next(self.piece(depth).into()),
            3..9 if self.names.has_pointer => Pointer::Local,
            _ => Pointer::Of(self.value(depth).into()),
        }
    }

    /// A number from 0 to `mask`, or now and then one more if the program may fault.
    fn index(&mut self, depth: usize, mask: i64) -> Expression {
        let may_overrun = self.plan.may_fault && self.dice.percent(10);
        binary(self.masked(depth, mask), "+", Number(may_overrun.into()))
    }

    /// A small constant, by its name or as a number.
    pub fn constant(&mut self) -> Constant {
        if self.plan.has_records && self.dice.percent(50) {
            return Constant::Named(self.dice.below(self.plan.declarations.constant_count()));
        }
        Constant::Number(self.dice.between(-1, 7))
    }

    pub fn format(&mut self, depth: usize) -> Expression {
        let mut fields = Vec::new();
        for _ in 0..self.dice.between(1, 2) {
            fields.push(TextField {
                before: self.dice.pick(&["", "", "n=", "%"]),
                flag: self.dice.pick(&["", "-", "0"]),
                width: self.dice.below(5),
                is_hexadecimal: self.dice.percent(30),
                value: binary(self.value(depth), "%", Number(self.dice.pick(&[10, 1000]))),
            });
        }
        Format(fields)
    }
}
