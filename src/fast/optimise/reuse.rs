//! Uses what is already known: constants, copies and the results of earlier operations.

use std::ops::Range;

use crate::fast::flow::{Condition, Element, Graph, Op, Slot, Terminator, Test, Value};
use crate::kernel::{BinaryOp, Layout, UnaryOp};

/// Older facts are forgotten, which keeps the pass linear.
const MOST_FACTS: usize = 24;

/// The graph must be in order. Some of its blocks may become unreachable.
pub fn reuse_values(graph: &mut Graph, layout: Layout) {
    let is_header = graph.headers();
    let mut on_entry: Vec<Option<Facts>> = vec![None; graph.blocks.len()];
    for id in graph.ids() {
        let mut facts =
            on_entry[id.index()].take().filter(|_| !is_header[id.index()]).unwrap_or_default();
        let block = &mut graph[id];
        block.ops.retain_mut(|(op, _)| facts.improve(op, layout));
        facts.improve_terminator(&mut block.terminator);
        if matches!(block.terminator, Terminator::Call { .. }) {
            facts.0.clear();
        }
        for (position, target) in block.terminator.targets().iter().enumerate().rev() {
            match &mut on_entry[target.index()] {
                Some(others) => others.0.retain(|fact| facts.0.contains(fact)),
                unreached if position == 0 => *unreached = Some(std::mem::take(&mut facts)),
                unreached => *unreached = Some(facts.clone()),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expression {
    Slot(Slot),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    Element { base: u32, length: u32, index: Value },
}

impl Expression {
    fn element(Element { base, length, index, .. }: Element) -> Self {
        Self::Element { base, length, index }
    }

    fn depends_on(self, slots: &Range<Slot>) -> bool {
        match self {
            Self::Slot(slot) => slots.contains(&slot),
            Self::Unary(_, x) => is_in(x, slots),
            Self::Binary(_, x, y) => is_in(x, slots) || is_in(y, slots),
            Self::Element { base, length, index } => {
                is_in(index, slots) || slots.start.0 < base + length && base < slots.end.0
            }
        }
    }
}

fn is_in(value: Value, slots: &Range<Slot>) -> bool {
    value.slot().is_some_and(|slot| slots.contains(&slot))
}

/// Expressions, each with a value that it is now equal to.
#[derive(Clone, Default)]
struct Facts(Vec<(Expression, Value)>);

impl Facts {
    fn value_of(&self, expression: Expression) -> Option<Value> {
        self.0.iter().rev().find(|fact| fact.0 == expression).map(|fact| fact.1)
    }

    fn substitute(&self, input: &mut Value) {
        *input =
            input.slot().and_then(|slot| self.value_of(Expression::Slot(slot))).unwrap_or(*input);
    }

    /// Simplifies `op` and learns from it. Returns whether it is still needed.
    fn improve(&mut self, op: &mut Op, layout: Layout) -> bool {
        op.inputs_mut().for_each(|input| self.substitute(input));
        *op = fold(*op);
        let expression = match *op {
            Op::Unary { op, x, .. } => Some(Expression::Unary(op, x)),
            Op::Binary { op, x, y, .. } => Some(Expression::Binary(op, x, y)),
            Op::Load { from: element, .. } | Op::Store { to: element, .. } => {
                Some(Expression::element(element))
            }
            _ => None,
        };
        let known = expression.and_then(|expression| self.value_of(expression));
        match (&mut *op, known) {
            (Op::Store { to, .. }, Some(_)) => to.is_in_range = true,
            (Op::Unary { to, .. } | Op::Binary { to, .. } | Op::Load { to, .. }, Some(from)) => {
                *op = Op::Move { to: *to, from }
            }
            _ => {}
        }

        let fact = match *op {
            Op::Move { to, from }
                if from == Value::Slot(to) || self.value_of(Expression::Slot(to)) == Some(from) =>
            {
                return false;
            }
            // Using the temporary instead of the cell would keep the two from becoming one.
            Op::Move { to, from: Value::Slot(from) }
                if from.is_temporary(layout) && !to.is_temporary(layout) =>
            {
                None
            }
            Op::Move { to, from } => Some((Expression::Slot(to), from)),
            Op::Store { to, from } => expression
                .zip(Some(from))
                .filter(|_| !is_in(to.index, &to.cells()) && !is_in(from, &to.cells())),
            _ => expression
                .filter(|it| !it.depends_on(&op.written()))
                .zip(op.output().map(Value::Slot)),
        };
        let written = op.written();
        self.0.retain(|&(expression, value)| {
            !expression.depends_on(&written) && !is_in(value, &written)
        });
        if fact.is_some() && self.0.len() == MOST_FACTS {
            self.0.remove(0);
        }
        self.0.extend(fact);
        true
    }

    fn improve_terminator(&self, terminator: &mut Terminator) {
        terminator.inputs_mut().for_each(|input| self.substitute(input));
        let Terminator::Branch(condition, targets) = terminator else { return };
        *condition = self.direct_test(*condition).unwrap_or(*condition);
        if let Condition { test, x: Value::Const(x), y: Value::Const(y) } = *condition {
            *terminator = Terminator::Jump(targets[usize::from(test.holds(x, y))]);
        }
    }

    /// For a test of whether a result is 0, a test of the operands that gave it.
    fn direct_test(&self, Condition { test, x, y }: Condition) -> Option<Condition> {
        if !matches!((test, x, y), (Test::Eq | Test::Ne, Value::Slot(_), Value::Const(0))) {
            return None;
        }
        let is_true =
            self.0.iter().rev().filter(|fact| fact.1 == x).find_map(|fact| match fact.0 {
                Expression::Unary(UnaryOp::Not, x) => Some(Condition::is_true(x).negated()),
                Expression::Binary(BinaryOp::Rem, x, Value::Const(power @ 1..))
                    if power.count_ones() == 1 =>
                {
                    Condition::of(BinaryOp::And, x, Value::Const(power - 1))
                }
                Expression::Binary(op, x, y) => Condition::of(op, x, y),
                _ => None,
            })?;
        Some(if test == Test::Ne { is_true } else { is_true.negated() })
    }
}

/// A simpler operation with the same effect, if its constants allow one.
fn fold(op: Op) -> Op {
    use BinaryOp::*;
    use Value::Const;
    let cell = |Element { base, length, index, .. }| match index {
        Const(index) if (0..length.into()).contains(&index) => Some(Slot(base + index as u32)),
        _ => None,
    };
    match op {
        Op::Unary { to, op, x: Const(x) } => Op::Move { to, from: Const(op.apply(x)) },
        Op::Binary { to, op, x, y } => {
            let from = match (op, x, y) {
                (_, Const(x), Const(y)) if let Some(value) = op.apply(x, y) => Const(value),
                (Mul | And, _, Const(0)) | (Mul | And, Const(0), _) | (Rem, _, Const(1 | -1)) => {
                    Const(0)
                }
                (Add | Sub | Or | Xor | Shl | Shr | Ushr, _, Const(0))
                | (Mul | Div, _, Const(1))
                | (And, _, Const(-1)) => x,
                (Add | Or | Xor, Const(0), _) | (Mul, Const(1), _) => y,
                (Add | Mul | And | Or | Xor | Eq | Ne, Const(_), _) => {
                    return Op::Binary { to, op, x: y, y: x };
                }
                _ => return Op::Binary { to, op, x, y },
            };
            Op::Move { to, from }
        }
        Op::Load { to, from } if let Some(cell) = cell(from) => {
            Op::Move { to, from: Value::Slot(cell) }
        }
        Op::Store { to, from } if let Some(to) = cell(to) => Op::Move { to, from },
        other => other,
    }
}
