//! Getting from one instruction to the next.
//!
//! An unobserved run goes from handler to handler. Where a common pair or triple of opcodes starts,
//! the handler is a *superinstruction*, which does them all with no dispatch between them. The
//! later ones keep their own handlers, so a jump may land on any of them.
//!
//! A handler cannot know the type of an observer, so an observed run is a loop around a `match`.
//! Nor does WebAssembly use handlers: `arms.rs` has its loop.

use super::arms::{choose_arm, run_arms};
use super::opcodes::{match_opcode, with_all_opcodes};
use super::step::{Unobserved, step};
use super::unchecked::{Handler, Interpreter, LONGEST_SUPERINSTRUCTION, NO_OPCODE};
use crate::fast::vm::instruction::Opcode;
use crate::fast::vm::observer::Observer;
use crate::fast::vm::stop::VmStop;

/// Whether an unobserved run goes from handler to handler.
const USES_HANDLERS: bool = !cfg!(target_family = "wasm");

/// Runs instructions until one stops.
#[inline(always)]
pub fn run<O: Observer>(interpreter: &mut Interpreter, observer: &mut O) -> VmStop {
    if !O::IS_OBSERVING {
        return if USES_HANDLERS { interpreter.run_handlers() } else { run_arms(interpreter) };
    }
    let Interpreter { cursor, counters, context } = interpreter;
    loop {
        let result = with_all_opcodes!(match_opcode!(
            cursor.opcode(),
            OPCODE => step::<O, OPCODE>(cursor, counters, context, observer)
        ));
        if let Err(stop) = result {
            return stop;
        }
    }
}

/// The handler that does as many of `opcodes` as any does.
pub fn choose_handler(opcodes: [Opcode; LONGEST_SUPERINSTRUCTION]) -> Handler {
    let [first, second, third] = opcodes;
    if !USES_HANDLERS {
        return single(first).with_arm(choose_arm(&opcodes));
    }
    // Each of these starts a superinstruction with each of the pairs and single opcodes below.
    let superinstruction = match_opcode!(
        [Move Mul DivPower Add Sub Shl Shr Ushr And Xor Or Check Load Store Save Restore Enter]
        first,
        FIRST => triple::<FIRST>(second, third).or_else(|| pair::<FIRST>(second)),
        _ => None
    );
    superinstruction.unwrap_or_else(|| single(first))
}

fn single(opcode: Opcode) -> Handler {
    with_all_opcodes!(match_opcode!(
        opcode,
        OPCODE => Handler::new::<Unobserved, OPCODE, NO_OPCODE, NO_OPCODE>()
    ))
}

fn pair<const FIRST: u8>(second: Opcode) -> Option<Handler> {
    match_opcode!(
        [
            Move Mul Add Sub Shl Shr Ushr And Xor Or Load Store Save Restore Enter
            Jump JumpLt JumpLe JumpEq JumpNe JumpAnyBit JumpNoBit Call Return Loop
        ]
        second,
        SECOND => Some(Handler::new::<Unobserved, FIRST, SECOND, NO_OPCODE>()),
        _ => None
    )
}

fn triple<const FIRST: u8>(second: Opcode, third: Opcode) -> Option<Handler> {
    macro_rules! followed_by {
        ($($second:ident $third:ident,)*) => {
            match (second, third) {
                $((Opcode::$second, Opcode::$third) => Some(Handler::new::<
                    Unobserved,
                    FIRST,
                    { Opcode::$second as u8 },
                    { Opcode::$third as u8 },
                >()),)*
                _ => None,
            }
        };
    }
    followed_by! {
        Enter JumpLt, Enter JumpLe, Enter JumpNe,
        Load JumpLt, Load JumpLe, Load JumpEq, Load JumpNe,
        Add Load, Add Store, Load Add, Mul Add, Add Add,
        Add Loop, Store Loop, Move Call, Add Return,
    }
}
