//! The instruction set: a register machine whose registers are the cells of the MASS.
//!
//! Temporaries and constants are further slots beyond the end of the MASS, so every operand is an
//! address, and no opcode needs a variant for each kind of operand.

use crate::fast::flow::Slot;

/// The index of an instruction. A machine's plain code has the first ones, and its optimised code
/// is numbered on from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Pc(pub u32);

impl Pc {
    /// The index, for tables that have an item for each instruction.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The instruction after this one.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// What an instruction does. Below, `a`, `b` and `c` stand for the values in those slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Opcode {
    /// `a = b`
    Move,

    // `a = op b`
    Not,
    Complement,
    Negate,
    Popcount,
    Ctz,
    Clz,

    // `a = b op c`
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    Ushr,
    Lt,
    Le,
    Eq,
    Ne,
    And,
    Xor,
    Or,

    /// `a = b / c`, where `c` is a power of two.
    DivPower,
    /// `a = b % c`, where `c` is a power of two.
    RemPower,
    /// Faults unless `0 <= c < b`.
    Check,
    /// Sets `a` to element `c` of the `length` cells from slot `b`, or faults if there is none.
    Load,
    /// Sets element `c` of the `length` cells from slot `b` to `a`, or faults if there is none.
    Store,

    /// Pushes `b`.
    Save,
    /// Pops a value into `a`.
    Restore,
    /// Pushes the `length` cells from slot `b`.
    SaveCells,
    /// Pops values into the `length` cells from slot `b`, the last cell first.
    RestoreCells,
    /// Makes host call number `b`, which pops its arguments, and sets `a` to its value.
    Host,

    /// Goes to the target.
    Jump,

    // These go to the target if their test holds for `b` and `c`.
    JumpLt,
    JumpLe,
    JumpEq,
    JumpNe,
    JumpAnyBit,
    JumpNoBit,

    /// Takes fuel, pushes the header `a`, and enters the state whose index is `b`.
    Call,
    /// Takes fuel, applies the forcing `a` to the top header, and enters the state whose index is
    /// `b`.
    Tail,
    /// Like `Call`, for the state whose number is `c`.
    CallComputed,
    /// Like `Tail`, for the state whose number is `c`.
    TailComputed,
    /// Pops a header, and goes where its call site continues for the truth `a`.
    Return,
    /// Stands for an inlined call: it takes fuel, and checks the depth that the call would reach.
    Enter,
    /// Stands for an inlined tail call's effect on the top header: it applies the forcing `a`.
    Force,
    /// Ends a round of a counting loop: `a += b`, takes fuel, and goes to the target if `a < c`.
    Loop,
    /// Ends the run.
    Halt,
}

/// One operation of the machine. A field that the opcode ignores is 0, or a slot that holds 0.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    /// For a call, inlined or not, how many frames deeper than the stack's depth its callee runs.
    pub depth: u8,
    /// Which arm of the loop does it in WebAssembly, which has no use for handlers. Linking sets this.
    pub arm: u8,
    pub a: Slot,
    pub b: Slot,
    pub c: Slot,
    /// The number of cells, for an instruction on the array that starts at slot `b`.
    pub length: u32,
    /// The distance to the target. It is in bytes, so that a jump is one addition. A call has its
    /// callee as its target if both are optimised code; otherwise this is 0.
    pub jump: i32,
}

impl Instruction {
    /// The distance in bytes from one instruction to the next. Each is stored with its handler.
    pub const STRIDE: i32 = 32;

    /// Where this instruction jumps to, given that it is at `pc`.
    #[cfg(feature = "cli")]
    pub fn target(&self, pc: Pc) -> Pc {
        Pc(pc.0.wrapping_add_signed(self.jump / Self::STRIDE))
    }

    /// Makes this instruction, which is at `pc`, jump to `target`.
    pub fn set_target(&mut self, pc: Pc, target: Pc) {
        self.jump = target.0.wrapping_sub(pc.0) as i32 * Self::STRIDE;
    }
}

/// Where an unobserved call of a state goes, on one machine.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Entry {
    /// The start of the state's optimised code, or of its plain code if the machine has no other.
    pub start: Pc,
    /// How often the state has been called while it was cold.
    pub calls: u16,
    /// Whether its calls are being counted, because it may still get optimised code.
    pub is_cold: bool,
}

/// Where a return to a call site goes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Continuation {
    /// The next instruction if the callee yields false, and the next if it yields true.
    pub then: [Pc; 2],
    /// The number of the kernel's frames that the site's header stands for.
    pub depth: u32,
    /// Whether the site is in optimised code.
    pub is_optimised: bool,
}
