//! What is settled about a random program before any of its code is written.

use std::array;

use super::records::Declarations;
use super::tree::{FunctionId, TABLE_LENGTH};
use crate::dice::Dice;

/// Each kind of code is left out of many programs. The `keep` that one kind needs can otherwise
/// cover for the one that another kind lacks.
pub struct Plan {
    /// The signature of each function. The run starts at the first, which nothing else calls.
    pub signatures: Vec<Signature>,
    /// The entries of the table of states. A program with a table has the cell `hook` too.
    pub table: Option<[FunctionId; TABLE_LENGTH]>,
    /// Whether `state(…)` is handed to functions, and kept in locals and in `hook`.
    pub has_callbacks: bool,
    pub has_main: bool,
    /// Whether an index may be out of range and a divisor 0.
    pub may_fault: bool,
    /// Whether it has `return`, `break` and `continue`.
    pub has_exits: bool,
    /// Whether it has `match` and `call`.
    pub has_choices: bool,
    /// Whether it uses its records, addresses and named constants.
    pub has_records: bool,
    pub has_format: bool,
    pub declarations: Declarations,
}

#[derive(Clone, Copy)]
pub struct Signature {
    /// Whether it is handed a state.
    pub takes_action: bool,
    /// How many numbers it is handed.
    pub parameters: usize,
    pub has_result: bool,
    /// Whether it draws on the budget. If so anyone may call it, if not only earlier functions.
    pub is_bounded: bool,
}

impl Signature {
    const PLAIN: Self =
        Self { takes_action: false, parameters: 0, has_result: false, is_bounded: false };

    /// Whether a bare `f` may call it.
    pub fn is_plain(self) -> bool {
        !self.takes_action && self.parameters == 0 && !self.has_result
    }
}

impl Plan {
    pub fn new(dice: &mut Dice) -> Self {
        let mut signatures = vec![Signature::PLAIN];
        for _ in 0..dice.between(1, 4) {
            signatures.push(if dice.percent(25) {
                Signature { is_bounded: dice.percent(70), ..Signature::PLAIN }
            } else {
                signature(dice)
            });
        }

        let has_callbacks = dice.percent(50);
        if has_callbacks {
            for _ in 0..dice.between(1, 2) {
                signatures.push(Signature { takes_action: true, ..signature(dice) });
            }
        }

        let mut table = None;
        if dice.percent(35) {
            signatures.push(Signature { is_bounded: true, ..Signature::PLAIN });
            let fits = |&id: &FunctionId| signatures[id].is_plain() && signatures[id].is_bounded;
            let entries: Vec<_> = (0..signatures.len()).filter(fits).collect();
            table = Some(array::from_fn(|_| dice.pick(&entries)));
        }

        Self {
            signatures,
            table,
            has_callbacks,
            has_main: dice.percent(30),
            may_fault: dice.percent(20),
            has_exits: dice.percent(55),
            has_choices: dice.percent(35),
            has_records: dice.percent(35),
            has_format: dice.percent(10),
            declarations: Declarations::new(dice),
        }
    }

    /// The functions that code may call without a risk of endless recursion: those from
    /// `first_unbounded` on, and all that draw on the budget.
    pub fn callees(&self, first_unbounded: FunctionId) -> Vec<FunctionId> {
        let may_be_called =
            |&id: &FunctionId| id >= first_unbounded || self.signatures[id].is_bounded;
        (1..self.signatures.len()).filter(may_be_called).collect()
    }
}

fn signature(dice: &mut Dice) -> Signature {
    Signature {
        takes_action: false,
        parameters: dice.below(4),
        has_result: dice.percent(70),
        is_bounded: dice.percent(70),
    }
}
