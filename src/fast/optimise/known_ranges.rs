//! What range analysis knows at one point of a graph: an interval for each of a few slots.

use super::interval::Interval;
use crate::fast::flow::{Condition, Slot, Test, Value};
use crate::kernel::Layout;

/// Only so many slots have an interval at a time, which keeps the analysis linear.
const MAX_SLOTS: usize = 32;

/// A slot with an interval.
#[derive(Clone, Copy)]
pub struct SlotRange {
    pub slot: Slot,
    pub interval: Interval,
}

/// The intervals that the slots are known to be in. A slot that has none can hold any value.
#[derive(Clone)]
pub struct KnownRanges {
    /// The newest is last.
    ranges: Vec<SlotRange>,
    layout: Layout,
}

impl KnownRanges {
    /// Knows nothing.
    pub fn new(layout: Layout) -> Self {
        Self { ranges: Vec::new(), layout }
    }

    pub fn iter(&self) -> impl Iterator<Item = SlotRange> {
        self.ranges.iter().copied()
    }

    /// The values that `value` can have.
    pub fn of(&self, value: Value) -> Interval {
        match value {
            Value::Const(number) => Interval::exactly(number),
            Value::Slot(slot) => self.of_slot(slot),
        }
    }

    pub fn of_slot(&self, slot: Slot) -> Interval {
        self.iter().find(|range| range.slot == slot).map_or(Interval::ANY, |range| range.interval)
    }

    /// Replaces what is known of `slot`. To make room it forgets the oldest temporary, or else the
    /// oldest cell.
    pub fn set(&mut self, slot: Slot, interval: Interval) {
        if let Some(old) = self.ranges.iter().position(|range| range.slot == slot) {
            self.ranges.remove(old);
        }
        if interval == Interval::ANY || interval.is_empty() {
            return;
        }
        if self.ranges.len() == MAX_SLOTS {
            let temporary = self.iter().position(|range| range.slot.is_temporary(self.layout));
            self.ranges.remove(temporary.unwrap_or(0));
        }
        self.ranges.push(SlotRange { slot, interval });
    }

    /// Forgets the slots for which `is_forgotten` holds.
    pub fn forget(&mut self, is_forgotten: impl Fn(Slot) -> bool) {
        self.ranges.retain(|range| !is_forgotten(range.slot));
    }

    /// Learns that `value` is within `bounds`, and returns the values that it can then have.
    pub fn restrict(&mut self, value: Value, bounds: Interval) -> Interval {
        let restricted = self.of(value).intersect(bounds);
        if let Value::Slot(slot) = value {
            self.set(slot, restricted);
        }
        restricted
    }

    /// Keeps only what is also true of `other`, for a point that both paths lead to.
    pub fn join(&mut self, other: &Self) {
        self.ranges.retain_mut(|range| {
            range.interval = range.interval.join(other.of_slot(range.slot));
            range.interval != Interval::ANY
        });
    }

    /// Whether `condition` holds, if both of its values are known exactly.
    pub fn decides(&self, Condition { test, x, y }: Condition) -> Option<bool> {
        Some(test.holds(self.of(x).as_constant()?, self.of(y).as_constant()?))
    }

    /// What is known once `condition` has held, or `None` if it cannot hold.
    pub fn assuming(mut self, condition: Condition) -> Option<Self> {
        let x = self.of(condition.x);
        let y = self.of(condition.y);
        let (x_bounds, y_bounds) = match condition.test {
            Test::Lt => (
                Interval::at_most(y.high.checked_sub(1)?),
                Interval::at_least(x.low.checked_add(1)?),
            ),
            Test::Le => (Interval::at_most(y.high), Interval::at_least(x.low)),
            Test::Eq => (y, x),
            // An interval can leave out a number only at one of its ends.
            Test::Ne if y.as_constant() == Some(x.low) => {
                (Interval::at_least(x.low.checked_add(1)?), y)
            }
            Test::Ne if y.as_constant() == Some(x.high) => {
                (Interval::at_most(x.high.checked_sub(1)?), y)
            }
            Test::Ne | Test::AnyBit | Test::NoBit => return Some(self),
        };
        let x = self.restrict(condition.x, x_bounds);
        let y = self.restrict(condition.y, y_bounds);
        if x.is_empty() || y.is_empty() { None } else { Some(self) }
    }
}
