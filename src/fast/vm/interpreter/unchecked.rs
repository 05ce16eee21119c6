//! Threaded code: fetching instructions and operands without bounds checks. What that gains is in
//! `docs/performance.md`.
//!
//! Each instruction is stored with a *handler*, a function that does it and ends by calling the
//! next instruction's handler. An optimised build turns those calls into jumps, one in each
//! handler, which processors predict well. Nothing relies on that: after a fixed number of calls
//! the chain returns to the dispatch loop, [`Interpreter::run_handlers`].
//!
//! # Why it is sound
//!
//! No use of this file's public items can cause undefined behaviour, and the argument for that
//! needs no other file. A [`LinkedCode`] is empty, or else:
//!
//! 1. every instruction's `a`, `b`, `c` and `length` slots from `b` are below the slot count;
//! 2. every instruction's target is an instruction of the same code;
//! 3. the last instruction is a `Halt`;
//! 4. every instruction's handler is made for the opcodes that start there.
//!
//! [`LinkedCode::new`] checks all four, and only two methods change code afterwards.
//! [`LinkedCode::set_target`] checks the new target. [`LinkedCode::append`] joins two codes that
//! have both been checked, and says why the facts hold of the result.
//!
//! A [`Cursor`] borrows two `LinkedCode`s, the plain and the optimised, so neither changes while it
//! lives. It also borrows at least as many slots as either counts. It always points at an
//! instruction of one of them, because it moves in only three ways: to the target, by (2); to a
//! `Pc`, with a bounds check; and to the next instruction, if the current one is not a `Halt`, by
//! (3). A handler knows the current opcode without looking, by (4).
//!
//! The code that gives instructions their meaning cannot move a cursor. It gets [`Operands`], which
//! reach only the slots of the current instruction, by (1), and it returns a [`Next`] for this file
//! to carry out.
#![allow(unsafe_code)]

use std::hint::{black_box, cold_path};
use std::marker::PhantomData;
use std::ops::Index;

use super::context::{Context, Counters};
use crate::fast::flow::Slot;
use crate::fast::vm::instruction::{Instruction, Opcode, Pc};
use crate::fast::vm::stop::VmStop;

/// How many handlers call one another before they return to the dispatch loop. In a build that does
/// not make the calls jumps, this bounds the native stack.
const LONGEST_CHAIN: u32 = if cfg!(is_optimised) { 1024 } else { 32 };

/// The most instructions that one handler does.
pub const LONGEST_SUPERINSTRUCTION: usize = 3;

/// This stands for the second and the third opcode of a handler that has none.
pub const NO_OPCODE: u8 = HALT;

const HALT: u8 = Opcode::Halt as u8;

/// An instruction with its handler.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Linked {
    handler: HandlerFn,
    instruction: Instruction,
}

const _: () = assert!(size_of::<Linked>() == Instruction::STRIDE as usize);

/// Instructions that have no handlers yet. They are stored with room for one, so that making
/// [`LinkedCode`] of a huge program needs no second copy of it.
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
#[derive(Clone, Default)]
pub struct LinkedCode {
    instructions: Vec<Linked>,
    slot_count: usize,
}

impl LinkedCode {
    /// Checks `instructions`, and gives each the handler that `choose_handler` picks for the
    /// opcodes that start there. It panics unless the four facts at the top of this file hold.
    pub fn new(
        instructions: UnlinkedCode,
        slot_count: usize,
        choose_handler: impl Fn([Opcode; LONGEST_SUPERINSTRUCTION]) -> Handler,
    ) -> Self {
        let mut code = Self { instructions: instructions.0, slot_count };
        code.instructions.shrink_to_fit();
        let last = code.instructions.last().map(|last| last.instruction.opcode);
        assert_eq!(last, Some(Opcode::Halt), "the code does not end with a `Halt`");

        let length = u32::try_from(code.len()).expect("every instruction has a `Pc`");
        for pc in (0..length).map(Pc) {
            assert!(code.has_slots_of(code[pc]), "an operand is not a slot");
            assert!(code.has_target(pc, code[pc]), "a target is not an instruction");
            let opcodes = code.opcodes_at(pc);
            let handler = choose_handler(opcodes);
            assert!(handler.is_made_for(opcodes), "a handler is made for other opcodes");
            code.instructions[pc.index()].handler = handler.function;
            code.instructions[pc.index()].instruction.arm = handler.arm;
        }
        code
    }

    /// Puts `more` in the place of the closing `Halt`. Jumps are relative, so each keeps its
    /// target, or has the first instruction of `more` in place of that `Halt`. No other
    /// instruction's handler was made for the `Halt`, since there it means [`NO_OPCODE`].
    pub fn append(&mut self, more: Self) {
        if more.instructions.is_empty() {
            return;
        }
        // Nothing may panic while the code has no end.
        assert!(self.len() + more.len() <= u32::MAX as usize, "every instruction has a `Pc`");
        self.instructions.reserve(more.len());
        self.slot_count = self.slot_count.max(more.slot_count);
        self.instructions.pop();
        self.instructions.extend(more.instructions);
    }

    /// Makes the instruction at `pc` jump to `target`. It panics if that is no instruction.
    pub fn set_target(&mut self, pc: Pc, target: Pc) {
        let mut instruction = self[pc];
        instruction.set_target(pc, target);
        assert!(self.has_target(pc, instruction), "a target is not an instruction");
        self.instructions[pc.index()].instruction = instruction;
    }

    /// The number of instructions.
    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    /// The number of slots that a machine needs: the MASS, the registers and the constants.
    pub fn slot_count(&self) -> usize {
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

    /// Whether `instruction`, if it were at `pc`, would jump to an instruction of this code.
    fn has_target(&self, pc: Pc, instruction: Instruction) -> bool {
        let jump = instruction.jump;
        let target = pc.index().checked_add_signed((jump / Instruction::STRIDE) as isize);
        jump % Instruction::STRIDE == 0 && target.is_some_and(|target| target < self.len())
    }
}

impl Index<Pc> for LinkedCode {
    type Output = Instruction;

    fn index(&self, pc: Pc) -> &Instruction {
        &self.instructions[pc.index()].instruction
    }
}

/// Where to go after an instruction that is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// To the instruction that follows.
    Advance,
    /// To the instruction's target if this is true, and otherwise to the one that follows.
    JumpIf(bool),
    /// To any instruction.
    GoTo(Pc),
}

/// What a cursor needs to know of its two [`LinkedCode`]s.
#[derive(Clone, Copy)]
struct Bounds<'a> {
    plain: &'a [Linked],
    optimised: &'a [Linked],
    slot_count: usize,
}

impl Bounds<'_> {
    /// The address of the instruction at `pc`. It panics if there is none.
    #[inline(always)]
    fn address_of(&self, pc: Pc) -> *const Linked {
        // The difference wraps for plain code, so optimised code is found with one comparison.
        let index = pc.index().wrapping_sub(self.plain.len());
        if index < self.optimised.len() {
            return self.optimised.as_ptr().wrapping_add(index);
        }
        cold_path();
        assert!(pc.index() < self.plain.len(), "there is no such instruction");
        self.plain.as_ptr().wrapping_add(pc.index())
    }

    /// The index of the instruction at `address`.
    #[inline(always)]
    fn pc_of(&self, address: *const Linked) -> Pc {
        let index_in = |code: &[Linked]| {
            address.addr().wrapping_sub(code.as_ptr().addr()) / size_of::<Linked>()
        };
        let index = index_in(self.plain);
        if index < self.plain.len() {
            return Pc(index as u32);
        }
        cold_path();
        Pc((self.plain.len() + index_in(self.optimised)) as u32)
    }
}

/// The part of a cursor that goes from handler to handler in registers.
///
/// Pointers are *valid* for some [`Bounds`] if `current` is one of those instructions, and `slots`
/// leads to that many slots, which nothing else is using.
#[derive(Clone, Copy)]
struct Pointers {
    current: *const Linked,
    slots: *mut i64,
}

impl Pointers {
    /// Has `execute` do the current instruction, and goes where it says. The pointers stay valid.
    ///
    /// # Safety
    ///
    /// The pointers must be valid for `bounds`, and the current opcode must be `OPCODE`.
    #[inline(always)]
    unsafe fn step<const OPCODE: u8>(
        &mut self,
        bounds: &Bounds,
        execute: impl FnOnce(Operands) -> Result<Next, VmStop>,
    ) -> Result<(), VmStop> {
        // SAFETY: the pointers are valid.
        let instruction = unsafe { &(*self.current).instruction };
        debug_assert!(instruction.opcode as u8 == OPCODE);
        match execute(Operands { instruction, bounds, pointers: *self })? {
            Next::Advance => self.advance::<OPCODE>(),
            Next::JumpIf(true) => {
                self.current = self.current.wrapping_byte_offset(instruction.jump as isize);
            }
            Next::JumpIf(false) => {
                // This is not really rare. The hint keeps it a branch, which the processor
                // predicts, and not a conditional move, which it must wait for.
                cold_path();
                self.advance::<OPCODE>();
            }
            Next::GoTo(pc) => self.current = bounds.address_of(pc),
        }
        Ok(())
    }

    /// Moves past an instruction whose opcode is `OPCODE`. The check is on constants, so it is
    /// free.
    #[inline(always)]
    fn advance<const OPCODE: u8>(&mut self) {
        assert!(OPCODE != HALT, "no instruction follows a `Halt`");
        self.current = self.current.wrapping_add(1);
    }
}

/// The current instruction in some code, and the slots that the code works on.
pub struct Cursor<'a> {
    bounds: Bounds<'a>,
    /// These are always valid for `bounds`.
    pointers: Pointers,
    slots: PhantomData<&'a mut [i64]>,
}

impl<'a> Cursor<'a> {
    /// A cursor at `pc`. The instructions of `optimised` are numbered on from those of `plain`. It
    /// panics if there is no such instruction, or there are too few `slots`.
    #[inline(always)]
    pub fn new(
        plain: &'a LinkedCode,
        optimised: &'a LinkedCode,
        pc: Pc,
        slots: &'a mut [i64],
    ) -> Self {
        let slot_count = plain.slot_count.max(optimised.slot_count);
        assert!(slots.len() >= slot_count, "there are too few slots");
        let bounds =
            Bounds { plain: &plain.instructions, optimised: &optimised.instructions, slot_count };
        let pointers = Pointers { current: bounds.address_of(pc), slots: slots.as_mut_ptr() };
        Self { bounds, pointers, slots: PhantomData }
    }

    /// The index of the current instruction.
    #[inline(always)]
    pub fn pc(&self) -> Pc {
        self.bounds.pc_of(self.pointers.current)
    }

    /// The current instruction.
    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        // SAFETY: the pointers are valid, and the code does not change while it is borrowed.
        unsafe { &(*self.pointers.current).instruction }
    }

    /// The opcode of the current instruction.
    #[inline(always)]
    pub fn opcode(&self) -> Opcode {
        self.instruction().opcode
    }

    /// Has `execute` do the current instruction, and goes where it says. It panics unless the
    /// opcode is `OPCODE`; that check compiles to nothing in the arm of a `match` on the opcode.
    #[inline(always)]
    pub fn step<const OPCODE: u8>(
        &mut self,
        execute: impl FnOnce(Operands) -> Result<Next, VmStop>,
    ) -> Result<(), VmStop> {
        assert!(self.opcode() as u8 == OPCODE, "the instruction has another opcode");
        // SAFETY: the pointers are valid, and the opcode was just checked.
        unsafe { self.pointers.step::<OPCODE>(&self.bounds, execute) }
    }
}

/// One of the three slots that an instruction names.
#[derive(Clone, Copy)]
pub enum SlotField {
    A,
    B,
    C,
}

/// One instruction, and the slots that it may touch. It lives only while that instruction is done.
pub struct Operands<'a> {
    /// The instruction at `pointers.current`.
    instruction: &'a Instruction,
    bounds: &'a Bounds<'a>,
    /// These are valid for `bounds`.
    pointers: Pointers,
}

impl<'a> Operands<'a> {
    /// The instruction.
    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        self.instruction
    }

    /// Where the instruction is.
    #[inline(always)]
    pub fn pc(&self) -> Pc {
        self.bounds.pc_of(self.pointers.current)
    }

    /// The value of an operand, to read or to write.
    #[inline(always)]
    pub fn value(&mut self, operand: SlotField) -> &mut i64 {
        let Slot(slot) = match operand {
            SlotField::A => self.instruction.a,
            SlotField::B => self.instruction.b,
            SlotField::C => self.instruction.c,
        };
        // SAFETY: the pointers are valid, and `LinkedCode::new` checked the slot.
        unsafe { &mut *self.pointers.slots.add(slot as usize) }
    }

    /// Element `index` of the `length` slots from `b`, if there is one.
    #[inline(always)]
    pub fn element(&mut self, index: i64) -> Option<&mut i64> {
        let Instruction { b: Slot(first), length, .. } = *self.instruction;
        // The cast makes a negative index a huge one.
        if index as u64 >= length.into() {
            return None;
        }
        // SAFETY: the pointers are valid, and `LinkedCode::new` checked those slots.
        Some(unsafe { &mut *self.pointers.slots.add(first as usize).add(index as usize) })
    }

    /// All the slots, for the rare access that can afford a bounds check.
    #[inline(always)]
    pub fn all_slots(&mut self) -> &mut [i64] {
        // SAFETY: the pointers are valid.
        unsafe { std::slice::from_raw_parts_mut(self.pointers.slots, self.bounds.slot_count) }
    }
}

/// What instructions do in an unobserved run. The soundness of this file does not depend on it.
pub trait Semantics {
    /// Does one instruction, whose opcode is `OPCODE`.
    fn execute<const OPCODE: u8>(
        operands: Operands,
        counters: &mut Counters,
        context: &mut Context,
    ) -> Result<Next, VmStop>;

    /// Says whether the run goes on, after that instruction is done and the cursor has moved.
    fn after<const OPCODE: u8>(context: &Context) -> Result<(), VmStop>;
}

/// All that a run of the interpreter works on.
pub struct Interpreter<'a> {
    pub cursor: Cursor<'a>,
    pub counters: Counters,
    pub context: Context<'a>,
}

impl Interpreter<'_> {
    /// The dispatch loop of an unobserved run: it starts chains of handlers until one stops.
    pub fn run_handlers(&mut self) -> VmStop {
        loop {
            let pointers = self.cursor.pointers;
            // SAFETY: the pointers are valid, and the handler is that of their instruction.
            let chain = unsafe {
                ((*pointers.current).handler)(pointers, self, self.counters, LONGEST_CHAIN)
            };
            if let Err(stop) = chain {
                return stop;
            }
        }
    }

    /// Ends a chain that is as long as it may be, by storing what it carried in registers.
    #[cold]
    #[inline(never)]
    fn end_chain(
        pointers: Pointers,
        interpreter: &mut Self,
        counters: Counters,
    ) -> Result<(), VmStop> {
        interpreter.cursor.pointers.current = pointers.current;
        interpreter.counters = counters;
        // If the compiler could see the result, every handler would call this function and then
        // return that result itself, and would pay for a native frame to do so.
        black_box(Ok(()))
    }

    /// Ends a chain at an instruction that stopped.
    #[cold]
    #[inline(never)]
    fn stop_chain(
        pointers: Pointers,
        interpreter: &mut Self,
        counters: Counters,
        stop: VmStop,
    ) -> Result<(), VmStop> {
        Self::end_chain(pointers, interpreter, counters).and(Err(stop))
    }
}

/// The type of [`handle`]. Its arguments take six registers, which is all that x86-64 passes.
type HandlerFn = unsafe fn(Pointers, &mut Interpreter, Counters, u32) -> Result<(), VmStop>;

/// A function that does up to three instructions in a row, and the opcodes that it is made for.
#[derive(Clone, Copy)]
pub struct Handler {
    function: HandlerFn,
    opcodes: [u8; LONGEST_SUPERINSTRUCTION],
    arm: u8,
}

impl Handler {
    /// The handler for these opcodes, of which the last one or two may be [`NO_OPCODE`].
    pub fn new<S: Semantics, const FIRST: u8, const SECOND: u8, const THIRD: u8>() -> Self {
        Self {
            function: handle::<S, FIRST, SECOND, THIRD>,
            opcodes: [FIRST, SECOND, THIRD],
            arm: FIRST,
        }
    }

    /// The same handler, whose instruction gets this for its [`Instruction::arm`].
    pub fn with_arm(self, arm: u8) -> Self {
        Self { arm, ..self }
    }

    /// Whether it does more than one instruction.
    #[cfg(feature = "cli")]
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

/// Does its instructions, and calls the next handler unless `chain_length` is used up. While a
/// chain runs, `pointers` and `counters` take the place of those in `interpreter`.
///
/// # Safety
///
/// `pointers` must be valid for the bounds of the interpreter's cursor, and the current instruction
/// must have this handler.
unsafe fn handle<S: Semantics, const FIRST: u8, const SECOND: u8, const THIRD: u8>(
    mut pointers: Pointers,
    interpreter: &mut Interpreter,
    mut counters: Counters,
    chain_length: u32,
) -> Result<(), VmStop> {
    let start = pointers.current;
    // SAFETY: the pointers are valid, and `LinkedCode::new` checked the opcodes from `start` on.
    let result = unsafe {
        let mut result = step::<S, FIRST>(&mut pointers, interpreter, &mut counters);
        if SECOND != NO_OPCODE && result.is_ok() && pointers.current == start.wrapping_add(1) {
            result = step::<S, SECOND>(&mut pointers, interpreter, &mut counters);
        }
        if THIRD != NO_OPCODE && result.is_ok() && pointers.current == start.wrapping_add(2) {
            result = step::<S, THIRD>(&mut pointers, interpreter, &mut counters);
        }
        result
    };

    match (result, chain_length.wrapping_sub(1)) {
        (Err(stop), _) => Interpreter::stop_chain(pointers, interpreter, counters, stop),
        (Ok(()), 0) => Interpreter::end_chain(pointers, interpreter, counters),
        // SAFETY: the pointers are still valid, and the handler is that of their instruction.
        (Ok(()), chain_length) => unsafe {
            ((*pointers.current).handler)(pointers, interpreter, counters, chain_length)
        },
    }
}

/// Does one of a handler's instructions.
///
/// # Safety
///
/// `pointers` must be valid for the bounds of the interpreter's cursor, and the current opcode must
/// be `OPCODE`.
#[inline(always)]
unsafe fn step<S: Semantics, const OPCODE: u8>(
    pointers: &mut Pointers,
    interpreter: &mut Interpreter,
    counters: &mut Counters,
) -> Result<(), VmStop> {
    let Interpreter { cursor, context, .. } = interpreter;
    // SAFETY: the caller has the same duties.
    unsafe {
        pointers.step::<OPCODE>(
            &cursor.bounds,
            #[inline(always)]
            |operands| S::execute::<OPCODE>(operands, counters, context),
        )?;
    }
    S::after::<OPCODE>(context)
}
