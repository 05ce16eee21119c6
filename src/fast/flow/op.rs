//! The operations inside a block: what each one reads and writes, and whether a run can stop at it.

use std::ops::Range;

use super::slot::{Slot, Value};
use crate::kernel::{BinaryOp, Layout, UnaryOp};

/// The cell `base + index`. Using it is a fault unless `0 <= index < length`. The whole array is
/// public. A computed address is an element of the array of all public cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub base: u32,
    pub length: u32,
    pub index: Value,
    /// Whether the index is known to be in range. Native code then omits the check, so a wrong
    /// mark would be unsound.
    pub is_in_range: bool,
}

impl Element {
    /// The cells of the whole array.
    pub fn cells(self) -> Range<Slot> {
        Slot(self.base)..Slot(self.base + self.length)
    }
}

/// An index into [`Flow::host_calls`](super::Flow::host_calls).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostCallId(pub u32);

/// A three-address operation. It always goes on to the next one, unless the run stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// `to = from`
    Move { to: Slot, from: Value },
    /// `to = op x`
    Unary { to: Slot, op: UnaryOp, x: Value },
    /// `to = x op y`
    Binary { to: Slot, op: BinaryOp, x: Value, y: Value },
    /// Faults unless `0 <= index < length`.
    Check { index: Value, length: Value },
    /// Reads an element.
    Load { to: Slot, from: Element },
    /// Writes an element.
    Store { to: Element, from: Value },
    /// Pushes a value onto the stack.
    Save(Value),
    /// Pops a value into a slot.
    Restore(Slot),
    /// Pushes a range of cells, for a large `keep`.
    SaveCells { from: Slot, count: u32 },
    /// Pops such a range.
    RestoreCells { from: Slot, count: u32 },
    /// Pops the arguments of a host call, and makes the call.
    Host { to: Slot, call: HostCallId },
    /// Stands for an inlined call. It takes fuel, and stops if `depth` more frames would make the
    /// stack deeper than it has ever been.
    Enter { depth: u8 },
    /// Stands for an inlined tail call that forces the truth that the caller gets.
    Force(bool),
}

impl Op {
    /// Its operands. It may also read an element, or a range of cells.
    pub fn inputs_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let inputs = match self {
            Self::Move { from: x, .. } | Self::Unary { x, .. } | Self::Save(x) => [Some(x), None],
            Self::Binary { x, y, .. } | Self::Check { index: x, length: y } => [Some(x), Some(y)],
            Self::Load { from, .. } => [Some(&mut from.index), None],
            Self::Store { to, from } => [Some(&mut to.index), Some(from)],
            _ => [None, None],
        };
        inputs.into_iter().flatten()
    }

    /// Those of its operands that are slots.
    pub fn input_slots(mut self) -> impl Iterator<Item = Slot> {
        let mut slots = self.inputs_mut().filter_map(|input| input.slot());
        [slots.next(), slots.next()].into_iter().flatten()
    }

    pub fn output_mut(&mut self) -> Option<&mut Slot> {
        match self {
            Self::Move { to, .. }
            | Self::Unary { to, .. }
            | Self::Binary { to, .. }
            | Self::Load { to, .. }
            | Self::Host { to, .. }
            | Self::Restore(to) => Some(to),
            _ => None,
        }
    }

    /// The one slot that it is sure to set, if it has one.
    pub fn output(mut self) -> Option<Slot> {
        self.output_mut().copied()
    }

    /// Every slot that it may change.
    pub fn written(self) -> Range<Slot> {
        match (self, self.output()) {
            (Self::Store { to, .. }, _) => to.cells(),
            (Self::RestoreCells { from, count }, _) => from..Slot(from.0 + count),
            (_, Some(to)) => to..Slot(to.0 + 1),
            (_, None) => Slot(0)..Slot(0),
        }
    }

    /// Whether a run can end or pause here, after which anyone may look at the whole MASS.
    pub fn may_stop(self) -> bool {
        match self {
            Self::Move { .. }
            | Self::Unary { .. }
            | Self::Save(_)
            | Self::Restore(_)
            | Self::Force(_) => false,
            Self::Binary { op, y, .. } => {
                op.divides() && matches!(y, Value::Slot(_) | Value::Const(0))
            }
            Self::Load { from: element, .. } | Self::Store { to: element, .. } => {
                !element.is_in_range
            }
            _ => true,
        }
    }

    /// Whether all that it does is to set its output.
    pub fn is_pure(self) -> bool {
        let computes = matches!(
            self,
            Self::Move { .. } | Self::Unary { .. } | Self::Binary { .. } | Self::Load { .. }
        );
        computes && !self.may_stop()
    }

    /// Whether all that it does is to set a temporary, which no one outside can see.
    pub fn is_unseen(self, layout: Layout) -> bool {
        self.is_pure() && self.output().is_some_and(|to| to.is_temporary(layout))
    }
}
