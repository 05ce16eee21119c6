//! The operations within a block: arithmetic, arrays, the values on the stack and host calls.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::emitter::{Emitter, Pointer};
use super::fuel::take_fuel;
use super::host_calls::host_call;
use super::slots::Slots;
use crate::fast::flow::{Condition, Element, Flow, Op, Slot, Test, Value};
use crate::fast::vm::{Header, VmStop};
use crate::kernel::{BinaryOp, UnaryOp};

/// Translates operations and conditions at the end of the emitter's current block.
pub struct Operations<'a, 'f> {
    pub flow: &'a Flow,
    pub emitter: &'a mut Emitter<'f>,
    pub slots: &'a mut Slots,
}

impl Operations<'_, '_> {
    pub fn translate(&mut self, op: Op) {
        match op {
            Op::Move { to, from } => self.assign(to, |this| this.read(from)),
            Op::Unary { to, op, x } => self.assign(to, |this| this.unary(op, x)),
            Op::Binary { to, op, x, y } => self.assign(to, |this| this.binary(op, x, y)),
            Op::Check { index, length } => self.check(index, length),
            Op::Load { to, from } => self.assign(to, |this| this.load(from)),
            Op::Store { to, from } => self.store(to, from),
            Op::Save(operand) => {
                let value = self.read(operand);
                self.emitter.push(value);
            }
            Op::Restore(to) => self.assign(to, |this| this.emitter.pop()),
            Op::SaveCells { from, count } => self.save_cells(from, count),
            Op::RestoreCells { from, count } => self.restore_cells(from, count),
            Op::Host { to, call } => {
                self.assign(to, |this| host_call(this.emitter, this.slots, this.flow, call))
            }
            Op::Enter { depth } => take_fuel(self.emitter, depth),
            Op::Force(truth) => self.force(truth),
        }
    }

    /// A value that is not 0 exactly if `condition` holds.
    pub fn condition(&mut self, condition: Condition) -> ir::Value {
        let x = self.read(condition.x);
        let y = self.read(condition.y);
        let ins = self.emitter.ins();
        match condition.test {
            Test::Lt => ins.icmp(IntCC::SignedLessThan, x, y),
            Test::Le => ins.icmp(IntCC::SignedLessThanOrEqual, x, y),
            Test::Eq => ins.icmp(IntCC::Equal, x, y),
            Test::Ne => ins.icmp(IntCC::NotEqual, x, y),
            Test::AnyBit => ins.band(x, y),
            Test::NoBit => {
                let common_bits = ins.band(x, y);
                self.emitter.ins().icmp_imm_s(IntCC::Equal, common_bits, 0)
            }
        }
    }

    /// Forces `truth` on the topmost header, unless an earlier tail call has forced one.
    pub fn force(&mut self, truth: bool) {
        let emitter = &mut *self.emitter;
        let pointer = emitter.topmost_word();
        let header = emitter.load(pointer);
        let is_forced = emitter.ins().band_imm_u(header, Header::IS_FORCED);
        let newly_forced = emitter.ins().bor_imm_u(header, Header::forcing(Some(truth)));
        let header = emitter.ins().select(is_forced, header, newly_forced);
        emitter.store(pointer, header);
    }

    pub fn read(&mut self, operand: Value) -> ir::Value {
        self.slots.read(self.emitter, operand)
    }

    fn assign(&mut self, to: Slot, compute: impl FnOnce(&mut Self) -> ir::Value) {
        let value = compute(self);
        self.slots.write(self.emitter, to, value);
    }

    /// 1 if `comparison` holds, and otherwise 0.
    fn truth(&mut self, comparison: Condition) -> ir::Value {
        let holds = self.condition(comparison);
        self.emitter.ins().uextend(I64, holds)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> ir::Value {
        let x = self.read(operand);
        match op {
            UnaryOp::Not => self.truth(Condition::is_true(operand).negated()),
            UnaryOp::Complement => self.emitter.ins().bnot(x),
            UnaryOp::Negate => self.emitter.ins().ineg(x),
            UnaryOp::Popcount => self.emitter.ins().popcnt(x),
            UnaryOp::Ctz => self.emitter.ins().ctz(x),
            UnaryOp::Clz => self.emitter.ins().clz(x),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> ir::Value {
        if op.compares()
            && let Some(comparison) = Condition::of(op, left, right)
        {
            return self.truth(comparison);
        }
        let x = self.read(left);
        let y = self.read(right);
        // The processor traps on a divisor of 0, and on the least number divided by -1.
        let is_safe_divisor = matches!(right, Value::Const(..-1 | 1..));
        let ins = self.emitter.ins();
        match op {
            // A shift and an addition are one instruction, and take a third of the time.
            BinaryOp::Mul if let Value::Const(factor @ (3 | 5 | 9)) = right => {
                let shifted = ins.ishl_imm_u(x, i64::from(factor.ilog2()));
                self.emitter.ins().iadd(x, shifted)
            }
            BinaryOp::Mul => ins.imul(x, y),
            BinaryOp::Div if is_safe_divisor => ins.sdiv(x, y),
            BinaryOp::Rem if is_safe_divisor => ins.srem(x, y),
            BinaryOp::Div => self.checked_quotient(x, y),
            BinaryOp::Rem => self.checked_remainder(x, y),
            BinaryOp::Add => ins.iadd(x, y),
            BinaryOp::Sub => ins.isub(x, y),
            BinaryOp::Shl => ins.ishl(x, y),
            BinaryOp::Shr => ins.sshr(x, y),
            BinaryOp::Ushr => ins.ushr(x, y),
            BinaryOp::And => ins.band(x, y),
            BinaryOp::Xor => ins.bxor(x, y),
            BinaryOp::Or => ins.bor(x, y),
            BinaryOp::Lt
            | BinaryOp::Le
            | BinaryOp::Gt
            | BinaryOp::Ge
            | BinaryOp::Eq
            | BinaryOp::Ne => unreachable!("every comparison is a condition"),
        }
    }

    /// Computes `x / -1` as `-x / 1`, which wraps where the processor would trap.
    fn checked_quotient(&mut self, x: ir::Value, y: ir::Value) -> ir::Value {
        self.exit_if_zero(y);
        let is_minus_one = self.emitter.ins().icmp_imm_s(IntCC::Equal, y, -1);
        let negated = self.emitter.ins().ineg(x);
        let one = self.emitter.constant(1);
        let dividend = self.emitter.ins().select(is_minus_one, negated, x);
        let divisor = self.emitter.ins().select(is_minus_one, one, y);
        self.emitter.ins().sdiv(dividend, divisor)
    }

    /// Cranelift's remainder copes with a divisor of -1 by itself.
    fn checked_remainder(&mut self, x: ir::Value, y: ir::Value) -> ir::Value {
        self.exit_if_zero(y);
        self.emitter.ins().srem(x, y)
    }

    fn exit_if_zero(&mut self, divisor: ir::Value) {
        let is_zero = self.emitter.ins().icmp_imm_s(IntCC::Equal, divisor, 0);
        self.emitter.exit_if(is_zero, VmStop::DivisionByZero);
    }

    /// Exits unless `0 <= index < length`.
    fn check(&mut self, index: Value, length: Value) {
        let index_value = self.read(index);
        let length_value = self.read(length);
        // Read as unsigned, a negative index is greater than any length that is not negative.
        let mut is_outside =
            self.emitter.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index_value, length_value);
        if !matches!(length, Value::Const(0..)) {
            let is_negative = self.emitter.ins().icmp_imm_s(IntCC::SignedLessThan, length_value, 0);
            is_outside = self.emitter.ins().bor(is_outside, is_negative);
        }
        let spills = [self.slots.spill(index, index_value), self.slots.spill(length, length_value)];
        let spills = spills.into_iter().flatten().collect();
        self.emitter.spill_and_exit_if(is_outside, VmStop::OutOfRange, spills);
    }

    /// Where `element` is. This is the one place where native code leaves out an index check.
    fn locate(&mut self, element: Element) -> Pointer {
        if !element.is_in_range {
            self.check(element.index, Value::Const(element.length.into()));
        }
        self.slots.store_back(self.emitter, element.cells());
        let index = self.read(element.index);
        self.emitter.element(Slot(element.base), index)
    }

    fn load(&mut self, element: Element) -> ir::Value {
        let pointer = self.locate(element);
        self.emitter.load(pointer)
    }

    fn store(&mut self, element: Element, operand: Value) {
        let value = self.read(operand);
        let pointer = self.locate(element);
        self.emitter.store(pointer, value);
        self.slots.invalidate(element.cells());
    }

    fn save_cells(&mut self, first: Slot, count: u32) {
        self.emitter.exit_unless_room_after(count, VmStop::BulkCopy);
        self.slots.store_back(self.emitter, first..Slot(first.0 + count));
        let top = self.emitter.top();
        let cells = self.emitter.slot_address(first);
        self.emitter.copy_words(top, cells, count);
        self.emitter.height += i64::from(count);
    }

    fn restore_cells(&mut self, first: Slot, count: u32) {
        let restored = first..Slot(first.0 + count);
        self.slots.store_back(self.emitter, restored.clone());
        self.emitter.height -= i64::from(count);
        let top = self.emitter.top();
        let cells = self.emitter.slot_address(first);
        self.emitter.copy_words(cells, top, count);
        self.slots.invalidate(restored);
    }
}
