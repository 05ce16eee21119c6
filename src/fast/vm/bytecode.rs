//! The plain code of a program as instructions, which grows by a state at a time.

use std::sync::Arc;

use super::encode::{Constants, PlainTables, encode_plain};
use super::instruction::{Continuation, Pc};
use super::interpreter::LinkedCode;
use crate::fast::flow::{Flow, Origin, Slot, StateId};

/// Optimised code may have this many more temporaries than any plain graph. The slots are laid out
/// before any of it is made, and inlining adds at most 800 operations to a state.
const INLINED_TEMPORARIES: u32 = 2048;

/// The plain code of some of a program's states, and the tables that running it needs.
#[derive(Clone)]
pub struct Bytecode {
    /// The code of the states in the order that they came, then a `Halt`.
    pub code: LinkedCode,
    /// For each instruction, the point that it stands for.
    pub origins: Vec<Origin>,
    /// For each state, where its code starts. A state that has no code yet has `START`.
    pub entries: Vec<Pc>,
    /// For each call site, where a return goes.
    pub continuations: Arc<Vec<Continuation>>,
    /// For each point that is a call or a host call, its instruction.
    pub resumptions: Vec<Pc>,
    /// The constants that the code uses. Their slots follow the last temporary that any code may
    /// have.
    pub constants: Constants,
    /// The most temporaries that any of these states has.
    pub temporaries: u32,
    /// The most words that a state can push between two calls, not counting `SaveCells`.
    pub stack_reserve: usize,
    missing_states: usize,
}

impl Bytecode {
    /// Where every run begins.
    pub const START: Pc = Pc(0);

    /// Only the code that makes the first call.
    pub fn new(flow: &Flow) -> Self {
        let temporaries = flow.extremes.temporaries + INLINED_TEMPORARIES;
        let mut bytecode = Self {
            code: LinkedCode::default(),
            origins: Vec::new(),
            entries: vec![Self::START; flow.states.len()],
            continuations: Arc::default(),
            resumptions: Vec::new(),
            constants: Constants::new(Slot::temporary(flow.layout, temporaries)),
            temporaries: 0,
            stack_reserve: 0,
            missing_states: flow.states.len(),
        };
        bytecode.add(flow, &[StateId::START]);
        bytecode
    }

    pub fn has(&self, state: StateId) -> bool {
        state == StateId::START || self.entries[state.index()] != Self::START
    }

    /// Whether it has every state.
    pub fn is_complete(&self) -> bool {
        self.missing_states == 0
    }

    /// The states of `flow` that it lacks, in order.
    pub fn missing(&self, flow: &Flow) -> Vec<StateId> {
        flow.state_ids().filter(|&state| !self.has(state)).collect()
    }

    /// Appends the code of `states`, which must be missing.
    pub fn add(&mut self, flow: &Flow, states: &[StateId]) {
        let start = Pc(self.origins.len() as u32);
        let tables = PlainTables {
            constants: &mut self.constants,
            continuations: Arc::make_mut(&mut self.continuations),
            resumptions: &mut self.resumptions,
            entries: &mut self.entries,
        };
        let encoded = encode_plain(flow, states, start, tables);
        assert!(encoded.temporaries <= flow.extremes.temporaries, "the estimate is too low");

        self.code.append(encoded.assembled.code);
        self.origins.extend(encoded.assembled.origins);
        self.temporaries = self.temporaries.max(encoded.temporaries);
        self.stack_reserve = self.stack_reserve.max(encoded.stack_reserve);
        self.missing_states -= states.len();
    }
}
