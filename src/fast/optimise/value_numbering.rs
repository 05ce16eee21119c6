//! Value numbering: constant propagation, copy propagation and common subexpression elimination in
//! one forward walk.
//!
//! The walk keeps a table of available expressions, each with the constant or the slot that holds
//! its value. For every operation it replaces the operands by what they are copies of, simplifies,
//! and looks the result up in the table. Then it forgets the entries that the operation's write
//! makes stale, and adds what the operation has computed.
//!
//! ```text
//! before               after
//!
//! n = 4                n = 4
//! %0 = i * n           %0 = i * 4
//! %1 = row[%0]         %1 = row[%0]
//! %2 = i * n           %2 = %0                   which dead code elimination then removes
//! row[%2] = 7          row[%0] = 7, in range     since the load has checked this element
//! %3 = %1 & 8          %3 = %1 & 8
//! if %3 != 0           if %1 & 8
//! ```
//!
//! An edge on which `x & 7` is 0 adds that to the table, and `x / 8` is then a shift.
//!
//! Where paths join, the entries that all of them have are kept. The table is empty at the header
//! of a loop, so one walk is enough, and after a call, which may change any cell.

use std::ops::Range;

use super::simplify::simplify;
use crate::fast::flow::{Condition, Element, Graph, Op, Slot, Terminator, Test, Value};
use crate::kernel::{BinaryOp, Layout, UnaryOp};

/// The oldest entry of a full table is forgotten, which keeps the pass linear.
const MAX_ENTRIES: usize = 24;

/// Runs the pass on a graph that is in reverse postorder. Some blocks may become unreachable.
pub fn reuse_values(graph: &mut Graph, layout: Layout) {
    let is_header = graph.headers();
    let mut on_entry: Vec<Option<Table>> = vec![None; graph.blocks.len()];
    for id in graph.ids() {
        let mut table = match on_entry[id.index()].take() {
            Some(table) if !is_header[id.index()] => table,
            _ => Table::default(),
        };
        let block = &mut graph[id];
        block.ops.retain_mut(|(op, _)| {
            table.rewrite_op(op);
            let is_needed = !table.is_redundant_move(*op);
            if is_needed {
                table.record(*op, layout);
            }
            is_needed
        });
        table.rewrite_terminator(&mut block.terminator);
        match block.terminator {
            Terminator::Branch(condition, [on_false, on_true]) => {
                table.clone().assuming(condition).flow_into(&mut on_entry[on_true.index()]);
                table.assuming(condition.negated()).flow_into(&mut on_entry[on_false.index()]);
            }
            Terminator::Call { then, .. } => {
                for target in then {
                    on_entry[target.index()] = Some(Table::default());
                }
            }
            Terminator::Jump(target) => table.flow_into(&mut on_entry[target.index()]),
            Terminator::Tail { .. } | Terminator::Return(_) | Terminator::Halt => {}
        }
    }
}

/// Something whose value the table can know.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expression {
    Slot(Slot),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    Element { base: u32, length: u32, index: Value },
}

impl Expression {
    /// What `op` computes, loads or stores to.
    fn of(op: Op) -> Option<Self> {
        match op {
            Op::Unary { op, x, .. } => Some(Self::Unary(op, x)),
            Op::Binary { op, x, y, .. } => Some(Self::Binary(op, x, y)),
            Op::Load { from: element, .. } | Op::Store { to: element, .. } => {
                let Element { base, length, index, .. } = element;
                Some(Self::Element { base, length, index })
            }
            _ => None,
        }
    }

    /// Whether a write to one of `slots` may change its value.
    fn depends_on(self, slots: &Range<Slot>) -> bool {
        match self {
            Self::Slot(slot) => slots.contains(&slot),
            Self::Unary(_, x) => is_among(x, slots),
            Self::Binary(_, x, y) => is_among(x, slots) || is_among(y, slots),
            Self::Element { base, length, index } => {
                let overlaps = slots.start.0 < base + length && base < slots.end.0;
                overlaps || is_among(index, slots)
            }
        }
    }

    /// The condition under which it is not 0, if one test of its operands can say so.
    fn truth(self) -> Option<Condition> {
        match self {
            Self::Unary(UnaryOp::Not, x) => Some(Condition::is_true(x).negated()),
            Self::Binary(BinaryOp::Rem, x, Value::Const(divisor @ 1..))
                if divisor.count_ones() == 1 =>
            {
                Condition::of(BinaryOp::And, x, Value::Const(divisor - 1))
            }
            Self::Binary(op, x, y) => Condition::of(op, x, y),
            _ => None,
        }
    }
}

fn is_among(value: Value, slots: &Range<Slot>) -> bool {
    value.slot().is_some_and(|slot| slots.contains(&slot))
}

/// The fact that `expression` is now equal to `value`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry {
    expression: Expression,
    value: Value,
}

impl Entry {
    /// The fact that holds just after `op`, if there is one worth keeping.
    fn made_by(op: Op, layout: Layout) -> Option<Self> {
        match op {
            // If later code read the temporary instead of the cell, dead code elimination could not
            // send the temporary's value straight to the cell.
            Op::Move { to, from: Value::Slot(from) }
                if from.is_temporary(layout) && !to.is_temporary(layout) =>
            {
                None
            }
            Op::Move { to, from } => Some(Self { expression: Expression::Slot(to), value: from }),
            // The store may have overwritten its own operands.
            Op::Store { to, from }
                if is_among(to.index, &to.cells()) || is_among(from, &to.cells()) =>
            {
                None
            }
            Op::Store { from, .. } => Some(Self { expression: Expression::of(op)?, value: from }),
            _ => {
                let entry =
                    Self { expression: Expression::of(op)?, value: Value::Slot(op.output()?) };
                // After `x = x + 1`, `x + 1` is not `x`.
                (!entry.expression.depends_on(&op.written())).then_some(entry)
            }
        }
    }
}

/// The expressions that are available at one point of the graph.
#[derive(Clone, Default)]
struct Table {
    /// The newest is last.
    entries: Vec<Entry>,
}

impl Table {
    fn value_of(&self, expression: Expression) -> Option<Value> {
        let entry = self.entries.iter().rev().find(|entry| entry.expression == expression)?;
        Some(entry.value)
    }

    /// Replaces `input` by the constant or the slot that it is a copy of.
    fn propagate(&self, input: &mut Value) {
        if let Value::Slot(slot) = *input
            && let Some(original) = self.value_of(Expression::Slot(slot))
        {
            *input = original;
        }
    }

    fn rewrite_op(&self, op: &mut Op) {
        for input in op.inputs_mut() {
            self.propagate(input);
        }
        *op = simplify(*op);
        self.shift_if_exact(op);
        let Some(known) = Expression::of(*op).and_then(|expression| self.value_of(expression))
        else {
            return;
        };
        match op {
            // The table knows this element only because an earlier access to it has succeeded.
            Op::Store { to, .. } => to.is_in_range = true,
            // A copy would be no quicker, and the later passes would not see that this is a counter.
            Op::Binary { to, op: BinaryOp::Add | BinaryOp::Sub, x, y: Value::Const(_) }
                if *x == Value::Slot(*to) => {}
            Op::Unary { to, .. } | Op::Binary { to, .. } | Op::Load { to, .. } => {
                *op = Op::Move { to: *to, from: known };
            }
            _ => {}
        }
    }

    /// Turns a division by a power of two into a shift if it leaves no remainder, for then there is
    /// nothing to round.
    fn shift_if_exact(&self, op: &mut Op) {
        if let Op::Binary { op: op @ BinaryOp::Div, x, y: Value::Const(divisor @ 1..), .. } = op
            && divisor.count_ones() == 1
            && let low_bits = Expression::Binary(BinaryOp::And, *x, Value::Const(*divisor - 1))
            && self.value_of(low_bits) == Some(Value::Const(0))
        {
            *op = BinaryOp::Shr;
            *divisor = divisor.trailing_zeros().into();
        }
    }

    /// The table on an edge that is taken if `condition` holds.
    fn assuming(mut self, condition: Condition) -> Self {
        if let Condition { test: Test::NoBit, x, y } = condition {
            let expression = Expression::Binary(BinaryOp::And, x, y);
            self.add(Entry { expression, value: Value::Const(0) });
        }
        self
    }

    /// Whether `op` gives a slot the value that it has already.
    fn is_redundant_move(&self, op: Op) -> bool {
        let Op::Move { to, from } = op else { return false };
        from == Value::Slot(to) || self.value_of(Expression::Slot(to)) == Some(from)
    }

    /// Moves from just before `op` to just after it.
    fn record(&mut self, op: Op, layout: Layout) {
        let written = op.written();
        self.entries.retain(|entry| {
            !entry.expression.depends_on(&written) && !is_among(entry.value, &written)
        });
        if let Some(entry) = Entry::made_by(op, layout) {
            self.add(entry);
        }
    }

    fn add(&mut self, entry: Entry) {
        if self.entries.len() == MAX_ENTRIES {
            self.entries.remove(0);
        }
        self.entries.push(entry);
    }

    fn rewrite_terminator(&self, terminator: &mut Terminator) {
        for input in terminator.inputs_mut() {
            self.propagate(input);
        }
        let Terminator::Branch(condition, targets) = terminator else { return };
        if let Some(direct) = self.test_of_operands(*condition) {
            *condition = direct;
        }
        if let Condition { test, x: Value::Const(x), y: Value::Const(y) } = *condition {
            *terminator = Terminator::Jump(targets[usize::from(test.holds(x, y))]);
        }
    }

    /// Turns a comparison of a result with 0 into a test of the operands that gave the result.
    fn test_of_operands(&self, condition: Condition) -> Option<Condition> {
        let Condition {
            test: test @ (Test::Eq | Test::Ne),
            x: result @ Value::Slot(_),
            y: Value::Const(0),
        } = condition
        else {
            return None;
        };
        let mut sources = self.entries.iter().rev().filter(|entry| entry.value == result);
        let is_true = sources.find_map(|entry| entry.expression.truth())?;
        Some(if test == Test::Ne { is_true } else { is_true.negated() })
    }

    /// Passes the table along an edge. `target` is what the block's other edges have brought so
    /// far.
    fn flow_into(self, target: &mut Option<Self>) {
        match target {
            Some(common) => common.entries.retain(|entry| self.entries.contains(entry)),
            None => *target = Some(self),
        }
    }
}
