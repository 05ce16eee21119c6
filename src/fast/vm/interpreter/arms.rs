//! The loop of an unobserved run in WebAssembly.
//!
//! A call there checks a table, a signature and the stack, so a loop around a `match` is quicker than
//! a chain of handlers. Each round still takes three jumps, so here too common pairs and triples of
//! opcodes are done at once. They are far fewer than the handlers' superinstructions, because all of
//! them are in one function, which the browser must compile in little time.
//!
//! Each instruction holds the number of the *arm* that does it, with as many of the next as any does.
//! A wrong number would be a panic and no more, since a cursor checks each opcode that it steps over.

use super::context::{Context, Counters};
use super::opcodes::with_all_opcodes;
use super::step::step;
use super::unchecked::{Cursor, Interpreter};
use crate::fast::vm::instruction::Opcode;
use crate::fast::vm::observer::NoObserver;
use crate::fast::vm::stop::VmStop;

/// Defines an arm for each opcode, and one for each listed sequence.
macro_rules! define_arms {
    ([$($opcode:ident)*] $($sequence:tt)*) => {
        define_arms!(arms: $([$opcode])* $($sequence)*);
    };
    (arms: $([$($opcode:ident)+])*) => {
        /// The opcodes that each arm does.
        const ARMS: &[&[Opcode]] = &[$(&[$(Opcode::$opcode),+]),*];

        /// Does the current instruction's arm. The compiler makes one table of jumps of these tests.
        #[inline(always)]
        fn run_arm(
            cursor: &mut Cursor,
            counters: &mut Counters,
            context: &mut Context,
        ) -> Result<(), VmStop> {
            let arm = cursor.instruction().arm;
            $(if arm == const { choose_arm(&[$(Opcode::$opcode),+]) } {
                $(step::<_, { Opcode::$opcode as u8 }>(cursor, counters, context, &mut NoObserver)?;)+
                return Ok(());
            })*
            unreachable!("there is no such arm")
        }
    };
}

// Only the last opcode of a sequence may jump.
with_all_opcodes!(define_arms!(
    [Move Move] [Move Enter] [Move Call] [Move Return] [Move Jump] [Move JumpEq] [Move JumpNe]
    [Move Move Call] [Move Move Enter]
    [Add Add] [Add Check] [Add Load] [Add Store] [Add Save] [Add Enter] [Add Loop] [Add Return]
    [Add Jump] [Add JumpLt] [Add JumpNe] [Add Rem]
    [Add Load Add] [Add Load JumpEq] [Add Load JumpNe] [Add Enter JumpNe]
    [Sub Load] [Sub JumpLe] [Sub Enter Load]
    [Mul Add] [Mul Rem] [Mul Add Load] [Mul Add Loop] [Check Mul]
    [And And] [And Or] [And Load] [Or Xor] [Xor And] [Xor Or] [Xor Xor] [Xor Store]
    [Shl Or] [Shl Xor] [Ushr And] [Ushr Or] [Ushr Xor] [RemPower JumpNe] [RemPower JumpEq]
    [Load Add] [Load Load] [Load Store] [Load JumpLt] [Load JumpLe] [Load JumpEq] [Load JumpNe]
    [Store Add] [Store Store] [Store Loop] [Store Return]
    [Enter Load] [Enter JumpLt] [Enter JumpLe] [Enter JumpNe]
    [Save Save] [Save Sub] [Save Load] [Save Host]
    [Restore Restore] [Restore Sub] [Restore Loop] [Restore Add Return]
));

const _: () = assert!(ARMS.len() <= 1 << u8::BITS);

/// Runs instructions until one stops.
#[inline(always)]
pub fn run_arms(Interpreter { cursor, counters, context }: &mut Interpreter) -> VmStop {
    loop {
        if let Err(stop) = run_arm(cursor, counters, context) {
            return stop;
        }
    }
}

/// The number of the longest arm that `opcodes` start with.
pub const fn choose_arm(opcodes: &[Opcode]) -> u8 {
    let mut chosen = opcodes[0] as usize;
    let mut arm = 0;
    while arm < ARMS.len() {
        if ARMS[arm].len() > ARMS[chosen].len() && starts_with(opcodes, ARMS[arm]) {
            chosen = arm;
        }
        arm += 1;
    }
    chosen as u8
}

/// The method of slices cannot be used in a constant.
const fn starts_with(opcodes: &[Opcode], start: &[Opcode]) -> bool {
    match (opcodes, start) {
        (_, []) => true,
        ([one, opcodes @ ..], [other, start @ ..]) => {
            *one as u8 == *other as u8 && starts_with(opcodes, start)
        }
        ([], _) => false,
    }
}
