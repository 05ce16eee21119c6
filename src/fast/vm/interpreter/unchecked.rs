//! Threaded code: fetching instructions and operands without bounds checks. What that gains is in
//! `docs/performance.md`.
//!
//! Each instruction is stored with a *handler*, a function that does it and ends by calling the
//! next instruction's handler. An optimised build turns those calls into jumps, one in each handler,
//! which processors predict well. Nothing relies on that: after a fixed number of calls the chain
//! returns to the dispatch loop, [`Interpreter::run_handlers`].
//!
//! # Why it is sound
//!
//! No use of this file's public items can cause undefined behaviour, and the argument for that needs
//! no other file. [`Code::new`] is the only way to make code, nothing changes code afterwards, and
//! it has checked that:
//!
//! 1. every instruction's `a`, `b`, `c` and `length` slots from `b` are below the slot count;
//! 2. every instruction's target is an instruction;
//! 3. the last instruction is a `Halt`;
//! 4. every instruction's handler is made for the opcodes that start there.
//!
//! A [`Cursor`] borrows one `Code`, and at least as many slots as that counts. It always points at
//! an instruction of that code, because it moves in only three ways: to the target, by (2); to a
//! `Pc`, with a bounds check; and to the next instruction, if the current one is not a `Halt`,
//! by (3). A handler knows the current opcode without looking, by (4).
//!
//! The code that gives instructions their meaning cannot move a cursor. It gets [`Operands`], which
//! reach only the slots of the current instruction, by (1), and it returns a [`Next`] for this file
//! to carry out.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Index;

use super::context::{Context, Counters};
use crate::fast::flow::Slot;
use crate::fast::vm::instruction::{Instruction, Opcode, Pc};
use crate::fast::vm::stop::Stop;

/// How many handlers call one another before they return to the dispatch loop. In a build that does
/// not make the calls jumps, this bounds the native stack.
const LONGEST_CHAIN: u32 = if cfg!(is_optimised) { 1024 } else { 32 };

/// The most instructions that one handler does.
pub const LONGEST_SUPERINSTRUCTION: usize = 3;

/// This stands for the second and the third opcode of a handler that has none.
pub const NO_OPCODE: u8 = HALT;

const HALT: u8 = Opcode::Halt as u8;

/// An instruction with its handler.
#[repr(C, align(8))]
struct Linked {
    handler: HandlerFn,
    instruction: Instruction,
}

const _: () = assert!(size_of::<Linked>() == Instruction::STRIDE as usize);

/// Instructions that have no handlers yet. They are stored with room for one, so that making
/// [`Code`] of a huge program needs no second copy of it.
pub struct UnlinkedCode(Vec<Linked>);

impl UnlinkedCode {
    /// Empty code, with room for `capacity` instructions.
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    /// Appends `instruction`.
    pub fn push(&mut self, instruction: Instruction) {
        let handler: HandlerFn = |_, _, _, _| unreachable!("unlinked code cannot be run");
        self.0.push(Linked { handler, instruction });
    }

    /// Makes the instruction at `pc` jump to `target`.
    pub fn set_target(&mut self, pc: Pc, target: Pc) {
        self.0[pc.index()].instruction.set_target(pc, target);
    }
}

/// Instructions that have been checked, each with its handler.
pub struct Code {
    instructions: Box<[Linked]>,
    slot_count: usize,
}

impl Code {
    /// Checks `instructions`, and gives each the handler that `choose_handler` picks for the opcodes
    /// that start there. It panics unless the four facts at the top of this file hold.
    pub fn new(
        instructions: UnlinkedCode,
        slot_count: usize,
        choose_handler: impl Fn([Opcode; LONGEST_SUPERINSTRUCTION]) -> Handler,
    ) -> Self {
        let mut code = Self { instructions: instructions.0.into(), slot_count };
        let last = code.instructions.last().map(|last| last.instruction.opcode);
        assert_eq!(last, Some(Opcode::Halt), "the code does not end with a `Halt`");

        let length = u32::try_from(code.len()).expect("every instruction has a `Pc`");
        for pc in (0..length).map(Pc) {
            assert!(code.has_slots_of(code[pc]), "an operand is not a slot");
            assert!(code.has_target_of(pc), "a target is not an instruction");
            let opcodes = code.opcodes_at(pc);
            let handler = choose_handler(opcodes);
            assert!(handler.is_made_for(opcodes), "a handler is made for other opcodes");
            code.instructions[pc.index()].handler = handler.function;
            code.instructions[pc.index()].instruction.handled =
                1 + u8::from(handler.opcodes[1] != NO_OPCODE);
        }
        code
    }

    /// The number of instructions.
    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    /// The number of slots that a machine needs: the MASS, the registers and the constants.
    pub fn slot_count(&self) -> usize {
        self.slot_count
    }

    /// TEMPORARY: use `slot_count`.
    pub fn slots(&self) -> usize {
        self.slot_count
    }

    /// The opcodes from `pc` on, with `Halt` for any beyond the end.
    pub fn opcodes_at(&self, pc: Pc) -> [Opcode; LONGEST_SUPERINSTRUCTION] {
        std::array::from_fn(|offset| match self.instructions.get(pc.index() + offset) {
            Some(linked) => linked.instruction.opcode,
            None => Opcode::Halt,
        })
    }

    fn has_slots_of(&self, instruction: Instruction) -> bool {
        let Instruction { a, b, c, length, .. } = instruction;
        let slot_count = self.slot_count as u64;
        u64::from(a.max(b).max(c).0) < slot_count
            && u64::from(b.0) + u64::from(length) <= slot_count
    }

    fn has_target_of(&self, pc: Pc) -> bool {
        let jump = self[pc].jump;
        let target = pc.index().checked_add_signed((jump / Instruction::STRIDE) as isize);
        jump % Instruction::STRIDE == 0 && target.is_some_and(|target| target < self.len())
    }
}

impl Index<Pc> for Code {
    type Output = Instruction;

    fn index(&self, pc: Pc) -> &Instruction {
        &self.instructions[pc.index()].instruction
    }
}

/// TEMPORARY: index by `Pc`.
impl Index<usize> for Code {
    type Output = Instruction;

    fn index(&self, index: usize) -> &Instruction {
        &self.instructions[index].instruction
    }
}

/// Where to go after an instruction that is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// To the instruction that follows.
    Advance,
    /// To the instruction's target.
    Jump,
    /// To any instruction.
    GoTo(Pc),
}

/// The part of a [`Cursor`] that goes from handler to handler in registers.
#[derive(Clone, Copy)]
struct Pointers {
    current: *const Linked,
    slots: *mut i64,
}

/// The current instruction in some code, and the slots that the code works on.
pub struct Cursor<'a> {
    code: &'a Code,
    pointers: Pointers,
    slots: PhantomData<&'a mut [i64]>,
}

impl<'a> Cursor<'a> {
    /// A cursor at `pc`. It panics if there is no such instruction, or there are too few `slots`.
    #[inline(always)]
    pub fn new(code: &'a Code, pc: Pc, slots: &'a mut [i64]) -> Self {
        assert!(slots.len() >= code.slot_count, "there are too few slots");
        let pointers = Pointers { current: code.instructions.as_ptr(), slots: slots.as_mut_ptr() };
        let mut cursor = Self { code, pointers, slots: PhantomData };
        cursor.go_to(pc);
        cursor
    }

    /// The index of the current instruction.
    #[inline(always)]
    pub fn pc(&self) -> Pc {
        let bytes = self.pointers.current.addr() - self.code.instructions.as_ptr().addr();
        Pc((bytes / size_of::<Linked>()) as u32)
    }

    /// The current instruction.
    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        &self.linked().instruction
    }

    /// Has `execute` do the current instruction, and goes where it says. It panics unless the opcode
    /// is `OPCODE`; that check compiles to nothing in the arm of a `match` on the opcode.
    #[inline(always)]
    pub fn step<const OPCODE: u8>(
        &mut self,
        execute: impl FnOnce(Operands) -> Result<Next, Stop>,
    ) -> Result<Next, Stop> {
        assert!(self.instruction().opcode as u8 == OPCODE, "the instruction has another opcode");
        // SAFETY: that was just checked.
        unsafe { self.step_unchecked::<OPCODE>(execute) }
    }

    /// # Safety
    ///
    /// The opcode of the current instruction must be `OPCODE`.
    #[inline(always)]
    unsafe fn step_unchecked<const OPCODE: u8>(
        &mut self,
        execute: impl FnOnce(Operands) -> Result<Next, Stop>,
    ) -> Result<Next, Stop> {
        debug_assert!(self.instruction().opcode as u8 == OPCODE);
        let next = execute(Operands { cursor: self.reborrow() })?;
        let current = self.pointers.current;
        match next {
            Next::Advance => {
                assert!(OPCODE != HALT, "no instruction follows a `Halt`");
                self.pointers.current = current.wrapping_add(1);
            }
            Next::Jump => {
                let bytes = self.instruction().jump as isize;
                self.pointers.current = current.wrapping_byte_offset(bytes);
            }
            Next::GoTo(pc) => self.go_to(pc),
        }
        Ok(next)
    }

    /// A cursor at the same instruction. This one cannot be used while that one lives.
    #[inline(always)]
    fn reborrow(&mut self) -> Cursor<'_> {
        Cursor { code: self.code, pointers: self.pointers, slots: PhantomData }
    }

    #[inline(always)]
    fn go_to(&mut self, pc: Pc) {
        assert!(pc.index() < self.code.len(), "there is no such instruction");
        self.pointers.current = self.code.instructions.as_ptr().wrapping_add(pc.index());
    }

    #[inline(always)]
    fn linked(&self) -> &'a Linked {
        // SAFETY: a cursor always points at an instruction of the code that it borrows.
        unsafe { &*self.pointers.current }
    }
}

/// One of the three slots that an instruction names.
#[derive(Clone, Copy)]
pub enum Operand {
    A,
    B,
    C,
}

/// One instruction, and the slots that it may touch.
pub struct Operands<'a> {
    cursor: Cursor<'a>,
}

impl<'a> Operands<'a> {
    /// The instruction.
    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        self.cursor.instruction()
    }

    /// Where the instruction is.
    #[inline(always)]
    pub fn pc(&self) -> Pc {
        self.cursor.pc()
    }

    /// The value of an operand, to read or to write.
    #[inline(always)]
    pub fn value(&mut self, operand: Operand) -> &mut i64 {
        let Slot(slot) = match operand {
            Operand::A => self.instruction().a,
            Operand::B => self.instruction().b,
            Operand::C => self.instruction().c,
        };
        // SAFETY: `Code::new` checked the slot, and the cursor borrows all the slots.
        unsafe { &mut *self.cursor.pointers.slots.add(slot as usize) }
    }

    /// Element `index` of the `length` slots from `b`, if there is one.
    #[inline(always)]
    pub fn element(&mut self, index: i64) -> Option<&mut i64> {
        let Instruction { b: Slot(first), length, .. } = *self.instruction();
        // The cast makes a negative index a huge one.
        if index as u64 >= length.into() {
            return None;
        }
        // SAFETY: `Code::new` checked those slots, and the cursor borrows all the slots.
        Some(unsafe { &mut *self.cursor.pointers.slots.add(first as usize).add(index as usize) })
    }

    /// All the slots, for the rare access that can afford a bounds check.
    #[inline(always)]
    pub fn all_slots(&mut self) -> &mut [i64] {
        let Cursor { code, pointers, .. } = self.cursor;
        // SAFETY: `Cursor::new` checked that the cursor borrows at least so many.
        unsafe { std::slice::from_raw_parts_mut(pointers.slots, code.slot_count) }
    }
}

/// What instructions do in an unobserved run. The soundness of this file does not depend on it.
pub trait Semantics {
    /// Does one instruction, whose opcode is `OPCODE`.
    fn execute<const OPCODE: u8>(
        operands: Operands,
        counters: &mut Counters,
        context: &mut Context,
    ) -> Result<Next, Stop>;

    /// Says whether the run goes on, after that instruction is done and the cursor has moved.
    fn after<const OPCODE: u8>(context: &Context) -> Result<(), Stop>;
}

/// All that a run of the interpreter works on.
pub struct Interpreter<'a> {
    pub cursor: Cursor<'a>,
    pub counters: Counters,
    pub context: Context<'a>,
}

impl Interpreter<'_> {
    /// The dispatch loop of an unobserved run: it starts chains of handlers until one stops.
    pub fn run_handlers(&mut self) -> Stop {
        loop {
            let handler = self.cursor.linked().handler;
            // SAFETY: the pointers are the cursor's own, and the handler is that of its instruction.
            let chain =
                unsafe { handler(self.cursor.pointers, self, self.counters, LONGEST_CHAIN) };
            if let Err(stop) = chain {
                return stop;
            }
        }
    }

    /// Ends a chain of handlers by storing what it carried in registers.
    #[cold]
    #[inline(never)]
    fn end_chain(
        pointers: Pointers,
        interpreter: &mut Self,
        counters: Counters,
        result: Result<(), Stop>,
    ) -> Result<(), Stop> {
        interpreter.cursor.pointers.current = pointers.current;
        interpreter.counters = counters;
        result
    }
}

/// The type of [`handle`]. Its arguments take six registers, which is all that x86-64 passes.
type HandlerFn = unsafe fn(Pointers, &mut Interpreter, Counters, u32) -> Result<(), Stop>;

/// A function that does up to three instructions in a row, and the opcodes that it is made for.
#[derive(Clone, Copy)]
pub struct Handler {
    function: HandlerFn,
    opcodes: [u8; LONGEST_SUPERINSTRUCTION],
}

impl Handler {
    /// The handler for these opcodes, of which the last one or two may be [`NO_OPCODE`].
    pub fn new<S: Semantics, const FIRST: u8, const SECOND: u8, const THIRD: u8>() -> Self {
        Self { function: handle::<S, FIRST, SECOND, THIRD>, opcodes: [FIRST, SECOND, THIRD] }
    }

    /// Whether it does more than one instruction.
    #[cfg(feature = "debug")]
    pub fn is_superinstruction(self) -> bool {
        self.opcodes[1] != NO_OPCODE
    }

    fn is_made_for(self, opcodes: [Opcode; LONGEST_SUPERINSTRUCTION]) -> bool {
        let [first, second, third] = self.opcodes;
        first == opcodes[0] as u8
            && (second == NO_OPCODE || second == opcodes[1] as u8)
            && (third == NO_OPCODE || third == opcodes[2] as u8)
    }
}

/// Does its instructions, and calls the next handler unless `chain_length` is used up. While a chain
/// runs, `pointers` and `counters` take the place of those in `interpreter`.
///
/// # Safety
///
/// `pointers` must have the slots of the interpreter's cursor, and point at an instruction of its
/// code that has this handler.
unsafe fn handle<S: Semantics, const FIRST: u8, const SECOND: u8, const THIRD: u8>(
    pointers: Pointers,
    interpreter: &mut Interpreter,
    mut counters: Counters,
    chain_length: u32,
) -> Result<(), Stop> {
    let mut cursor = Cursor { pointers, ..interpreter.cursor.reborrow() };
    let context = &mut interpreter.context;

    // SAFETY: `Code::new` checked that the instructions from here have these opcodes, and each is
    // done only if the one before it has advanced.
    let mut next = unsafe { step::<S, FIRST>(&mut cursor, &mut counters, context) };
    if SECOND != NO_OPCODE && matches!(next, Ok(Next::Advance)) {
        // SAFETY: as for the first.
        next = unsafe { step::<S, SECOND>(&mut cursor, &mut counters, context) };
        if THIRD != NO_OPCODE && matches!(next, Ok(Next::Advance)) {
            // SAFETY: as for the first.
            next = unsafe { step::<S, THIRD>(&mut cursor, &mut counters, context) };
        }
    }

    let pointers = cursor.pointers;
    let chain_length = chain_length.wrapping_sub(1);
    if next.is_err() || chain_length == 0 {
        return Interpreter::end_chain(pointers, interpreter, counters, next.map(drop));
    }
    let handler = cursor.linked().handler;
    // SAFETY: the cursor has only moved within its code, and the handler is that of its instruction.
    unsafe { handler(pointers, interpreter, counters, chain_length) }
}

/// Does one instruction of a handler.
///
/// # Safety
///
/// The opcode of the current instruction must be `OPCODE`.
#[inline(always)]
unsafe fn step<S: Semantics, const OPCODE: u8>(
    cursor: &mut Cursor,
    counters: &mut Counters,
    context: &mut Context,
) -> Result<Next, Stop> {
    // SAFETY: the caller has the same duty.
    let next = unsafe {
        cursor.step_unchecked::<OPCODE>(
            #[inline(always)]
            |operands| S::execute::<OPCODE>(operands, counters, context),
        )
    }?;
    S::after::<OPCODE>(context)?;
    Ok(next)
}
