//! The dispatch loop, which is also the trampoline: a call is a push and a jump.
//!
//! It does what is common and leaves the rest to [`Core`]: it stops at the instruction that it
//! cannot finish, and says why.

use std::hint::cold_path;

use super::Image;
use super::bytecode::{Continuation, Opcode, Pc};
use super::core::{Core, Stop};
use super::event::{Event, Seen, Watcher};
use super::stack::Header;
use super::unchecked::Access;
use super::unchecked::Operand::{self, A, B, C};
use super::world::World;
use crate::compile::{HostCallId, PointId, Slot, StateId, Test};
use crate::host::Host;
use crate::kernel::{Address, BinaryOp, StateNumber, UnaryOp};

/// Runs `core` until it stops. With `hands_over` it stops after every call and return.
pub fn interpret<W: Watcher>(
    core: &mut Core,
    host: &mut dyn Host,
    watcher: &mut W,
    hands_over: bool,
) -> Stop {
    let Core { image, slots, stack, world, last_general_call, .. } = core;
    let mut rest = Rest {
        image,
        host,
        world,
        last_general_call,
        hands_over,
        record_depth: stack.record_depth,
        highest_top_at_call: stack.words.len() as isize - image.bytecode.stack_slack as isize,
    };
    let mut cpu = Cpu {
        access: Access::new(&image.bytecode.code, core.pc, slots),
        fuel: core.fuel,
        words: &mut stack.words,
        top: stack.top,
        headroom: stack.record_depth - stack.depth,
        rest: &mut rest,
        watcher,
        is_paused: false,
    };
    let stop = cpu.run();
    (core.pc, core.fuel) = (cpu.access.pc(), cpu.fuel);
    (stack.top, stack.depth) = (cpu.top, stack.record_depth - cpu.headroom);
    stop
}

/// What the processor should hold in registers.
struct Cpu<'a, 'r, W> {
    access: Access<'a>,
    fuel: u64,
    words: &'a mut [i64],
    top: usize,
    /// How many more frames would equal the record depth.
    headroom: u64,
    rest: &'a mut Rest<'r>,
    watcher: &'a mut W,
    is_paused: bool,
}

struct Rest<'r> {
    image: &'r Image,
    host: &'r mut dyn Host,
    world: &'r mut World,
    last_general_call: &'r mut Option<PointId>,
    hands_over: bool,
    record_depth: u64,
    highest_top_at_call: isize,
}

type Step = Result<(), Stop>;

/// The handler for opcode `FIRST` and then, unless `SECOND` is `ALONE`, for opcode `SECOND`.
struct Handler<const FIRST: u8, const SECOND: u8>;

const ALONE: u8 = u8::MAX;

impl<const FIRST: u8, const SECOND: u8> Handler<FIRST, SECOND> {
    const NUMBER: u16 = if SECOND == ALONE { FIRST as u16 } else { pair_number(FIRST, SECOND) };
}

const fn pair_number(first: u8, second: u8) -> u16 {
    (first as u16 + 1) * (Opcode::Halt as u16 + 1) + second as u16
}

/// Makes the loop. Every pair of a `first` and a `second` opcode is a superinstruction: the two
/// handlers in a row, without the dispatch between them.
macro_rules! dispatch {
    (all: [$($any:ident)*] first: [$($first:ident)*] second: $seconds:tt) => {
        dispatch!(@pairs [$($any)*] $($first $seconds)*);
    };
    (@pairs [$($any:ident)*] $($first:ident [$($second:ident)*])*) => {
        /// The handler for `first` when `second` follows it.
        pub fn superinstruction(first: Opcode, second: Opcode) -> u16 {
            match (first, second) {
                $((Opcode::$first, $(Opcode::$second)|*) => pair_number(first as u8, second as u8),)*
                _ => first as u16,
            }
        }

        impl<W: Watcher> Cpu<'_, '_, W> {
            #[inline(always)]
            fn dispatch(&mut self) -> Step {
                if W::IS_WATCHING {
                    return match self.access.instruction().opcode {
                        $(Opcode::$any => self.execute::<{ Opcode::$any as u8 }>(Opcode::$any),)*
                    };
                }
                match self.access.instruction().handler {
                    $(Handler::<{ Opcode::$any as u8 }, ALONE>::NUMBER => {
                        self.execute::<{ Opcode::$any as u8 }>(Opcode::$any)
                    })*
                    $($(Handler::<{ Opcode::$first as u8 }, { Opcode::$second as u8 }>::NUMBER => {
                        self.execute::<{ Opcode::$first as u8 }>(Opcode::$first)?;
                        self.execute::<{ Opcode::$second as u8 }>(Opcode::$second)
                    })*)*
                    _ => unreachable!("handlers come from `superinstruction`"),
                }
            }
        }
    };
}

dispatch! {
    all: [
        Move Not Complement Negate Popcount Ctz Clz Mul Div Rem Add Sub Shl Shr Ushr Lt Le Eq Ne And Xor Or
        DivPower RemPower Check Load Store Save Restore SaveCells RestoreCells Host
        Jump JumpLt JumpLe JumpEq JumpNe JumpAnyBit JumpNoBit
        Call Tail CallComputed TailComputed Return Enter Force Loop Halt
    ]
    first: [Move Mul Add Sub Shl Shr Ushr And Xor Or Check Load Store Save Restore Enter]
    second: [
        Move Mul Add Sub Shl Shr Ushr And Xor Or Load Store Save Restore Enter
        Jump JumpLt JumpLe JumpEq JumpNe JumpAnyBit JumpNoBit Call Return Loop
    ]
}

impl<W: Watcher> Cpu<'_, '_, W> {
    #[inline(always)]
    fn run(&mut self) -> Stop {
        loop {
            if let Err(stop) = self.dispatch() {
                return stop;
            }
            if W::IS_WATCHING && self.is_paused {
                return Stop::Watcher;
            }
        }
    }

    /// `OPCODE` repeats `opcode` so that each gets a copy of its own to fold before it is inlined.
    /// A debug build does not fold, and would give every copy room in one huge frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn execute<const OPCODE: u8>(&mut self, opcode: Opcode) -> Step {
        match opcode {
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
        if W::IS_WATCHING && slot.0 < self.rest.image.flow.layout.total {
            self.show(Event::Write { address: Address(slot.0), old, new });
        }
        self.next()
    }

    #[inline(always)]
    fn next(&mut self) -> Step {
        self.access.advance();
        Ok(())
    }

    #[inline(always)]
    fn show(&mut self, event: Event) {
        let general_state = StateNumber(
            self.access.slots()[Slot::running_state(self.rest.image.flow.layout).0 as usize],
        );
        let depth = self.rest.record_depth - self.headroom;
        self.is_paused =
            !self.watcher.see(Seen { event, pc: self.access.pc(), depth, general_state });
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
        self.words[self.top] = word;
        self.top += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> i64 {
        self.top -= 1;
        self.words[self.top]
    }

    /// Pays for a call that needs `depth` more frames.
    #[inline(always)]
    fn take_fuel(&mut self, depth: u8) -> Step {
        if self.fuel == 0 || self.headroom < depth.into() {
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
        self.headroom -= u64::from(depth);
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
        let header = &mut self.words[self.top - 1];
        *header = Header(*header).with_forcing(forcing).0;
    }

    #[inline(always)]
    fn enter_known(&mut self, event: fn(StateNumber) -> Event) -> Step {
        if W::IS_WATCHING {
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
            self.access.slots()[Slot::running_state(image.flow.layout).0 as usize] = number.0;
            *self.rest.last_general_call =
                Some(image.bytecode.places[self.access.pc().index()].point);
        }
        self.enter(state, event(number))
    }

    #[inline(always)]
    fn enter(&mut self, state: StateId, event: Event) -> Step {
        let entry = self.rest.image.bytecode.entries[state.index()];
        self.transfer(if W::IS_WATCHING { entry.plain } else { entry.fast }, event)
    }

    #[inline(always)]
    fn leave(&mut self) -> Step {
        let header = Header(self.words[self.top - 1]);
        let continuation: &Continuation =
            &self.rest.image.bytecode.continuations[header.site().0 as usize];
        if W::IS_WATCHING && continuation.is_fast {
            return stop(Stop::FastFrame);
        }
        let truth = header.forced().unwrap_or(self.get(A) != 0);
        self.top -= 1;
        let done = self.transfer(continuation.then[usize::from(truth)], Event::Return(truth));
        self.headroom += u64::from(continuation.depth);
        done
    }

    #[inline(always)]
    fn transfer(&mut self, to: Pc, event: Event) -> Step {
        if W::IS_WATCHING {
            self.show(event);
        }
        self.access.go_to(to);
        self.after_transfer()
    }

    #[inline(always)]
    fn after_transfer(&self) -> Step {
        if !W::IS_WATCHING && self.rest.hands_over { stop(Stop::HandOver) } else { Ok(()) }
    }

    #[inline(always)]
    fn host_call(&mut self) -> Step {
        let id = HostCallId(self.get(B) as u32);
        let Rest { image, host, world, .. } = self.rest;
        let call = &image.flow.host_calls[id.0 as usize];
        let first = self.top - call.argument_count();
        let public = &self.access.slots()[..image.flow.layout.public as usize];
        let answer = world.call(call, &self.words[first..self.top], public, *host);
        if W::IS_WATCHING && (answer.is_some() || self.rest.world.has_ended_the_run()) {
            self.show(Event::Host { name: call.function.name(), value: answer.unwrap_or(0) });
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
