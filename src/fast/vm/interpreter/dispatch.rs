//! From one instruction to the next.
//!
//! Each instruction holds its handler, which ends by calling the next one's. An optimised build
//! makes those calls jumps, one for each handler, which processors predict well. No build is relied
//! on to: a chain of handlers returns to the trampoline after a fixed number of links.

use super::{Cpu, Rest, Step};
use crate::fast::vm::unchecked::Access;
use crate::fast::vm::{NoObserver, Observer, Opcode, Stop};

const LONGEST_CHAIN: u32 = if cfg!(is_optimised) { 1024 } else { 32 };

/// Takes the fuel, the top of the stack and the links left, besides: all fit in registers.
pub type Handler = fn(Access<'_>, &mut Rest<'_>, u64, usize, u32) -> Step;

/// Fills the later places in a handler that does fewer than three instructions.
const NONE: u8 = Opcode::Halt as u8;

/// Does up to three instructions in a row, with no dispatch between them.
fn handler<const FIRST: u8, const SECOND: u8, const THIRD: u8>(
    access: Access<'_>,
    rest: &mut Rest<'_>,
    fuel: u64,
    top: usize,
    links: u32,
) -> Step {
    let mut cpu = Cpu { access, fuel, top, rest, observer: &mut NoObserver };
    let mut step = cpu.execute::<FIRST>();
    if SECOND != NONE && step.is_ok() {
        step = cpu.execute::<SECOND>();
    }
    if THIRD != NONE && step.is_ok() {
        step = cpu.execute::<THIRD>();
    }
    let Cpu { access, fuel, top, rest, .. } = cpu;
    match (step, links.wrapping_sub(1)) {
        (Ok(()), links @ 1..) => (access.instruction().handler)(access, rest, fuel, top, links),
        _ => leave(access, rest, fuel, top, step),
    }
}

#[cold]
#[inline(never)]
fn leave(access: Access<'_>, rest: &mut Rest<'_>, fuel: u64, top: usize, step: Step) -> Step {
    rest.left = (access.pc(&rest.image.bytecode.code), fuel, top);
    step
}

impl<W: Observer> Cpu<'_, '_, '_, W> {
    /// Runs until it must stop, or the chain is as long as it may be.
    #[inline(always)]
    pub fn run(mut self) -> Step {
        if !W::IS_OBSERVING {
            return (self.access.instruction().handler)(
                self.access,
                self.rest,
                self.fuel,
                self.top,
                LONGEST_CHAIN,
            );
        }
        let stop = loop {
            match self.watched_instruction() {
                Ok(()) if self.rest.is_paused => break Stop::Observer,
                Ok(()) => {}
                Err(stop) => break stop,
            }
        };
        leave(self.access, self.rest, self.fuel, self.top, Err(stop))
    }
}

macro_rules! handlers {
    (
        all: [$($any:ident)*]
        first: [$($first:ident)*] second: $seconds:tt second_and_third: $thirds:tt
    ) => {
        pub const OPCODES: &[Opcode] = &[$(Opcode::$any),*];
        const _: () = { $(assert!(OPCODES[Opcode::$any as usize] as u8 == Opcode::$any as u8);)* };

        /// The handler for the first of `opcodes`, and how many of them it does.
        pub fn superinstruction(opcodes: &[Opcode]) -> (Handler, u8) {
            $(handlers!(@after opcodes $first $seconds $thirds);)*
            match opcodes[0] {
                $(Opcode::$any => (handler::<{ Opcode::$any as u8 }, NONE, NONE>, 1),)*
            }
        }

        impl<W: Observer> Cpu<'_, '_, '_, W> {
            /// An observer is a type, which a handler cannot know.
            #[inline(always)]
            fn watched_instruction(&mut self) -> Step {
                match self.access.instruction().opcode {
                    $(Opcode::$any => self.execute::<{ Opcode::$any as u8 }>(),)*
                }
            }
        }
    };
    (@after $opcodes:ident $first:ident [$($second:ident)*] [$($middle:ident + $last:ident)*]) => {
        match $opcodes {
            $([Opcode::$first, Opcode::$middle, Opcode::$last, ..] => {
                return (handler::<{ Opcode::$first as u8 }, { Opcode::$middle as u8 }, { Opcode::$last as u8 }>, 3);
            })*
            $([Opcode::$first, Opcode::$second, ..] => {
                return (handler::<{ Opcode::$first as u8 }, { Opcode::$second as u8 }, NONE>, 2);
            })*
            _ => {}
        }
    };
}

// Every `first` with every `second`, and with every `second_and_third`, is a superinstruction.
handlers! {
    all: [
        Move Not Complement Negate Popcount Ctz Clz Mul Div Rem Add Sub Shl Shr Ushr Lt Le Eq Ne And Xor Or
        DivPower RemPower Check Load Store Save Restore SaveCells RestoreCells Host
        Jump JumpLt JumpLe JumpEq JumpNe JumpAnyBit JumpNoBit
        Call Tail CallComputed TailComputed Return Enter Force Loop Halt
    ]
    first: [Move Mul DivPower Add Sub Shl Shr Ushr And Xor Or Check Load Store Save Restore Enter]
    second: [
        Move Mul Add Sub Shl Shr Ushr And Xor Or Load Store Save Restore Enter
        Jump JumpLt JumpLe JumpEq JumpNe JumpAnyBit JumpNoBit Call Return Loop
    ]
    second_and_third: [
        Enter + JumpLt  Enter + JumpLe  Enter + JumpNe
        Load + JumpLt  Load + JumpLe  Load + JumpEq  Load + JumpNe
        Add + Load  Add + Store  Load + Add  Mul + Add  Add + Add
        Add + Loop  Store + Loop  Move + Call  Add + Return
    ]
}
