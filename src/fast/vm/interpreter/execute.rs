//! What each instruction does.

use super::executor::{Executor, stop};
use super::opcodes;
use super::unchecked::Next;
use super::unchecked::SlotField::{A, B, C};
use crate::fast::flow::{Slot, Test};
use crate::fast::vm::instruction::Opcode;
use crate::fast::vm::observer::Observer;
use crate::fast::vm::stop::VmStop;
use crate::kernel::{BinaryOp, Event, UnaryOp};

impl<O: Observer> Executor<'_, '_, O> {
    /// Does the current instruction, whose opcode is `OPCODE`, and says where to go next.
    ///
    /// An unoptimised build does not fold the `match` to one arm. Inlining there would give every
    /// copy of every arm room in one huge native frame.
    #[cfg_attr(is_optimised, inline(always))]
    pub fn execute<const OPCODE: u8>(&mut self) -> Result<Next, VmStop> {
        match const { opcodes::numbered(OPCODE) } {
            Opcode::Move => {
                let value = self.read(B);
                self.finish_with(value)
            }
            Opcode::Not => self.unary(UnaryOp::Not),
            Opcode::Complement => self.unary(UnaryOp::Complement),
            Opcode::Negate => self.unary(UnaryOp::Negate),
            Opcode::Popcount => self.unary(UnaryOp::Popcount),
            Opcode::Ctz => self.unary(UnaryOp::Ctz),
            Opcode::Clz => self.unary(UnaryOp::Clz),
            Opcode::Mul => self.binary(BinaryOp::Mul),
            Opcode::Div => self.binary(BinaryOp::Div),
            Opcode::Rem => self.binary(BinaryOp::Rem),
            Opcode::Add => self.binary(BinaryOp::Add),
            Opcode::Sub => self.binary(BinaryOp::Sub),
            Opcode::Shl => self.binary(BinaryOp::Shl),
            Opcode::Shr => self.binary(BinaryOp::Shr),
            Opcode::Ushr => self.binary(BinaryOp::Ushr),
            Opcode::Lt => self.binary(BinaryOp::Lt),
            Opcode::Le => self.binary(BinaryOp::Le),
            Opcode::Eq => self.binary(BinaryOp::Eq),
            Opcode::Ne => self.binary(BinaryOp::Ne),
            Opcode::And => self.binary(BinaryOp::And),
            Opcode::Xor => self.binary(BinaryOp::Xor),
            Opcode::Or => self.binary(BinaryOp::Or),
            Opcode::DivPower => {
                let dividend = self.read(B);
                let power = self.read(C);
                self.finish_with(biased(dividend, power) >> power.trailing_zeros())
            }
            Opcode::RemPower => {
                let dividend = self.read(B);
                let power = self.read(C);
                self.finish_with(dividend - (biased(dividend, power) & -power))
            }

            Opcode::Check => {
                let index = self.read(C);
                let length = self.read(B);
                if (0..length).contains(&index) {
                    Ok(Next::Advance)
                } else {
                    stop(VmStop::OutOfRange)
                }
            }
            Opcode::Load => self.load(),
            Opcode::Store => self.store(),

            Opcode::Save => {
                let value = self.read(B);
                self.push(value);
                Ok(Next::Advance)
            }
            Opcode::Restore => {
                let value = self.pop();
                self.finish_with(value)
            }
            Opcode::SaveCells | Opcode::RestoreCells => Err(VmStop::BulkCopy),
            Opcode::Host => self.call_host(),

            Opcode::Jump => Ok(Next::JumpIf(true)),
            Opcode::JumpLt => self.branch(Test::Lt),
            Opcode::JumpLe => self.branch(Test::Le),
            Opcode::JumpEq => self.branch(Test::Eq),
            Opcode::JumpNe => self.branch(Test::Ne),
            Opcode::JumpAnyBit => self.branch(Test::AnyBit),
            Opcode::JumpNoBit => self.branch(Test::NoBit),

            Opcode::Call => {
                self.push_frame()?;
                Ok(self.enter_known(Event::Call))
            }
            Opcode::Tail => {
                self.reuse_frame()?;
                Ok(self.enter_known(Event::Tail))
            }
            Opcode::CallComputed => {
                self.push_frame()?;
                Ok(self.enter_computed(Event::Call))
            }
            Opcode::TailComputed => {
                self.reuse_frame()?;
                Ok(self.enter_computed(Event::Tail))
            }
            Opcode::Return => self.return_to_caller(),
            Opcode::Enter => {
                self.take_fuel(self.operands.instruction().depth)?;
                Ok(Next::Advance)
            }
            Opcode::Force => {
                self.force();
                Ok(Next::Advance)
            }
            Opcode::Loop => self.end_round(),
            Opcode::Halt => Err(VmStop::Halt),
        }
    }

    #[inline(always)]
    fn unary(&mut self, op: UnaryOp) -> Result<Next, VmStop> {
        let value = op.apply(self.read(B));
        self.finish_with(value)
    }

    #[inline(always)]
    fn binary(&mut self, op: BinaryOp) -> Result<Next, VmStop> {
        match op.apply(self.read(B), self.read(C)) {
            Some(value) => self.finish_with(value),
            None => stop(VmStop::DivisionByZero),
        }
    }

    #[inline(always)]
    fn load(&mut self) -> Result<Next, VmStop> {
        let index = self.read(C);
        match self.operands.element(index) {
            Some(&mut value) => self.finish_with(value),
            None => stop(VmStop::OutOfRange),
        }
    }

    #[inline(always)]
    fn store(&mut self) -> Result<Next, VmStop> {
        let index = self.read(C);
        let new = self.read(A);
        let Slot(first) = self.operands.instruction().b;
        let Some(cell) = self.operands.element(index) else { return stop(VmStop::OutOfRange) };
        let old = std::mem::replace(cell, new);
        self.report_write(Slot(first + index as u32), old, new);
        Ok(Next::Advance)
    }

    #[inline(always)]
    fn branch(&mut self, test: Test) -> Result<Next, VmStop> {
        Ok(Next::JumpIf(test.holds(self.read(B), self.read(C))))
    }

    /// Does a `Loop`. If the fuel has run out, the addition is done all the same, because the run
    /// resumes in plain code at the call that follows it.
    #[inline(always)]
    fn end_round(&mut self) -> Result<Next, VmStop> {
        let counter = self.read(A).wrapping_add(self.read(B));
        *self.operands.value(A) = counter;
        self.take_fuel(0)?;
        Ok(Next::JumpIf(counter < self.read(C)))
    }
}

/// Adjusts a negative `dividend` so that a shift, which rounds down, divides it by `power` towards
/// zero.
#[inline(always)]
fn biased(dividend: i64, power: i64) -> i64 {
    dividend + ((dividend >> 63) & (power - 1))
}
