//! What instructions work on, besides the slots.

use crate::fast::flow::{Flow, StateId};
use crate::fast::vm::instruction::{Continuation, Entry, Pc};
use crate::fast::vm::stop::VmStop;
use crate::host::{Host, Interruption, Runtime};

/// The two numbers that change most often. They go from handler to handler in registers.
#[derive(Clone, Copy)]
pub struct Counters {
    /// How many more calls may be made.
    pub fuel: u64,
    /// The index of the first free word of the stack.
    pub stack_top: usize,
}

/// Everything that stays in memory while the interpreter runs. It is borrowed from a `Core` and
/// from its code, which describe the fields of the same names.
pub struct Context<'a> {
    pub flow: &'a Flow,
    /// For each state, where its plain code starts.
    pub plain_entries: &'a [Pc],
    pub entries: &'a mut [Entry],
    pub warm_calls: u16,
    /// The last cold state that was called.
    pub cold_callee: &'a mut StateId,
    pub continuations: &'a [Continuation],
    pub small_states: &'a [StateId],

    /// All the words of the stack, free or not.
    pub stack: &'a mut [i64],
    /// A call needs the top of the stack to be below this, so that the reserve is free.
    pub stack_limit: usize,
    /// How many more frames can be pushed without passing `greatest_depth`.
    pub depth_budget: u64,
    pub greatest_depth: u64,
    pub last_general_call: &'a mut Option<Pc>,

    pub host: &'a mut dyn Host,
    pub runtime: &'a mut Runtime,
    pub interruption: &'a mut Option<Interruption>,

    /// Why an unobserved run is to stop once a call or a return is done, if it is.
    pub next_stop: Option<VmStop>,
}
