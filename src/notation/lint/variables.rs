//! What a program writes to each of its variables, anywhere.
//!
//! Some code is a mistake for most variables and right for a few. `do ready { flag }` loses nothing
//! if `flag` is only ever 0 or 1, and `for (i, low, 0)` runs if `low` is negative. So those lints
//! look at the writes before they warn. Writes to a computed address are not seen.

use rustc_hash::FxHashMap;

use crate::kernel::{BinaryOp, Node, NodeId, Tree, UnaryOp};
use crate::notation::draft::{CellIndex, Declarations, FirstValues, FlagKind, LocalIndex, Number};

/// A local, a cell, or all the elements of an array together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(LocalIndex),
    Cell(CellIndex),
}

impl Variable {
    /// The variable at `address`, if the address shows which it is.
    pub fn at(tree: &Tree<Number>, address: NodeId) -> Option<Self> {
        let base = match tree[address] {
            Node::Binary(BinaryOp::Add, array, _) => array,
            _ => address,
        };
        match tree.number(base)? {
            Number::Local(local) => Some(Self::Local(local)),
            Number::Address(cell) => Some(Self::Cell(cell)),
            _ => None,
        }
    }
}

/// What is known of the values that one variable is given.
#[derive(Clone, Copy, Default)]
struct Values {
    /// It is set to a truth while the program runs, or it is a switch.
    has_truths: bool,
    has_other_numbers: bool,
    has_negatives: bool,
}

/// The values of all the variables of a program.
pub struct Variables {
    values: FxHashMap<Variable, Values>,
}

impl Variables {
    /// Looks at every write, first value and option.
    pub fn survey(tree: &Tree<Number>, declarations: &Declarations) -> Self {
        let mut variables = Self { values: FxHashMap::default() };
        for node in tree.ids() {
            if let Node::Write(address, value) = tree[node]
                && let Some(variable) = Variable::at(tree, address)
            {
                variables.note(tree, variable, value).has_truths |= is_truth(tree, value);
            }
        }
        for (index, cell) in declarations.cells.iter().enumerate() {
            if let FirstValues::Values(first_values) = &cell.first_values {
                for value in first_values.iter().filter_map(|value| value.node()) {
                    variables.note(tree, Variable::Cell(CellIndex(index)), value);
                }
            }
        }
        for flag in &declarations.flags {
            let values = variables.values.entry(Variable::Cell(flag.cell)).or_default();
            match flag.kind {
                FlagKind::Switch => values.has_truths = true,
                FlagKind::Number { low, .. } => {
                    values.has_other_numbers = true;
                    values.has_negatives |= low.node().is_some_and(|low| is_negated(tree, low));
                }
                FlagKind::Choice { .. } | FlagKind::Text { .. } => values.has_other_numbers = true,
            }
        }
        variables
    }

    fn note(&mut self, tree: &Tree<Number>, variable: Variable, value: NodeId) -> &mut Values {
        let values = self.values.entry(variable).or_default();
        values.has_other_numbers |= !is_truth(tree, value);
        values.has_negatives |= is_negated(tree, value);
        values
    }

    /// Whether the variable is given truths, and nothing else.
    pub fn is_flag(&self, variable: Variable) -> bool {
        self.values.get(&variable).is_some_and(|it| it.has_truths && !it.has_other_numbers)
    }

    /// Whether the variable is ever given a value that starts with a minus.
    pub fn may_be_negative(&self, variable: Variable) -> bool {
        self.values.get(&variable).is_some_and(|values| values.has_negatives)
    }
}

/// Whether `value` is a truth, a lowest bit as in `x & 1`, or a toggle as in `x ^= 1`.
fn is_truth(tree: &Tree<Number>, value: NodeId) -> bool {
    match tree[value] {
        Node::Binary(BinaryOp::And | BinaryOp::Xor, _, one) if tree.is_literal(one, 1) => true,
        _ => tree.yields_truth(value),
    }
}

/// Whether `value` starts with a minus, as `-3`, `-x / 2` and `0 - x` do.
fn is_negated(tree: &Tree<Number>, mut value: NodeId) -> bool {
    loop {
        match tree[value] {
            Node::Unary(UnaryOp::Negate, _) => return true,
            Node::Binary(BinaryOp::Sub, left, _) if tree.is_literal(left, 0) => return true,
            Node::Binary(_, left, _) => value = left,
            _ => return false,
        }
    }
}
