//! What each operation reads and writes, and whether the machine can stop at it.

use std::ops::Range;

use super::{Graph, Op, Slot, Terminator, Value};
use crate::kernel::Layout;

impl Value {
    pub fn slot(self) -> Option<Slot> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }
}

impl Op {
    /// Its operands. Elements and kept ranges are read besides.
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

    pub fn output(mut self) -> Option<Slot> {
        self.output_mut().copied()
    }

    /// Every slot that it may change.
    pub fn written(self) -> Range<Slot> {
        match self {
            Self::Store { to, .. } => to.cells(),
            Self::RestoreCells { from, count } => from..Slot(from.0 + count),
            _ => self.output().map_or(Slot(0)..Slot(0), |to| to..Slot(to.0 + 1)),
        }
    }

    /// Whether a run can end or pause here, and so show the whole MASS.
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

    /// Whether it only computes a temporary.
    pub fn is_unseen(self, layout: Layout) -> bool {
        self.is_pure() && self.output().is_some_and(|to| to.is_temporary(layout))
    }

    /// Whether its output is all that it is for.
    pub fn is_pure(self) -> bool {
        matches!(
            self,
            Self::Move { .. } | Self::Unary { .. } | Self::Binary { .. } | Self::Load { .. }
        ) && !self.may_stop()
    }
}

impl Terminator {
    pub fn inputs_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let inputs = if let Self::Branch(condition, _) = self {
            Some([&mut condition.x, &mut condition.y])
        } else {
            None
        };
        inputs.into_iter().flatten()
    }

    pub fn input_slots(self) -> impl Iterator<Item = Slot> {
        let inputs = if let Self::Branch(condition, _) = self {
            Some([condition.x, condition.y])
        } else {
            None
        };
        inputs.into_iter().flatten().filter_map(Value::slot)
    }
}

impl Graph {
    /// By temporary: whether some block reads it without having written it.
    pub fn temporaries_that_cross_blocks(&self, layout: Layout) -> Vec<bool> {
        let mut crosses = vec![false; self.temporaries as usize];
        let mut written_in = vec![None; self.temporaries as usize];
        let number = |slot: Slot| slot.temporary_number(layout);
        for id in self.ids() {
            for (op, _) in &self[id].ops {
                op.input_slots()
                    .filter_map(number)
                    .for_each(|n| crosses[n] |= written_in[n] != Some(id));
                op.output().and_then(number).into_iter().for_each(|n| written_in[n] = Some(id));
            }
            let tested = self[id].terminator.input_slots().filter_map(number);
            tested.for_each(|n| crosses[n] |= written_in[n] != Some(id));
        }
        crosses
    }
}
