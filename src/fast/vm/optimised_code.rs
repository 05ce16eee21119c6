//! The optimised bytecode of one machine, which grows by a state at a time.
//!
//! The machines of a program share its optimised graphs, but each encodes those that it needs into
//! code of its own, as a process links a shared library. So a call can be pointed straight at its
//! callee when that arrives, with no lock, and how a machine runs never depends on another.
//!
//! ```text
//!          0                       start
//! pc       | plain code (complete) | state 7 | state 3 | …       in the order that they came
//! slots    | MASS | registers | constants of plain code | constants of optimised code …
//! ```

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bytecode::Bytecode;
use super::encode::{Constants, Fixup, OptimisedState, encode_optimised};
use super::image::Image;
use super::instruction::{Continuation, Instruction, Pc};
use super::interpreter::LinkedCode;
#[cfg(feature = "jit")]
use super::optimised_map::OptimisedMap;
use crate::fast::flow::{Origin, Slot, StateId};
use crate::fast::optimise::is_loop;

/// The most instructions of optimised code that a machine may have, which bounds the memory that
/// optimising takes. The states that do not fit run their plain code.
const MAX_INSTRUCTIONS: usize = 500_000;
/// The last of those are kept for loops, which gain the most.
const KEPT_FOR_LOOPS: usize = 100_000;

/// The optimised code of some of a program's states, and the tables that running it needs.
#[derive(Clone, Default)]
pub struct OptimisedCode {
    /// Its first instruction has the `Pc` after the last of plain code.
    pub code: LinkedCode,
    /// For each call site of plain code and of this code, where a return goes.
    pub continuations: Arc<Vec<Continuation>>,
    /// These follow the constants of plain code.
    pub constants: Constants,
    /// The most words that a state, plain or optimised, can push between two calls, not counting
    /// `SaveCells`. A call checks that so many are free, so no other push needs to make room.
    pub stack_reserve: usize,
    /// The `Pc` of the first instruction.
    pub start: Pc,
    /// For each instruction, the point of plain code that it stands for.
    origins: Vec<Origin>,
    /// Where the code of each state is.
    extents: FxHashMap<StateId, Range<Pc>>,
    /// The calls whose callees are not here yet.
    waiting_calls: FxHashMap<StateId, Vec<Pc>>,
    /// The states, in the order of their code.
    #[cfg(feature = "jit")]
    maps: Vec<(StateId, OptimisedMap)>,
}

impl OptimisedCode {
    /// Code for no state, to follow `plain`. That must be complete before anything is added here.
    pub fn new(plain: &Bytecode) -> Self {
        Self {
            code: LinkedCode::default(),
            continuations: plain.continuations.clone(),
            constants: Constants::new(Slot(plain.code.slot_count() as u32)),
            stack_reserve: plain.stack_reserve,
            start: Pc(plain.code.len() as u32),
            origins: Vec::new(),
            extents: FxHashMap::default(),
            waiting_calls: FxHashMap::default(),
            #[cfg(feature = "jit")]
            maps: Vec::new(),
        }
    }

    /// Code for every state that fits, in order. The start has none, since it runs only once.
    pub fn of_all_states(image: &Image, plain: &Bytecode) -> Self {
        let mut code = Self::new(plain);
        for state in image.flow.state_ids().filter(|&state| state != StateId::START) {
            if let Some(encoded) = code.encode(image, plain, state) {
                code.link(state, encoded);
            }
        }
        code
    }

    /// Optimises `state` and encodes it, if there is room for it. Its constants are added at once.
    /// The result must be the next to be linked, or else be dropped.
    pub fn encode(
        &mut self,
        image: &Image,
        plain: &Bytecode,
        state: StateId,
    ) -> Option<OptimisedState> {
        let flow = &image.flow;
        let kept = if is_loop(flow, state) { 0 } else { KEPT_FOR_LOOPS };
        if self.origins.len() + flow.plain(state).size() + kept > MAX_INSTRUCTIONS {
            return None;
        }
        let graph = image.optimised_graph(state);
        if Slot::temporary(flow.layout, graph.temporaries) > plain.constants.first {
            return None;
        }
        let start = self.end();
        let continuations = Arc::make_mut(&mut self.continuations);
        Some(encode_optimised(flow, graph, start, &mut self.constants, continuations))
    }

    /// Adds the code of `state`, connects the calls from it and to it, and returns its start.
    pub fn link(&mut self, state: StateId, encoded: OptimisedState) -> Pc {
        let start = self.end();
        self.code.append(encoded.assembled.code);
        self.origins.extend(encoded.assembled.origins);
        self.extents.insert(state, start..self.end());
        self.stack_reserve = self.stack_reserve.max(encoded.stack_reserve);
        #[cfg(feature = "jit")]
        self.maps.push((state, encoded.map));

        for Fixup { at, target } in encoded.calls {
            match self.extent(target) {
                Some(callee) => self.connect(at, callee.start),
                None => self.waiting_calls.entry(target).or_default().push(at),
            }
        }
        for call in self.waiting_calls.remove(&state).unwrap_or_default() {
            self.connect(call, start);
        }
        start
    }

    /// Where the code of `state` is, if it is here.
    pub fn extent(&self, state: StateId) -> Option<Range<Pc>> {
        self.extents.get(&state).cloned()
    }

    /// The instruction at `pc`, which may be in the `plain` code before this.
    pub fn instruction(&self, plain: &Bytecode, pc: Pc) -> Instruction {
        if pc < self.start { plain.code[pc] } else { self.code[self.relative(pc)] }
    }

    /// Where the instruction at `pc` comes from. It may be in the `plain` code before this.
    pub fn origin(&self, plain: &Bytecode, pc: Pc) -> Origin {
        if pc < self.start {
            plain.origins[pc.index()]
        } else {
            self.origins[self.relative(pc).index()]
        }
    }

    /// The `Pc` after the last instruction.
    pub fn end(&self) -> Pc {
        Pc(self.start.0 + self.origins.len() as u32)
    }

    fn connect(&mut self, call: Pc, callee: Pc) {
        self.code.set_target(self.relative(call), self.relative(callee));
    }

    /// The position of `pc` in `self.code`.
    fn relative(&self, pc: Pc) -> Pc {
        Pc(pc.0 - self.start.0)
    }
}

#[cfg(feature = "jit")]
impl OptimisedCode {
    /// The state whose code contains `pc`, or `None` if `pc` is in plain code.
    pub fn state_at(&self, pc: Pc) -> Option<StateId> {
        self.mapped_at(pc).map(|&(state, _)| state)
    }

    /// The instructions that the optimised graph of `state` became, if its code is here.
    pub fn map_of(&self, state: StateId) -> Option<&OptimisedMap> {
        self.mapped_at(self.extent(state)?.start).map(|(_, map)| map)
    }

    fn mapped_at(&self, pc: Pc) -> Option<&(StateId, OptimisedMap)> {
        let started = self.maps.partition_point(|(_, map)| map.start() <= pc);
        self.maps[..started].last()
    }
}

#[cfg(feature = "cli")]
impl OptimisedCode {
    /// Whether a run goes from `pc` to the next instruction without a dispatch, if nobody observes.
    pub fn starts_superinstruction(&self, plain: &Bytecode, pc: Pc) -> bool {
        let opcodes = if pc < self.start {
            plain.code.opcodes_at(pc)
        } else {
            self.code.opcodes_at(self.relative(pc))
        };
        super::interpreter::choose_handler(opcodes).is_superinstruction()
    }
}
