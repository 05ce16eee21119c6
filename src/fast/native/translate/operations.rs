//! Arithmetic, the MASS, the stack's values and host calls.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, Signature};

use super::{TRUSTED, Translator, WORD};
use crate::fast::flow::{Condition, Element, HostCallId, Op, Slot, Test, Value};
use crate::fast::native::context::Context;
use crate::fast::vm::Stop;
use crate::kernel::{BinaryOp, UnaryOp};

impl Translator<'_> {
    pub(super) fn operation(&mut self, op: Op) {
        match op {
            Op::Check { index, length } => self.check(index, length),
            Op::Store { to, from } => {
                let (value, (base, offset)) = (self.read(from), self.element(to));
                self.builder.ins().store(TRUSTED, value, base, offset);
            }
            Op::Save(value) => {
                let value = self.read(value);
                self.push(value);
            }
            Op::SaveCells { from, count } => self.save_cells(from, count),
            Op::RestoreCells { from, count } => {
                let top = self.add(self.top, -i64::from(count) * WORD);
                let cells = self.builder.ins().iadd_imm_s(self.slots, i64::from(from.0) * WORD);
                self.copy(cells, top, count);
            }
            Op::Enter { depth } => self.take_fuel(depth),
            Op::Force(truth) => self.force(truth),
            Op::Move { to, from } => return self.assign(to, |this| this.read(from)),
            Op::Unary { to, op, x } => return self.assign(to, |this| this.unary(op, x)),
            Op::Binary { to, op, x, y } => return self.assign(to, |this| this.binary(op, x, y)),
            Op::Load { to, from } => return self.assign(to, |this| this.load(from)),
            Op::Restore(to) => return self.assign(to, Self::pop),
            Op::Host { to, call } => return self.assign(to, |this| this.host_call(call)),
        }
        self.in_registers = self.in_registers.without(self.cache.within(op.written()));
    }

    fn assign(&mut self, to: Slot, compute: impl FnOnce(&mut Self) -> ir::Value) {
        let value = compute(self);
        self.write(to, value);
    }

    /// Not 0 if it holds.
    pub(super) fn condition(&mut self, Condition { test, x, y }: Condition) -> ir::Value {
        let (x, y) = (self.read(x), self.read(y));
        let comparison = match test {
            Test::Lt => IntCC::SignedLessThan,
            Test::Le => IntCC::SignedLessThanOrEqual,
            Test::Eq => IntCC::Equal,
            Test::Ne => IntCC::NotEqual,
            Test::AnyBit => return self.builder.ins().band(x, y),
            Test::NoBit => {
                let common = self.builder.ins().band(x, y);
                return self.builder.ins().icmp_imm_s(IntCC::Equal, common, 0);
            }
        };
        self.builder.ins().icmp(comparison, x, y)
    }

    fn truth(&mut self, condition: Condition) -> ir::Value {
        let holds = self.condition(condition);
        self.builder.ins().uextend(I64, holds)
    }

    fn unary(&mut self, op: UnaryOp, operand: Value) -> ir::Value {
        let x = self.read(operand);
        match op {
            UnaryOp::Not => self.truth(Condition::is_true(operand).negated()),
            UnaryOp::Complement => self.builder.ins().bnot(x),
            UnaryOp::Negate => self.builder.ins().ineg(x),
            UnaryOp::Popcount => self.builder.ins().popcnt(x),
            UnaryOp::Ctz => self.builder.ins().ctz(x),
            UnaryOp::Clz => self.builder.ins().clz(x),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> ir::Value {
        if let Some(comparison) = Condition::of(op, left, right).filter(|_| op.compares()) {
            return self.truth(comparison);
        }
        let (x, y) = (self.read(left), self.read(right));
        let ins = self.builder.ins();
        match op {
            BinaryOp::Mul => ins.imul(x, y),
            BinaryOp::Add => ins.iadd(x, y),
            BinaryOp::Sub => ins.isub(x, y),
            BinaryOp::Shl => ins.ishl(x, y),
            BinaryOp::Shr => ins.sshr(x, y),
            BinaryOp::Ushr => ins.ushr(x, y),
            BinaryOp::And => ins.band(x, y),
            BinaryOp::Xor => ins.bxor(x, y),
            BinaryOp::Or => ins.bor(x, y),
            _ => self.divide(op, x, y, matches!(right, Value::Const(..-1 | 1..))),
        }
    }

    /// The processor traps on a divisor of 0, and on the least number over -1.
    fn divide(&mut self, op: BinaryOp, x: ir::Value, y: ir::Value, is_harmless: bool) -> ir::Value {
        if !is_harmless {
            let is_zero = self.builder.ins().icmp_imm_s(IntCC::Equal, y, 0);
            self.stop_if(is_zero, Stop::DivisionByZero, &[]);
        }
        if op == BinaryOp::Rem {
            // Cranelift sees to -1 here by itself.
            return self.builder.ins().srem(x, y);
        }
        if is_harmless {
            return self.builder.ins().sdiv(x, y);
        }
        let (negates, negated, one) = (
            self.builder.ins().icmp_imm_s(IntCC::Equal, y, -1),
            self.builder.ins().ineg(x),
            self.constant(1),
        );
        let (x, y) = (
            self.builder.ins().select(negates, negated, x),
            self.builder.ins().select(negates, one, y),
        );
        self.builder.ins().sdiv(x, y)
    }

    fn check(&mut self, index: Value, length: Value) {
        let (at, end) = (self.read(index), self.read(length));
        let mut is_outside = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, at, end);
        if !matches!(length, Value::Const(0..)) {
            let has_no_inside = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, end, 0);
            is_outside = self.builder.ins().bor(is_outside, has_no_inside);
        }
        self.stop_if(is_outside, Stop::OutOfRange, &[(index, at), (length, end)]);
    }

    fn element(
        &mut self,
        Element { base, length, index, is_in_range }: Element,
    ) -> (ir::Value, i32) {
        if !is_in_range {
            self.check(index, Value::Const(length.into()));
        }
        let index = self.read(index);
        let shifted = self.indexed(self.slots, index, WORD as usize);
        self.address(shifted, Slot(base))
    }

    /// The address of item `index` of those of `size` bytes from `first`.
    pub(super) fn indexed(&mut self, first: ir::Value, index: ir::Value, size: usize) -> ir::Value {
        debug_assert!(size.is_power_of_two());
        let bytes = self.builder.ins().ishl_imm_u(index, i64::from(size.trailing_zeros()));
        self.builder.ins().iadd(first, bytes)
    }

    fn load(&mut self, element: Element) -> ir::Value {
        let (base, offset) = self.element(element);
        self.builder.ins().load(I64, TRUSTED, base, offset)
    }

    pub(super) fn push(&mut self, value: ir::Value) {
        let top = self.get(self.top);
        self.builder.ins().store(TRUSTED, value, top, 0);
        self.add(self.top, WORD);
    }

    pub(super) fn pop(&mut self) -> ir::Value {
        let top = self.add(self.top, -WORD);
        self.builder.ins().load(I64, TRUSTED, top, 0)
    }

    fn save_cells(&mut self, from: Slot, count: u32) {
        let top = self.get(self.top);
        let end = self.builder.ins().iadd_imm_s(top, i64::from(count) * WORD);
        self.stop_if_above_highest(end, Stop::ManyCells);
        let cells = self.builder.ins().iadd_imm_s(self.slots, i64::from(from.0) * WORD);
        self.copy(top, cells, count);
        self.set(self.top, end);
    }

    pub(super) fn stop_if_above_highest(&mut self, top: ir::Value, stop: Stop) {
        let highest = self.field(offset_of!(Context, highest_top_at_call));
        let is_above = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, top, highest);
        self.stop_if(is_above, stop, &[]);
    }

    fn copy(&mut self, to: ir::Value, from: ir::Value, words: u32) {
        let bytes = self.constant(i64::from(words) * WORD);
        self.builder.call_memcpy(self.target, to, from, bytes);
    }

    fn host_call(&mut self, call: HostCallId) -> ir::Value {
        let mut signature = Signature::new(self.target.default_call_conv);
        (signature.params, signature.returns) =
            (vec![AbiParam::new(I64); 2], vec![AbiParam::new(I64)]);
        let signature = self.builder.import_signature(signature);
        self.publish(self.top);
        let (function, number) =
            (self.field(offset_of!(Context, call_host)), self.constant(call.0.into()));
        let made = self.builder.ins().call_indirect(signature, function, &[self.context, number]);
        let answer = self.builder.inst_results(made)[0];
        let has_stopped = self.field(offset_of!(Context, host_has_stopped));
        self.stop_if(has_stopped, Stop::Host, &[]);
        self.add(
            self.top,
            -(self.image.flow.host_calls[call.0 as usize].argument_count() as i64) * WORD,
        );
        answer
    }
}
