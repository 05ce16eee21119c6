//! The names that the generator may use at the place where it is writing.

use super::tree::Name;
use crate::dice::Dice;

/// The cells that random code reads and assigns. It leaves `budget` alone.
const CELLS: [Name; 3] = ["g", "x", "y"];

#[derive(Clone, Default)]
pub struct Names {
    /// The locals that hold numbers, the outermost first. A macro's place counts as one.
    pub locals: Vec<Name>,
    /// How many of `locals` lie outside the innermost callback, which only reads them.
    pub captured: usize,
    /// The locals that hold states.
    pub states: Vec<Name>,
    /// Whether a local holds the address of a piece.
    pub has_pointer: bool,
    /// A macro's parameters that stand for values.
    pub arguments: &'static [Name],
}

impl Names {
    /// A name to read, mostly a local's.
    pub fn readable(&self, dice: &mut Dice) -> Name {
        let prefers_local = !self.locals.is_empty() && dice.percent(80);
        dice.pick(if prefers_local { &self.locals } else { &CELLS })
    }

    /// A name to assign to, mostly a local's.
    pub fn assignable(&self, dice: &mut Dice) -> Name {
        let (captured, own) = self.locals.split_at(self.captured);
        if !own.is_empty() && dice.percent(80) {
            return dice.pick(own);
        }
        // No local is called `g`.
        let cell = dice.pick(&CELLS);
        if captured.contains(&cell) { "g" } else { cell }
    }
}
