//! Getting from one instruction to the next.
//!
//! An unobserved run goes from handler to handler. Where a common pair or triple of opcodes starts,
//! the handler is a *superinstruction*, which does them all with no dispatch between them. The
//! later ones keep their own handlers, so a jump may land on any of them.
//!
//! A handler cannot know the type of an observer, so an observed run is a loop around a `match`.
//! In WebAssembly every run is, because a call there costs far more than a `match` and does not
//! become a jump.

use super::context::{Context, Counters};
use super::executor::{Executor, stop};
use super::opcodes::{match_opcode, with_all_opcodes};
use super::unchecked::{
    Cursor, Handler, Interpreter, LONGEST_SUPERINSTRUCTION, NO_OPCODE, Next, Operands, Semantics,
};
use crate::fast::vm::instruction::Opcode;
use crate::fast::vm::observer::{NoObserver, Observer};
use crate::fast::vm::stop::VmStop;

/// Whether an unobserved run goes from handler to handler.
const USES_HANDLERS: bool = !cfg!(target_family = "wasm");

/// Runs instructions until one stops.
#[inline(always)]
pub fn run<O: Observer>(interpreter: &mut Interpreter, observer: &mut O) -> VmStop {
    if USES_HANDLERS && !O::IS_OBSERVING {
        return interpreter.run_handlers();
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

/// Does one instruction for the loop.
#[cfg_attr(is_optimised, inline(always))]
fn step<O: Observer, const OPCODE: u8>(
    cursor: &mut Cursor,
    counters: &mut Counters,
    context: &mut Context,
    observer: &mut O,
) -> Result<(), VmStop> {
    let mut is_paused = false;
    cursor.step::<OPCODE>(
        #[inline(always)]
        |operands| {
            let is_paused = &mut is_paused;
            Executor { operands, counters, context, observer, is_paused }.execute::<OPCODE>()
        },
    )?;
    if !O::IS_OBSERVING {
        return Unobserved::after::<OPCODE>(context);
    }
    if is_paused { Err(VmStop::Observer) } else { Ok(()) }
}

/// The meaning of instructions in an unobserved run.
struct Unobserved;

impl Semantics for Unobserved {
    #[inline(always)]
    fn execute<const OPCODE: u8>(
        operands: Operands,
        counters: &mut Counters,
        context: &mut Context,
    ) -> Result<Next, VmStop> {
        let observer = &mut NoObserver;
        Executor { operands, counters, context, observer, is_paused: &mut false }
            .execute::<OPCODE>()
    }

    #[inline(always)]
    fn after<const OPCODE: u8>(context: &Context) -> Result<(), VmStop> {
        let calls_or_returns = matches!(
            const { super::opcodes::numbered(OPCODE) },
            Opcode::Call
                | Opcode::Tail
                | Opcode::CallComputed
                | Opcode::TailComputed
                | Opcode::Return
        );
        match context.next_stop {
            Some(reason) if calls_or_returns => stop(reason),
            _ => Ok(()),
        }
    }
}

/// The handler that does as many of `opcodes` as any does.
pub fn choose_handler(opcodes: [Opcode; LONGEST_SUPERINSTRUCTION]) -> Handler {
    let [first, second, third] = opcodes;
    if !USES_HANDLERS {
        return single(first);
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
