//! Decides when a state gets its code, so that a run pays only for the code that it uses.
//!
//! A state gets its plain code at its first call. It is then *cold*: a call of it runs that code,
//! and is counted. Optimising a state costs about as much as interpreting it a few hundred times, so
//! after that many calls it is *warm*, and the machine optimises it. A round of a loop is a call, so
//! a loop that runs for long changes to optimised code on its way.
//!
//! The first state to be optimised costs far more, since the plan of what to inline needs the plain
//! code of all the others. So no state is warm until the run has made as many calls as the program
//! has nodes.
//!
//! An outer loop may have few rounds, and still gain from having its inner loops inlined. So once a
//! run is long enough to afford it, two calls make a state warm. The interpreter asks only when a
//! count is due or is a power of two, so a state with more calls than that waits for the next one.
//!
//! The change is made just after a call, at the first instruction of the callee. No temporary holds
//! a value there and no header is missing, so only the program counter has to move.

use std::sync::Arc;

use super::core::{Core, load_constants};
use super::instruction::Pc;
use super::pages::OutOfMemory;
use crate::fast::flow::StateId;

/// The calls that make a state warm, unless a machine is told otherwise.
pub const WARM_CALLS: u16 = 256;
/// A run is long once it has made this many calls.
const LONG_RUN: u64 = 100_000;
/// The calls that make a state warm in a long run.
const WARM_CALLS_IN_LONG_RUN: u16 = 2;

impl Core {
    /// Moves to the code that the cold state which has just been called has earned by now. The
    /// machine has made `all_calls` calls.
    pub(super) fn warm_up(&mut self, all_calls: u64) -> Result<(), OutOfMemory> {
        let state = self.cold_callee;
        if !self.plain.has(state) {
            self.add_plain_code(&[state]);
            self.pc = self.plain.entries[state.index()];
            self.make_room_for_plain_code()?;
        }

        let calls = self.entries[state.index()].calls;
        let is_warm =
            calls >= self.warm_calls || (all_calls >= LONG_RUN && calls >= WARM_CALLS_IN_LONG_RUN);
        if !is_warm {
            return Ok(());
        }
        if self.is_too_soon_to_optimise(all_calls) {
            // The interpreter stops at every call of a state that is due, so the count is set back.
            self.entries[state.index()].calls = WARM_CALLS / 2;
            return Ok(());
        }
        self.complete_plain_code()?;
        if let Some(start) = self.add_optimised_code(state) {
            self.pc = start;
        }
        let entry = &mut self.entries[state.index()];
        entry.start = self.pc;
        entry.is_cold = false;
        Ok(())
    }

    /// A machine that has been told to make states warm sooner than usual does not wait.
    fn is_too_soon_to_optimise(&self, all_calls: u64) -> bool {
        self.warm_calls >= WARM_CALLS && all_calls < self.image.kernel.tree.size() as u64
    }

    /// Gives the machine the optimised code of `state`, and returns its start. If there is no room
    /// for it, the state keeps to its plain code, which gives the same results.
    fn add_optimised_code(&mut self, state: StateId) -> Option<Pc> {
        let optimised = Arc::make_mut(&mut self.optimised);
        let encoded = optimised.encode(&self.image, &self.plain, state)?;

        load_constants(&mut self.slots, &optimised.constants).ok()?;
        // A tail call does not look for room, so any frame on the stack could enter this code.
        self.stack.make_room(encoded.stack_reserve).ok()?;
        Some(optimised.link(state, encoded))
    }
}
