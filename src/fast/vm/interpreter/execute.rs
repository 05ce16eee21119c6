//! What each instruction does.

use std::hint::cold_path;

use super::dispatch::OPCODES;
use super::{Cpu, Rest, Step};
use crate::fast::flow::{CallSiteId, HostCallId, Slot, StateId, Test};
use crate::fast::vm::unchecked::Operand::{self, A, B, C};
use crate::fast::vm::{Continuation, Header, Image, Observation, Observer, Opcode, Pc, Stop};
use crate::kernel::{Address, BinaryOp, Event, StateNumber, UnaryOp};

impl<W: Observer> Cpu<'_, '_, '_, W> {
    /// Each opcode gets a copy, which folds to one arm. A debug build does not fold, and would give
    /// every inlined copy room in one huge frame.
    #[cfg_attr(is_optimised, inline(always))]
    pub fn execute<const OPCODE: u8>(&mut self) -> Step {
        match const { OPCODES[OPCODE as usize] } {
            Opcode::Move => {
                let value = self.get(B);
                self.set(value)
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
                let (x, power) = (self.get(B), self.get(C));
                self.set((x + rounding_bias(x, power)) >> power.trailing_zeros())
            }
            Opcode::RemPower => {
                let (x, power) = (self.get(B), self.get(C));
                self.set(x - ((x + rounding_bias(x, power)) & -power))
            }
            Opcode::Check => {
                let (index, length) = (self.get(C), self.get(B));
                if !(0..length).contains(&index) {
                    return stop(Stop::OutOfRange);
                }
                self.next()
            }
            Opcode::Load => {
                let index = self.get(C);
                let Some((_, &mut value)) = self.access.element(index) else {
                    return stop(Stop::OutOfRange);
                };
                self.set(value)
            }
            Opcode::Store => {
                let (index, new) = (self.get(C), self.get(A));
                let Some((slot, cell)) = self.access.element(index) else {
                    return stop(Stop::OutOfRange);
                };
                let old = std::mem::replace(cell, new);
                self.wrote(slot, old, new)
            }
            Opcode::Save => {
                let value = self.get(B);
                self.push(value);
                self.next()
            }
            Opcode::Restore => {
                let value = self.pop();
                self.set(value)
            }
            Opcode::SaveCells | Opcode::RestoreCells => Err(Stop::ManyCells),
            Opcode::Host => self.host_call(),
            Opcode::Jump => {
                self.access.jump();
                Ok(())
            }
            Opcode::JumpLt => self.branch(Test::Lt),
            Opcode::JumpLe => self.branch(Test::Le),
            Opcode::JumpEq => self.branch(Test::Eq),
            Opcode::JumpNe => self.branch(Test::Ne),
            Opcode::JumpAnyBit => self.branch(Test::AnyBit),
            Opcode::JumpNoBit => self.branch(Test::NoBit),
            Opcode::Call => self.push_frame().and_then(|()| self.enter_known(Event::Call)),
            Opcode::Tail => self.reuse_frame().and_then(|()| self.enter_known(Event::Tail)),
            Opcode::CallComputed => {
                self.push_frame().and_then(|()| self.enter_computed(Event::Call))
            }
            Opcode::TailComputed => {
                self.reuse_frame().and_then(|()| self.enter_computed(Event::Tail))
            }
            Opcode::Return => self.leave(),
            Opcode::Enter => {
                self.take_fuel(self.access.instruction().depth).and_then(|()| self.next())
            }
            Opcode::Force => {
                self.force();
                self.next()
            }
            Opcode::Loop => {
                let counter = self.get(A).wrapping_add(self.get(B));
                *self.access.operand(A) = counter;
                self.take_fuel(0)?;
                let goes_on = counter < self.get(C);
                self.jump_if(goes_on)
            }
            Opcode::Halt => Err(Stop::Halt),
        }
    }

    #[inline(always)]
    fn get(&mut self, operand: Operand) -> i64 {
        *self.access.operand(operand)
    }

    /// Finishes an instruction by giving `a` its value.
    #[inline(always)]
    fn set(&mut self, new: i64) -> Step {
        let old = std::mem::replace(self.access.operand(A), new);
        self.wrote(self.access.slot(A), old, new)
    }

    #[inline(always)]
    fn wrote(&mut self, slot: Slot, old: i64, new: i64) -> Step {
        if W::IS_OBSERVING && slot.0 < self.rest.image.flow.layout.total {
            self.show(Event::Write { address: Address(slot.0), old, new }, None);
        }
        self.next()
    }

    #[inline(always)]
    fn next(&mut self) -> Step {
        self.access.advance();
        Ok(())
    }

    #[inline(always)]
    fn show(&mut self, event: Event, returns_to: Option<CallSiteId>) {
        let Image { bytecode, flow, .. } = self.rest.image;
        let general_state = StateNumber(
            self.access.slots(&bytecode.code)[Slot::running_state(flow.layout).0 as usize],
        );
        let depth = self.rest.greatest_depth - self.rest.headroom;
        self.rest.is_paused = !self.observer.observe(Observation {
            event,
            pc: self.pc(),
            depth,
            general_state,
            returns_to,
        });
    }

    #[inline(always)]
    fn unary(&mut self, op: UnaryOp) -> Step {
        let value = op.apply(self.get(B));
        self.set(value)
    }

    #[inline(always)]
    fn binary(&mut self, op: BinaryOp) -> Step {
        let Some(value) = op.apply(self.get(B), self.get(C)) else {
            return stop(Stop::DivisionByZero);
        };
        self.set(value)
    }

    #[inline(always)]
    fn branch(&mut self, test: Test) -> Step {
        let holds = test.holds(self.get(B), self.get(C));
        self.jump_if(holds)
    }

    #[inline(always)]
    fn jump_if(&mut self, holds: bool) -> Step {
        if !holds {
            // Not really rare, but it keeps this a branch, which the processor predicts, rather
            // than a conditional move, which it must wait for.
            cold_path();
            return self.next();
        }
        self.access.jump();
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, word: i64) {
        self.rest.words[self.top] = word;
        self.top += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> i64 {
        self.top -= 1;
        self.rest.words[self.top]
    }

    /// Pays for a call that needs `depth` more frames.
    #[inline(always)]
    fn take_fuel(&mut self, depth: u8) -> Step {
        if self.fuel == 0 || self.rest.headroom < depth.into() {
            return stop(Stop::BeforeCall);
        }
        self.fuel -= 1;
        Ok(())
    }

    #[inline(always)]
    fn push_frame(&mut self) -> Step {
        if self.top as isize > self.rest.highest_top_at_call {
            return stop(Stop::BeforeCall);
        }
        let depth = self.access.instruction().depth;
        self.take_fuel(depth)?;
        self.rest.headroom -= u64::from(depth);
        let header = self.get(A);
        self.push(header);
        Ok(())
    }

    #[inline(always)]
    fn reuse_frame(&mut self) -> Step {
        self.take_fuel(0).map(|()| self.force())
    }

    #[inline(always)]
    fn force(&mut self) {
        let forcing = self.get(A);
        let header = &mut self.rest.words[self.top - 1];
        *header = Header(*header).with_forcing(forcing).0;
    }

    #[inline(always)]
    fn enter_known(&mut self, event: fn(StateNumber) -> Event) -> Step {
        if W::IS_OBSERVING {
            let state = StateId(self.get(B) as u32);
            let number = self.rest.image.flow.state(state).number.unwrap_or(StateNumber(0));
            return self.enter(state, event(number));
        }
        self.access.jump();
        self.after_transfer()
    }

    #[inline(always)]
    fn enter_computed(&mut self, event: fn(StateNumber) -> Event) -> Step {
        let (number, image) = (StateNumber(self.get(C)), self.rest.image);
        let state = match usize::try_from(number.0)
            .ok()
            .and_then(|small| image.bytecode.small_states.get(small))
        {
            Some(&state) => state,
            None => large_state(image, number),
        };
        if state == StateId::GENERAL {
            self.access.slots(&image.bytecode.code)
                [Slot::running_state(image.flow.layout).0 as usize] = number.0;
            *self.rest.last_general_call = Some(image.bytecode.origins[self.pc().index()].point);
        }
        self.enter(state, event(number))
    }

    #[inline(always)]
    fn enter(&mut self, state: StateId, event: Event) -> Step {
        let entry = self.rest.image.bytecode.entries[state.index()];
        self.transfer(if W::IS_OBSERVING { entry.plain } else { entry.optimised }, event, None)
    }

    #[inline(always)]
    fn leave(&mut self) -> Step {
        let header = Header(self.rest.words[self.top - 1]);
        let continuation: &Continuation =
            &self.rest.image.bytecode.continuations[header.site().0 as usize];
        if W::IS_OBSERVING && continuation.is_optimised {
            return stop(Stop::OptimisedFrame);
        }
        let truth = header.forced().unwrap_or(self.get(A) != 0);
        self.top -= 1;
        let done = self.transfer(
            continuation.then[usize::from(truth)],
            Event::Return(truth),
            Some(header.site()),
        );
        self.rest.headroom += u64::from(continuation.depth);
        done
    }

    #[inline(always)]
    fn transfer(&mut self, to: Pc, event: Event, returns_to: Option<CallSiteId>) -> Step {
        if W::IS_OBSERVING {
            self.show(event, returns_to);
        }
        self.access.go_to(&self.rest.image.bytecode.code, to);
        self.after_transfer()
    }

    #[inline(always)]
    fn after_transfer(&self) -> Step {
        if !W::IS_OBSERVING && self.rest.hands_over { stop(Stop::HandOver) } else { Ok(()) }
    }

    #[inline(always)]
    fn host_call(&mut self) -> Step {
        let id = HostCallId(self.get(B) as u32);
        let Rest { image, host, runtime, words, .. } = self.rest;
        let call = &image.flow.host_calls[id.0 as usize];
        let first = self.top - call.argument_count();
        let public = &self.access.slots(&image.bytecode.code)[..image.flow.layout.public as usize];
        let answer = runtime.call(call, &words[first..self.top], public, *host);
        if W::IS_OBSERVING && (answer.is_some() || self.rest.runtime.has_ended_the_run()) {
            self.observer.host_call(
                call.function,
                &self.rest.words[first..self.top],
                self.rest.runtime.text(),
            );
            self.show(Event::Host { name: call.function.name(), value: answer.unwrap_or(0) }, None);
        }
        let Some(value) = answer else { return stop(Stop::Host) };
        self.top = first;
        self.set(value)
    }
}

#[inline(always)]
fn stop(why: Stop) -> Step {
    cold_path();
    Err(why)
}

/// What to add to `x` so that a shift divides it by `power` towards zero.
#[inline(always)]
fn rounding_bias(x: i64, power: i64) -> i64 {
    (x >> 63) & (power - 1)
}

#[inline(never)]
fn large_state(image: &Image, number: StateNumber) -> StateId {
    image.flow.by_number.get(&number).copied().unwrap_or(StateId::GENERAL)
}
