//! The instruction set: a register machine whose registers are the cells of the MASS.
//!
//! Temporaries and constants are further cells beyond its end, so every operand is an address.

use super::interpreter::Handler;
use super::unchecked::Code;
use crate::fast::flow::{BlockId, Origin, Slot, StateId};

/// The index of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Pc(pub u32);

impl Pc {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// `a`, `b` and `c` stand for the values of those slots.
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
    // `a = b op c`, where `c` is a power of two
    DivPower,
    RemPower,
    /// Faults unless `0 <= c < b`.
    Check,
    /// `a` = element `c` of the `length` cells from slot `b`, or a fault.
    Load,
    /// The reverse of `Load`.
    Store,

    /// Pushes `b`.
    Save,
    /// Pops `a`.
    Restore,
    // The same for the `length` cells from slot `b`.
    SaveCells,
    RestoreCells,
    /// `a` = host call number `b`, which pops its arguments.
    Host,

    Jump,
    // Jump if the test holds for `b` and `c`.
    JumpLt,
    JumpLe,
    JumpEq,
    JumpNe,
    JumpAnyBit,
    JumpNoBit,

    /// Takes fuel, pushes the header `a` and jumps to the state whose index is `b`.
    Call,
    /// Takes fuel, applies the forcing `a` to the top header and jumps, as `Call` does.
    Tail,
    // The same for the state whose number is `c`.
    CallComputed,
    TailComputed,
    /// Pops a header, and goes on where that says for the truth `a`.
    Return,
    /// An inlined call: takes fuel, and needs `depth` frames of headroom.
    Enter,
    /// An inlined tail call: applies the forcing `a` to the top header.
    Force,
    /// The end of a counting loop: `a += b`, takes fuel, and jumps if `a < c`.
    Loop,
    Halt,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    /// What an unwatched run calls. It may do the next instructions too.
    pub handler: Handler,
    /// How many instructions that does.
    pub handled: u8,
    pub opcode: Opcode,
    pub depth: u8,
    pub a: Slot,
    pub b: Slot,
    pub c: Slot,
    pub length: u32,
    /// How far on, or back, its target is. In bytes, since a jump waits for that sum.
    pub jump: i32,
}

impl Instruction {
    pub const BYTES: i32 = size_of::<Self>() as i32;

    /// Where it jumps to from `pc`.
    pub fn target(&self, pc: Pc) -> Pc {
        Pc(pc.0.wrapping_add_signed(self.jump / Self::BYTES))
    }

    pub fn set_target(&mut self, pc: Pc, target: Pc) {
        self.jump = target.0.wrapping_sub(pc.0) as i32 * Self::BYTES;
    }
}

/// Where a state's code starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub plain: Pc,
    /// The plain code again, if there is no other.
    pub optimised: Pc,
}

/// Where a call site goes on when its callee returns.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Continuation {
    /// By truth.
    pub then: [Pc; 2],
    /// The frames that the site stands for.
    pub depth: u32,
    /// Whether that is in optimised code.
    pub is_optimised: bool,
}

/// The plain code of every state, then the optimised code of every state.
pub struct Bytecode {
    pub code: Code,
    /// By instruction.
    pub origins: Vec<Origin>,
    /// By state.
    pub entries: Vec<Entry>,
    /// By state and block, for optimised code.
    pub optimised_blocks: Vec<Vec<Pc>>,
    /// Where the optimised code of each state that has some starts, in order.
    pub optimised_states: Vec<(Pc, StateId)>,
    /// By call site.
    pub continuations: Vec<Continuation>,
    /// By point, for calls and host calls: the plain instruction.
    pub resumptions: Vec<Pc>,
    /// The states with small numbers, by number.
    pub small_states: Vec<StateId>,
    /// The first values of the slots from `first_constant` on.
    pub constants: Vec<i64>,
    pub first_constant: Slot,
    /// No state pushes more single values than this, so room is checked only at calls.
    pub stack_slack: usize,
}

impl Bytecode {
    /// The instruction for the operation at `position` in a block of optimised code. A call that
    /// ends the block comes after its last operation.
    pub fn optimised_pc(&self, state: StateId, block: BlockId, position: usize) -> Pc {
        let start = self.optimised_blocks[state.index()][block.index()];
        let pc = Pc(start.0 + position as u32);
        // Each has one of its own, except that a `Loop` is an addition and the call after it.
        let is_fused = position > 0 && self.code[pc.index() - 1].opcode == Opcode::Loop;
        Pc(pc.0 - u32::from(is_fused))
    }

    /// The state whose optimised code has `pc`. `None` in plain code.
    pub fn optimised_state_at(&self, pc: Pc) -> Option<StateId> {
        let started = self.optimised_states.partition_point(|&(start, _)| start <= pc);
        self.optimised_states[..started].last().map(|&(_, state)| state)
    }
}
