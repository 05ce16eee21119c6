//! Fetching instructions and operands without bounds checks. The gain is in `docs/performance.md`.
//!
//! Why it is sound. [`Code::new`] is the only way to make code, and nothing changes it afterwards.
//! It checks, for every instruction and whatever its opcode, that `a`, `b`, `c` and the `length`
//! slots from `b` are below the slot count, and that its target is an instruction. [`Access::new`]
//! checks that there are that many slots, and an `Access` reads operands only from its own
//! instruction. That is always one of the code's: a jump is to a checked target or is checked itself,
//! and the last instruction is a `Halt`, with the handler that `Code::new` gave it.
//!
//! The interpreter, the only user of `Access`, has two duties, which a debug build checks: it does not
//! advance past a `Halt`, and it passes the code that the `Access` was made with.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;

use super::bytecode::{Instruction, Opcode, Pc};
use super::interpreter::superinstruction;
use crate::fast::flow::Slot;

pub struct Code {
    instructions: Box<[Instruction]>,
    slots: usize,
}

impl Code {
    pub fn new(mut instructions: Vec<Instruction>, slots: usize) -> Self {
        for (pc, &Instruction { a, b, c, length, jump, .. }) in instructions.iter().enumerate() {
            assert!(
                (a.max(b).max(c).0 as usize) < slots && b.0 as usize + length as usize <= slots
            );
            let target = pc.checked_add_signed((jump / Instruction::BYTES) as isize);
            assert!(
                jump % Instruction::BYTES == 0 && target.is_some_and(|to| to < instructions.len())
            );
        }
        assert!(instructions.last().is_some_and(|last| last.opcode == Opcode::Halt));
        let opcodes: Vec<_> = instructions.iter().map(|instruction| instruction.opcode).collect();
        for (pc, instruction) in instructions.iter_mut().enumerate() {
            (instruction.handler, instruction.handled) = superinstruction(&opcodes[pc..]);
        }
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

/// The current instruction, and the slots that it may touch. It is two words, to travel in registers.
pub struct Access<'a> {
    current: *const Instruction,
    slots: *mut i64,
    borrows: PhantomData<(&'a Code, &'a mut [i64])>,
}

impl<'a> Access<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, pc: Pc, slots: &'a mut [i64]) -> Self {
        assert!(slots.len() >= code.slots);
        let mut access =
            Self { current: code.as_ptr(), slots: slots.as_mut_ptr(), borrows: PhantomData };
        access.go_to(code, pc);
        access
    }

    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        // SAFETY: `current` points into the code.
        unsafe { &*self.current }
    }

    #[inline(always)]
    pub fn pc(&self, code: &Code) -> Pc {
        debug_assert!(code.as_ptr_range().contains(&self.current));
        Pc(((self.current.addr() - code.as_ptr().addr()) / size_of::<Instruction>()) as u32)
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        debug_assert_ne!(self.instruction().opcode, Opcode::Halt);
        self.current = self.current.wrapping_add(1);
    }

    /// Goes to the instruction's target.
    #[inline(always)]
    pub fn jump(&mut self) {
        self.current = self.current.wrapping_byte_offset(self.instruction().jump as isize);
    }

    #[inline(always)]
    pub fn go_to(&mut self, code: &Code, pc: Pc) {
        debug_assert!(code.as_ptr_range().contains(&self.current));
        assert!(pc.index() < code.len());
        self.current = code.as_ptr().wrapping_add(pc.index());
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
        // SAFETY: `Code::new` checked the slot.
        unsafe { &mut *self.slots.add(self.slot(operand).0 as usize) }
    }

    /// Element `index` of the instruction's array, with its slot, if there is one.
    #[inline(always)]
    pub fn element(&mut self, index: i64) -> Option<(Slot, &mut i64)> {
        let Instruction { b, length, .. } = *self.instruction();
        if index as u64 >= length.into() {
            return None;
        }
        // SAFETY: `Code::new` checked the `length` slots from `b`.
        let cell = unsafe { &mut *self.slots.add(b.0 as usize).add(index as usize) };
        Some((Slot(b.0 + index as u32), cell))
    }

    /// All the slots, with bounds checks.
    #[inline(always)]
    pub fn slots(&mut self, code: &Code) -> &mut [i64] {
        // SAFETY: `new` checked that there are so many.
        unsafe { std::slice::from_raw_parts_mut(self.slots, code.slots) }
    }
}
