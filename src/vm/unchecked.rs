//! Fetching instructions and operands without bounds checks. The gain is in `docs/performance.md`.
//!
//! Why it is sound. [`Code::new`] is the only way to make code, and nothing changes it afterwards.
//! It checks, for every instruction and whatever its opcode, that `a`, `b`, `c` and the `length`
//! slots from `b` are below the slot count, and that `target` is an instruction. [`Access::new`]
//! checks that there are that many slots, and an `Access` reads operands only from its own
//! instruction. That is always one of the code's: a jump is to a checked `target` or is checked
//! itself, and the step to the next instruction cannot leave the code, because the last one is a
//! `Halt`, on which the interpreter stops without stepping.
#![allow(unsafe_code)]

use std::ops::Deref;

use super::bytecode::{Instruction, Opcode, Pc};
use crate::compile::Slot;

pub struct Code {
    instructions: Box<[Instruction]>,
    slots: usize,
}

impl Code {
    pub fn new(instructions: Vec<Instruction>, slots: usize) -> Self {
        for &Instruction { a, b, c, length, target, .. } in &instructions {
            assert!(
                (a.max(b).max(c).0 as usize) < slots && b.0 as usize + length as usize <= slots
            );
            assert!(target.index() < instructions.len());
        }
        let halts =
            |last: &Instruction| last.opcode == Opcode::Halt && last.handler == Opcode::Halt as u16;
        assert!(instructions.last().is_some_and(halts));
        Self { instructions: instructions.into(), slots }
    }

    /// The cells of the MASS, the registers and the constants.
    pub fn slots(&self) -> usize {
        self.slots
    }
}

impl Deref for Code {
    type Target = [Instruction];

    fn deref(&self) -> &[Instruction] {
        &self.instructions
    }
}

#[derive(Clone, Copy)]
pub enum Operand {
    A,
    B,
    C,
}

/// The current instruction, and the slots that it may touch.
pub struct Access<'a> {
    code: &'a [Instruction],
    current: *const Instruction,
    slots: &'a mut [i64],
}

impl<'a> Access<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, pc: Pc, slots: &'a mut [i64]) -> Self {
        assert!(slots.len() >= code.slots);
        let mut access = Self { code, current: code.as_ptr(), slots };
        access.go_to(pc);
        access
    }

    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        // SAFETY: `current` points into `code`.
        unsafe { &*self.current }
    }

    #[inline(always)]
    pub fn pc(&self) -> Pc {
        Pc(((self.current.addr() - self.code.as_ptr().addr()) / size_of::<Instruction>()) as u32)
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        debug_assert!(self.pc().index() + 1 < self.code.len());
        self.current = self.current.wrapping_add(1);
    }

    /// Goes to the instruction's `target`.
    #[inline(always)]
    pub fn jump(&mut self) {
        self.current = self.code.as_ptr().wrapping_add(self.instruction().target.index());
    }

    #[inline(always)]
    pub fn go_to(&mut self, pc: Pc) {
        assert!(pc.index() < self.code.len());
        self.current = self.code.as_ptr().wrapping_add(pc.index());
    }

    #[inline(always)]
    pub fn slot(&self, operand: Operand) -> Slot {
        match operand {
            Operand::A => self.instruction().a,
            Operand::B => self.instruction().b,
            Operand::C => self.instruction().c,
        }
    }

    #[inline(always)]
    pub fn operand(&mut self, operand: Operand) -> &mut i64 {
        let slot = self.slot(operand);
        // SAFETY: `Code::new` checked the slot.
        unsafe { self.slots.get_unchecked_mut(slot.0 as usize) }
    }

    /// Element `index` of the instruction's array, with its slot, if there is one.
    #[inline(always)]
    pub fn element(&mut self, index: i64) -> Option<(Slot, &mut i64)> {
        let Instruction { b, length, .. } = *self.instruction();
        if index as u64 >= length.into() {
            return None;
        }
        let slot = b.0 as usize + index as usize;
        // SAFETY: `Code::new` checked the `length` slots from `b`.
        Some((Slot(slot as u32), unsafe { self.slots.get_unchecked_mut(slot) }))
    }

    /// All the slots, with bounds checks.
    #[inline(always)]
    pub fn slots(&mut self) -> &mut [i64] {
        self.slots
    }
}
