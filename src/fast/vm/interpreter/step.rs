//! One instruction, as a loop does it and as a handler does it.

use super::context::{Context, Counters};
use super::executor::{Executor, stop};
use super::unchecked::{Cursor, Next, Operands, Semantics};
use crate::fast::vm::instruction::Opcode;
use crate::fast::vm::observer::{NoObserver, Observer};
use crate::fast::vm::stop::VmStop;

/// Does the current instruction, and moves the cursor on.
#[cfg_attr(is_optimised, inline(always))]
pub fn step<O: Observer, const OPCODE: u8>(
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
pub struct Unobserved;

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
