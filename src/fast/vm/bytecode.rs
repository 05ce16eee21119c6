//! A program's plain code as instructions, with the tables that go with them.

use std::sync::Arc;

use super::instruction::{Continuation, Pc};
use super::interpreter::LinkedCode;
use crate::fast::flow::{Origin, Slot, StateId};

/// The plain code of a program, and the tables that running it needs.
pub struct Bytecode {
    /// The plain code of every state, then a `Halt`.
    pub code: LinkedCode,
    /// For each instruction, the point that it stands for.
    pub origins: Vec<Origin>,
    /// For each state, where its code starts.
    pub entries: Vec<Pc>,
    /// For each call site, where a return goes. Machines share it until they have optimised code.
    pub continuations: Arc<Vec<Continuation>>,
    /// For each point that is a call or a host call, its instruction.
    pub resumptions: Vec<Pc>,
    /// For each small number, the state that a computed call of it runs.
    pub small_states: Vec<StateId>,
    /// The values of the slots from `first_constant` on.
    pub constants: Vec<i64>,
    /// The slot after the last temporary. Optimised code uses more of those than plain code does.
    pub first_constant: Slot,
    /// The most words that a state can push between two calls, not counting `SaveCells`.
    pub stack_reserve: usize,
}
