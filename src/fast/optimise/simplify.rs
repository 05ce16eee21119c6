//! Constant folding and algebraic identities, for one operation at a time.
//!
//! ```text
//! before            after
//!
//! x = 2 + 3         x = 5
//! x = y * 1         x = y
//! x = 4 + y         x = y + 4         a constant goes on the right, so that equal sums look alike
//! x = row[2]        x = R(102)        if `row` starts at 100 and has more than 2 cells
//! ```

use crate::fast::flow::{Element, Op, Slot, Value};
use crate::kernel::BinaryOp;

/// The simplest operation that has the same effect as `op`.
pub fn simplify(op: Op) -> Op {
    match op {
        Op::Unary { to, op, x: Value::Const(x) } => {
            Op::Move { to, from: Value::Const(op.apply(x)) }
        }
        Op::Binary { to, op, x, y } if let Some(from) = known_result(op, x, y) => {
            Op::Move { to, from }
        }
        Op::Binary { to, op, x: constant @ Value::Const(_), y } if is_commutative(op) => {
            Op::Binary { to, op, x: y, y: constant }
        }
        Op::Load { to, from } if let Some(cell) = fixed_cell(from) => {
            Op::Move { to, from: Value::Slot(cell) }
        }
        Op::Store { to, from } if let Some(cell) = fixed_cell(to) => Op::Move { to: cell, from },
        other => other,
    }
}

/// The value of `x op y`, if that is a constant or one of the operands.
fn known_result(op: BinaryOp, x: Value, y: Value) -> Option<Value> {
    use BinaryOp::{Add, And, Div, Mul, Or, Rem, Shl, Shr, Sub, Ushr, Xor};
    use Value::Const;
    match (x, op, y) {
        // A division by zero stays, so that it faults when it is run.
        (Const(x), _, Const(y)) => op.apply(x, y).map(Const),
        (_, Mul | And, Const(0)) | (Const(0), Mul | And, _) => Some(Const(0)),
        (_, Rem, Const(1 | -1)) => Some(Const(0)),
        (_, Add | Sub | Or | Xor | Shl | Shr | Ushr, Const(0)) => Some(x),
        (_, Mul | Div, Const(1)) | (_, And, Const(-1)) => Some(x),
        (Const(0), Add | Or | Xor, _) | (Const(1), Mul, _) => Some(y),
        _ => None,
    }
}

fn is_commutative(op: BinaryOp) -> bool {
    op.is_bitwise() || matches!(op, BinaryOp::Add | BinaryOp::Mul | BinaryOp::Eq | BinaryOp::Ne)
}

/// The cell that `element` always is, if its index is a constant within the array.
fn fixed_cell(element: Element) -> Option<Slot> {
    let Value::Const(index) = element.index else { return None };
    (0..element.length.into()).contains(&index).then(|| Slot(element.base + index as u32))
}
