//! The state of one machine: everything but its host and its native code.

use std::sync::Arc;

use super::bytecode::Bytecode;
use super::encode::Constants;
use super::image::Image;
use super::instruction::{Entry, Instruction, Pc};
use super::optimised_code::OptimisedCode;
use super::pages::{self, OutOfMemory};
use super::stack::Stack;
use crate::fast::flow::{Origin, Slot, StateId};
use crate::host::{Interruption, Runtime};
use crate::kernel::Outcome;

/// A machine without its host. Between runs it is in plain code, and no header is missing from the
/// top of its stack.
pub struct Core {
    /// The program.
    pub image: Arc<Image>,
    /// The plain code that the run has needed. A clone shares it until either adds to it.
    pub plain: Arc<Bytecode>,
    /// The optimised code of the states that are warm. A clone shares it until either adds to it.
    pub optimised: Arc<OptimisedCode>,
    /// For each state, where an unobserved call of it goes.
    pub entries: Box<[Entry]>,
    /// A state that has been called this often is warm.
    pub warm_calls: u16,
    /// The state that the last call entered, when an engine stops with `VmStop::ColdCall`.
    pub cold_callee: StateId,
    /// No other core has the same one, not even a clone. Native code knows its core by it.
    #[cfg(feature = "jit")]
    pub identity: Arc<()>,
    /// The MASS, then the interpreter's registers with the temporaries, then the constants.
    pub slots: Vec<i64>,
    /// The call stack.
    pub stack: Stack,
    /// What host calls keep from one to the next.
    pub runtime: Runtime,
    /// The instruction to do next.
    pub pc: Pc,
    /// The fuel that is left for the current run.
    pub fuel: u64,
    /// The fuel that earlier runs used.
    pub calls: u64,
    /// A call that would make the stack deeper than this is a fault.
    pub max_depth: u64,
    /// The last call that entered the general copy. It is blamed if its state does not exist.
    pub last_general_call: Option<Pc>,
    /// How many cells the current `RestoreCells` has restored. An observer can pause after each.
    pub cells_restored: u32,
    /// Why a host call yielded no value. An engine sets this when it stops with `VmStop::Host`.
    pub interruption: Option<Interruption>,
    /// This is set while an engine runs. If a panic in the host leaves it set, the engine has not
    /// written back its registers, and the machine never runs again.
    pub is_poisoned: bool,
    /// The outcome that ended the program, which every later run gives again.
    pub ending: Option<Outcome>,
}

impl Core {
    /// A machine that is about to make the program's first call, and has the `plain` code so far.
    pub fn new(
        image: Arc<Image>,
        plain: Arc<Bytecode>,
        runtime: Runtime,
        max_depth: u64,
    ) -> Result<Self, OutOfMemory> {
        let mut slots = pages::zeroed(plain.code.slot_count())?;
        slots[plain.constants.first.0 as usize..].copy_from_slice(&plain.constants.values);
        for data in &image.kernel.data {
            let values = &data.first_values;
            slots[data.address.index()..][..values.len()].copy_from_slice(values);
        }

        let mut stack = Stack::default();
        stack.make_room(plain.stack_reserve)?;
        let cold_entry = |&start: &Pc| Entry { start, calls: 0, is_cold: true };
        Ok(Self {
            optimised: Arc::new(OptimisedCode::new(&plain)),
            entries: plain.entries.iter().map(cold_entry).collect(),
            warm_calls: u16::MAX,
            cold_callee: StateId::START,
            #[cfg(feature = "jit")]
            identity: Arc::default(),
            image,
            plain,
            slots,
            stack,
            runtime,
            pc: Bytecode::START,
            fuel: 0,
            calls: 0,
            max_depth,
            last_general_call: None,
            cells_restored: 0,
            interruption: None,
            is_poisoned: false,
            ending: None,
        })
    }

    /// Copies the machine. The parts of the MASS that hold only zeros take no memory in the copy.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let slots = pages::sparse_copy(&self.slots)?;
        Ok(Self {
            image: self.image.clone(),
            plain: self.plain.clone(),
            optimised: self.optimised.clone(),
            entries: self.entries.clone(),
            #[cfg(feature = "jit")]
            identity: Arc::default(),
            slots,
            stack: self.stack.try_clone(self.optimised.stack_reserve)?,
            runtime: self.runtime.clone(),
            interruption: self.interruption.clone(),
            ending: self.ending.clone(),
            ..*self
        })
    }

    /// Adds the plain code of every state that has none yet. Optimised code and observed runs
    /// cannot stop to ask for it.
    pub fn complete_plain_code(&mut self) -> Result<(), OutOfMemory> {
        if !self.plain.is_complete() {
            self.add_plain_code(&self.plain.missing(&self.image.flow));
        }
        self.make_room_for_plain_code()
    }

    /// Adds the plain code of `states`. It may not run until there is room for it.
    pub(super) fn add_plain_code(&mut self, states: &[StateId]) {
        // There is no optimised code yet, since the plain code is completed before any is made.
        // Dropping its empty tables lets the plain ones grow in place.
        self.optimised = Arc::default();
        let plain = Arc::make_mut(&mut self.plain);
        plain.add(&self.image.flow, states);
        self.optimised = Arc::new(OptimisedCode::new(plain));
        for state in states {
            self.entries[state.index()].start = plain.entries[state.index()];
        }
    }

    /// Gives the plain code the slots for its constants, and its reserve on the stack.
    pub(super) fn make_room_for_plain_code(&mut self) -> Result<(), OutOfMemory> {
        load_constants(&mut self.slots, &self.plain.constants)?;
        self.stack.make_room(self.plain.stack_reserve)
    }

    /// Whether nothing of the program has run yet.
    pub fn has_not_begun(&self) -> bool {
        self.pc == Bytecode::START && self.calls == 0 && self.ending.is_none() && !self.is_poisoned
    }

    /// The instruction to do next.
    pub fn instruction(&self) -> Instruction {
        self.optimised.instruction(&self.plain, self.pc)
    }

    /// Where in the program the instruction to do next is.
    pub fn origin(&self) -> Origin {
        self.optimised.origin(&self.plain, self.pc)
    }

    /// The value in `slot`.
    pub fn slot(&self, slot: Slot) -> i64 {
        self.slots[slot.0 as usize]
    }

    /// The slot that holds `a` while the general copy runs.
    pub(super) fn state_register(&self) -> Slot {
        Slot::running_state(self.image.flow.layout)
    }
}

/// Adds to `slots` those of `constants` that it does not have yet.
pub(super) fn load_constants(
    slots: &mut Vec<i64>,
    constants: &Constants,
) -> Result<(), OutOfMemory> {
    let loaded = slots.len() - constants.first.0 as usize;
    match constants.values.get(loaded..) {
        None | Some([]) => Ok(()),
        Some(new) => pages::extend(slots, new),
    }
}
