//! What the verifier knows at one point of a graph.
//!
//! It knows bounds for some slots, and for some the formula that they are still equal to. The
//! optimiser replaces a slot by another that has the same value, so a check and the access that
//! relies on it may name different slots. The formulas carry what is learnt from one to the other:
//!
//! ```text
//! %0 = i           %0 is i
//! check i < 8      so both i and %0 are from 0 to 7
//! i = 100          %0 is no longer i, but keeps its bounds
//! claim %0 < 8
//! ```

use super::bounds::Bounds;
use super::model::Formula;
use crate::fast::flow::{Condition, Slot, Test, Value};
use crate::kernel::{BinaryOp, UnaryOp};

/// What has been assumed cannot be true, so no run gets here.
pub struct Unreachable;

/// What is known of one slot.
#[derive(Clone, Copy)]
pub struct Fact {
    pub slot: Slot,
    pub bounds: Bounds,
    /// A formula whose operands have not changed since it gave the slot its value.
    pub formula: Option<Formula>,
}

/// All that is known at one point. A slot without a fact can hold any value.
#[derive(Clone, Default)]
pub struct Facts {
    /// The oldest is first.
    facts: Vec<Fact>,
}

impl Facts {
    /// The facts, from the oldest to the newest.
    pub fn all(&self) -> &[Fact] {
        &self.facts
    }

    /// What is known of `slot`, which may be nothing.
    pub fn about(&self, slot: Slot) -> Fact {
        let found = self.facts.iter().find(|fact| fact.slot == slot);
        found.copied().unwrap_or(Fact { slot, bounds: Bounds::ALL, formula: None })
    }

    pub fn bounds(&self, value: Value) -> Bounds {
        match value {
            Value::Const(number) => Bounds::of_number(number),
            Value::Slot(slot) => self.about(slot).bounds,
        }
    }

    /// Whether `fact` is true wherever these are.
    pub fn imply(&self, fact: Fact) -> bool {
        let own = self.about(fact.slot);
        fact.bounds.includes(own.bounds) && (fact.formula.is_none() || fact.formula == own.formula)
    }

    /// Forgets the slots that `has_changed` picks, and the formulas that read them.
    pub fn forget(&mut self, has_changed: impl Fn(Slot) -> bool) {
        self.facts.retain_mut(|fact| {
            fact.formula = fact.formula.filter(|formula| !formula.slots().any(&has_changed));
            !has_changed(fact.slot) && fact.says_something()
        });
    }

    /// Keeps what is true on the `other` path too.
    pub fn merge(&mut self, other: &Self) {
        self.facts.retain_mut(|fact| {
            let theirs = other.about(fact.slot);
            fact.bounds = fact.bounds.hull(theirs.bounds);
            fact.formula = fact.formula.filter(|&formula| theirs.formula == Some(formula));
            fact.says_something()
        });
    }

    /// Allows `slot` to be within `bounds` too, and to differ from its formula.
    pub fn loosen(&mut self, slot: Slot, bounds: Bounds) {
        if let Some(fact) = self.facts.iter_mut().find(|fact| fact.slot == slot) {
            fact.bounds = fact.bounds.hull(bounds);
            fact.formula = None;
        }
    }

    pub fn assign(&mut self, to: Slot, formula: Formula) {
        let bounds = self.evaluate(formula);
        self.forget(|slot| slot == to);
        // A constant is in the bounds already, and after `x = x + 1`, `x` is not `x + 1`.
        let is_lasting = formula.slots().count() > 0 && formula.slots().all(|slot| slot != to);
        let fact = Fact { slot: to, bounds, formula: is_lasting.then_some(formula) };
        if fact.says_something() {
            self.facts.push(fact);
        }
    }

    /// Learns that `0 <= index < length`.
    pub fn assume_index(&mut self, index: Value, length: Value) -> Result<(), Unreachable> {
        self.restrict(index, Bounds::between(0, self.bounds(length).max - 1))
    }

    /// Learns that `condition` holds.
    pub fn assume(&mut self, condition: Condition) -> Result<(), Unreachable> {
        self.compare(condition)?;
        // The optimiser may have turned a test of a result into this test of its operands.
        for position in 0..self.facts.len() {
            let Fact { slot, formula, .. } = self.facts[position];
            let Some(truth) = formula.and_then(truth_of) else { continue };
            let is_true = Condition::is_true(Value::Slot(slot));
            if truth == condition {
                self.compare(is_true)?;
            } else if truth.negated() == condition {
                self.compare(is_true.negated())?;
            }
        }
        Ok(())
    }

    /// Restricts the two sides of a condition that holds.
    fn compare(&mut self, condition: Condition) -> Result<(), Unreachable> {
        let x = self.bounds(condition.x);
        let y = self.bounds(condition.y);
        let (new_x, new_y) = match condition.test {
            Test::Lt => (Bounds { max: y.max - 1, ..x }, Bounds { min: x.min + 1, ..y }),
            Test::Le => (Bounds { max: y.max, ..x }, Bounds { min: x.min, ..y }),
            Test::Eq => (y, x),
            Test::Ne => (x.differing_from(y), y.differing_from(x)),
            Test::AnyBit | Test::NoBit => return Ok(()),
        };
        self.restrict(condition.x, new_x)?;
        self.restrict(condition.y, new_y)
    }

    /// Learns that `value` is within `limit`, and passes that on to the slots computed from it.
    fn restrict(&mut self, value: Value, limit: Bounds) -> Result<(), Unreachable> {
        let before = self.bounds(value);
        let bounds = before.overlap(limit);
        if bounds.is_empty() {
            return Err(Unreachable);
        }
        let Some(slot) = value.slot().filter(|_| bounds != before) else { return Ok(()) };
        match self.facts.iter_mut().find(|fact| fact.slot == slot) {
            Some(fact) => fact.bounds = bounds,
            None => self.facts.push(Fact { slot, bounds, formula: None }),
        }
        // This ends, because an assignment drops every formula that would make a circle.
        for position in 0..self.facts.len() {
            let dependent = self.facts[position];
            if let Some(formula) = dependent.formula
                && formula.slots().any(|operand| operand == slot)
            {
                self.restrict(Value::Slot(dependent.slot), self.evaluate(formula))?;
            }
        }
        Ok(())
    }

    fn evaluate(&self, formula: Formula) -> Bounds {
        match formula {
            Formula::Copy(x) => self.bounds(x),
            Formula::Unary(op, x) => Bounds::of_unary(op, self.bounds(x)),
            Formula::Binary(op, x, y) => Bounds::of_binary(op, self.bounds(x), self.bounds(y)),
        }
    }
}

impl Fact {
    fn says_something(self) -> bool {
        self.bounds != Bounds::ALL || self.formula.is_some()
    }
}

/// The condition that holds exactly when `formula` is not 0, if there is one.
fn truth_of(formula: Formula) -> Option<Condition> {
    match formula {
        Formula::Unary(UnaryOp::Not, x) => {
            Some(Condition { test: Test::Eq, x, y: Value::Const(0) })
        }
        Formula::Copy(_) | Formula::Unary(..) => None,
        Formula::Binary(BinaryOp::Rem, x, Value::Const(divisor)) => {
            let is_power_of_two = u64::try_from(divisor).is_ok_and(u64::is_power_of_two);
            is_power_of_two.then(|| Condition {
                test: Test::AnyBit,
                x,
                y: Value::Const(divisor - 1),
            })
        }
        Formula::Binary(op, x, y) => Condition::of(op, x, y),
    }
}
