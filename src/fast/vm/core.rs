//! A machine without its host, and what it does when an engine stops.

use std::sync::Arc;

use super::Image;
use super::bytecode::{Instruction, Opcode, Pc};
use super::interpreter::interpret;
use super::observer::{Observation, Observer};
use super::pages::{self, OutOfMemory};
use super::stack::Stack;
use crate::fast::flow::{Origin, PointId, Slot, StateId};
use crate::host::{Host, Interruption, Runtime};
use crate::kernel::{
    Address, Event, Fault, FaultCause, FaultSite, MAX_HELD_VALUES, Node, Outcome, Position,
    StateNumber,
};
use crate::source::Span;

/// Why an engine stopped. Unless it says otherwise, the current instruction is still to be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The call needs fuel, a new record depth or more stack.
    BeforeCall,
    OutOfRange,
    DivisionByZero,
    /// The host call did not yield, and the world knows why.
    Host,
    /// `SaveCells` or `RestoreCells`.
    ManyCells,
    /// A watched run is about to return into optimised code.
    OptimisedFrame,
    /// The observer asked. The instruction is done.
    Observer,
    /// A call or a return is done, and another engine may want to go on.
    HandOver,
    /// Native code leaves this instruction to the interpreter.
    NeedsInterpreter,
    Halt,
}

/// Between runs it is always at a point of plain code, with no inlined frame missing.
pub struct Core {
    pub image: Arc<Image>,
    /// The MASS, then the registers, then the constants.
    pub slots: Box<[i64]>,
    pub stack: Stack,
    pub runtime: Runtime,
    pub pc: Pc,
    /// What is left for the current run.
    pub fuel: u64,
    /// The fuel that earlier runs used.
    pub calls: u64,
    pub max_depth: u64,
    /// The call to blame if the general copy finds that there is no such state.
    pub last_general_call: Option<PointId>,
    /// How far a watched `RestoreCells` has got: each cell is an event.
    pub cells_restored: u32,
    /// Set while an engine runs. If a host's panic leaves it set, the stack is not to be trusted.
    pub is_poisoned: bool,
    pub ending: Option<Outcome>,
}

impl Core {
    pub fn new(image: Arc<Image>, runtime: Runtime, max_depth: u64) -> Result<Self, OutOfMemory> {
        let Image { bytecode, kernel, .. } = &*image;
        let mut slots = pages::zeroed(bytecode.code.slots())?;
        slots[bytecode.first_constant.0 as usize..].copy_from_slice(&bytecode.constants);
        for data in &kernel.data {
            slots[data.address.0 as usize..][..data.first_values.len()]
                .copy_from_slice(&data.first_values);
        }
        let mut stack = Stack::default();
        stack.make_room(bytecode.stack_slack)?;
        let pc = bytecode.entries[StateId::START.index()].plain;
        Ok(Self {
            image,
            slots,
            stack,
            runtime,
            pc,
            fuel: 0,
            calls: 0,
            max_depth,
            last_general_call: None,
            cells_restored: 0,
            is_poisoned: false,
            ending: None,
        })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        self.clone_with(pages::sparse_copy(&self.slots)?)
    }

    /// A copy of all but the slots, which it is given. A snapshot keeps those its own way.
    pub fn clone_with(&self, slots: Box<[i64]>) -> Result<Self, OutOfMemory> {
        let stack = self.stack.try_clone(self.image.bytecode.stack_slack)?;
        Ok(Self {
            image: self.image.clone(),
            slots,
            stack,
            runtime: self.runtime.clone(),
            ending: self.ending.clone(),
            ..*self
        })
    }

    /// Has `engine` run with `fuel`, again after each stop that can be mended, until there is an
    /// outcome. `None` if the observer asked to stop.
    pub fn run<W: Observer>(
        &mut self,
        fuel: u64,
        observer: &mut W,
        mut engine: impl FnMut(&mut Self, &mut W) -> Stop,
    ) -> Option<Outcome> {
        if self.ending.is_some() {
            return self.ending.clone();
        }
        if self.is_poisoned {
            return Some(Outcome::Faulted(self.fault(&FaultCause::HostPanicked)));
        }
        self.fuel = fuel;
        let outcome = loop {
            self.is_poisoned = true;
            let stop = engine(self, observer);
            self.is_poisoned = false;
            if let Err(outcome) = self.handle_stop(stop, observer) {
                break outcome;
            }
        };
        self.calls += fuel - std::mem::take(&mut self.fuel);
        self.ending = outcome.clone().filter(Outcome::is_final);
        outcome
    }

    /// The interpreter, as an engine for `run`.
    pub fn interpret<W: Observer>(
        &mut self,
        host: &mut dyn Host,
        observer: &mut W,
        hands_over: bool,
    ) -> Stop {
        interpret(self, host, observer, hands_over)
    }

    pub fn origin(&self) -> Origin {
        self.image.bytecode.origins[self.pc.index()]
    }

    pub fn instruction(&self) -> Instruction {
        self.image.bytecode.code[self.pc.index()]
    }

    /// Makes it possible to go on, or gives the result of the run.
    fn handle_stop<W: Observer>(
        &mut self,
        stop: Stop,
        observer: &mut W,
    ) -> Result<(), Option<Outcome>> {
        let outcome = match stop {
            Stop::HandOver | Stop::NeedsInterpreter => return Ok(()),
            Stop::Observer => return Err(None),
            Stop::Halt => Outcome::Exited(0),
            Stop::ManyCells if self.instruction().opcode == Opcode::SaveCells => {
                return self.save_cells().map_err(Some);
            }
            Stop::ManyCells => return self.restore_cells(observer),
            Stop::OptimisedFrame => {
                self.make_room(0, self.stack.depth)?;
                self.stack.unfold_top_frame(&self.image.flow.code_map);
                return Ok(());
            }
            Stop::BeforeCall => {
                self.deoptimise()?;
                return self.prepare_call().map_err(Some);
            }
            Stop::DivisionByZero => self.fail(FaultCause::DivisionByZero),
            Stop::OutOfRange => self.fail(self.out_of_range()),
            Stop::Host => {
                self.deoptimise()?;
                match self.runtime.take_interruption() {
                    Interruption::Suspended => Outcome::Suspended,
                    Interruption::Exit(status) => Outcome::Exited(status),
                    Interruption::Refusal(message) => Outcome::Refused(message),
                    Interruption::Fault(message) => self.fail(FaultCause::Trap(message)),
                }
            }
        };
        Err(Some(outcome))
    }

    /// Moves from a call or a host call in optimised code to the same one in plain code.
    fn deoptimise(&mut self) -> Result<(), Outcome> {
        let origin = self.origin();
        self.stack.add_inlined_frames(origin, &self.image.flow.code_map);
        self.pc = self.image.bytecode.resumptions[origin.point.0 as usize];
        self.make_room(0, self.stack.depth)
    }

    fn prepare_call(&mut self) -> Result<(), Outcome> {
        if self.fuel == 0 {
            return Err(Outcome::OutOfFuel);
        }
        let depth = self.stack.depth + u64::from(self.instruction().depth);
        if depth > self.max_depth {
            return Err(self.fail(FaultCause::TooDeep { limit: self.max_depth }));
        }
        self.stack.greatest_depth = self.stack.greatest_depth.max(depth);
        Ok(())
    }

    /// Room for `values` more on a stack of `depth` frames, and for what any state may push.
    fn make_room(&mut self, values: usize, depth: u64) -> Result<(), Outcome> {
        if self.stack.top + values > MAX_HELD_VALUES + depth as usize {
            return Err(self.fail(FaultCause::TooManyHeldValues));
        }
        let room = self.stack.make_room(values + self.image.bytecode.stack_slack);
        room.map_err(|OutOfMemory| self.fail(FaultCause::NoMemoryForStack))
    }

    fn save_cells(&mut self) -> Result<(), Outcome> {
        let Instruction { b: from, length, .. } = self.instruction();
        let count = length as usize;
        self.make_room(count, self.stack.depth)?;
        self.stack.words[self.stack.top..][..count]
            .copy_from_slice(&self.slots[from.0 as usize..][..count]);
        self.stack.top += count;
        self.pc.0 += 1;
        Ok(())
    }

    fn restore_cells<W: Observer>(&mut self, observer: &mut W) -> Result<(), Option<Outcome>> {
        let (Instruction { b: from, length, .. }, pc) = (self.instruction(), self.pc);
        let left = length - self.cells_restored;
        let count = if W::IS_OBSERVING { 1 } else { left };
        let address = Address(from.0 + left - count);
        let cells = &mut self.slots[address.0 as usize..][..count as usize];
        let old = cells[0];
        self.stack.top -= cells.len();
        cells.copy_from_slice(&self.stack.words[self.stack.top..][..cells.len()]);
        let event = Event::Write { address, old, new: cells[0] };
        self.cells_restored = (self.cells_restored + count) % length;
        self.pc.0 += u32::from(self.cells_restored == 0);
        let general_state = StateNumber(self.slot(Slot::running_state(self.image.flow.layout)));
        let depth = self.stack.depth;
        if observer.observe(Observation { event, pc, depth, general_state, returns_to: None }) {
            Ok(())
        } else {
            Err(None)
        }
    }

    pub fn slot(&self, slot: Slot) -> i64 {
        self.slots[slot.0 as usize]
    }

    fn out_of_range(&self) -> FaultCause {
        let Instruction { opcode, b, c, length, .. } = self.instruction();
        let (index, length) =
            (self.slot(c), if opcode == Opcode::Check { self.slot(b) } else { length.into() });
        match self.image.kernel.tree[self.image.flow.code_map[self.origin().point].node] {
            Node::Within(..) => FaultCause::BadIndex { index, length },
            _ => FaultCause::BadAddress { address: index, layout: self.image.flow.layout },
        }
    }

    /// Ends the run with a fault at the current instruction.
    fn fail(&mut self, cause: FaultCause) -> Outcome {
        self.stack.add_inlined_frames(self.origin(), &self.image.flow.code_map);
        Outcome::Faulted(self.fault(&cause))
    }

    /// The report of a fault at the current instruction.
    pub fn fault(&self, cause: &FaultCause) -> Fault {
        let position = |point: PointId| {
            let point = &self.image.flow.code_map[point];
            Position { node: point.node, span: point.span }
        };
        let mut blamed = position(self.origin().point);
        // No one wrote the test for a missing state, so the call is to blame.
        if blamed.span == Span::NOWHERE && self.stack.depth > 0 {
            blamed = self.last_general_call.map_or(blamed, position);
        }
        let frames = self.frames().map(|frame| (frame.state, position(frame.point)));
        let site = FaultSite { blamed, depth: self.stack.depth, frames };
        Fault::new(cause, site, &self.image.kernel.names, self.image.sources.clone())
    }
}
