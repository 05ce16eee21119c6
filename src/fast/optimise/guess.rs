//! Guesses the callees of computed calls, so that they can be inlined.
//!
//! A call such as `f(actions[i])` most likely enters one of the states that `actions` starts with.
//! The program may have changed the array, so the inliner tests each guess, and keeps the computed
//! call for when all are wrong:
//!
//! ```text
//! cell actions[] = [2, 3];
//!
//! before                         after
//!
//! callee = actions[i]            callee = actions[i]
//! call callee                    if callee == 2: enter, and the code of state 2
//!                                else if callee == 3: enter, and the code of state 3
//!                                else: call callee
//! ```

use rustc_hash::FxHashMap;

use crate::fast::flow::{Block, Callee, Flow, Op, Slot, StateId, Terminator, Value};
use crate::kernel::{Data, StateNumber};

/// With more states than this in an array, the tests would cost more than the computed call does.
const MAX_GUESSES: usize = 8;

/// The states in the first values of each array that has a few.
pub struct Guesses {
    /// The key is the array's cells.
    by_array: FxHashMap<(Slot, u32), Vec<StateId>>,
}

impl Guesses {
    /// Looks at the arrays in `data` that `flow` calls through.
    pub fn new(flow: &Flow, data: &[Data]) -> Self {
        let blocks = flow.plain_graphs().flat_map(|graph| &graph.blocks);
        let mut by_array: FxHashMap<_, _> =
            blocks.filter_map(array_of_callee).map(|array| (array, Vec::new())).collect();
        for array in data {
            if let Some(length) = array.length
                && let Some(states) = by_array.get_mut(&(Slot(array.address.0), length))
            {
                *states = few_states_among(&array.first_values, flow);
            }
        }
        Self { by_array }
    }

    /// The likely callees of the computed call that ends `block`, which is plain code.
    pub fn at_end_of(&self, block: &Block) -> &[StateId] {
        array_of_callee(block).map_or(&[], |array| &self.by_array[&array])
    }
}

/// The first cell and the length of the array from which `block` loads the callee of its last call.
fn array_of_callee(block: &Block) -> Option<(Slot, u32)> {
    let (Terminator::Call { callee: Callee::Computed, .. }
    | Terminator::Tail { callee: Callee::Computed, .. }) = block.terminator
    else {
        return None;
    };
    // Lowering moves the number to its register last of all.
    match *block.ops.last_chunk()? {
        [(Op::Load { to, from: element }, _), (Op::Move { from, .. }, _)]
            if from == Value::Slot(to) =>
        {
            Some((Slot(element.base), element.length))
        }
        _ => None,
    }
}

/// The different states that `numbers` name, or none if they are too many.
fn few_states_among(numbers: &[i64], flow: &Flow) -> Vec<StateId> {
    let mut states = Vec::new();
    for &state in numbers.iter().filter_map(|&number| flow.by_number.get(&StateNumber(number))) {
        if !states.contains(&state) {
            states.push(state);
        }
        if states.len() > MAX_GUESSES {
            return Vec::new();
        }
    }
    states
}
