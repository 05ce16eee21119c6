//! A machine without its host, and what it does when an engine stops.

use std::sync::Arc;

use super::Image;
use super::bytecode::{Instruction, Opcode, Pc};
use super::event::{Event, Seen, Watcher};
use super::fault::Fault;
use super::interpreter::interpret;
use super::pages::{self, OutOfMemory};
use super::stack::{MAX_HELD_VALUES, Stack};
use super::world::{Interruption, World};
use crate::compile::{Place, PointId, Slot, StateId};
use crate::host::Host;
use crate::kernel::{Address, Node, StateNumber};

/// Why a run came back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The next call of `f` found no fuel. Run again to go on.
    OutOfFuel,
    /// The host suspended the machine. Run again to go on.
    Suspended,
    /// The program ended with this status: 0, or what it gave to `exit`.
    Exited(i64),
    /// The program refused its input with `fail`, and this message.
    Refused(String),
    /// The program went wrong.
    Faulted(Fault),
}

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
    FastFrame,
    /// The watcher asked. The instruction is done.
    Watcher,
    /// A call or a return is done, and another engine may want to go on.
    HandOver,
    /// Native code leaves this instruction to the interpreter.
    Unusual,
    Halt,
}

/// Between runs it is always at a point of plain code, with no inlined frame missing.
pub struct Core {
    pub image: Arc<Image>,
    /// The MASS, then the registers, then the constants.
    pub slots: Box<[i64]>,
    pub stack: Stack,
    pub world: World,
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
    pub is_torn: bool,
    pub ending: Option<Outcome>,
}

impl Core {
    pub fn new(image: Arc<Image>, world: World, max_depth: u64) -> Result<Self, OutOfMemory> {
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
            world,
            pc,
            fuel: 0,
            calls: 0,
            max_depth,
            last_general_call: None,
            cells_restored: 0,
            is_torn: false,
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
            world: self.world.clone(),
            ending: self.ending.clone(),
            ..*self
        })
    }

    /// Has `engine` run with `fuel`, again after each stop that can be mended, until there is an
    /// outcome. `None` if the watcher asked to stop.
    pub fn run<W: Watcher>(
        &mut self,
        fuel: u64,
        watcher: &mut W,
        mut engine: impl FnMut(&mut Self, &mut W) -> Stop,
    ) -> Option<Outcome> {
        if self.ending.is_some() {
            return self.ending.clone();
        }
        if self.is_torn {
            return Some(Outcome::Faulted(Fault::new(
                self,
                "the host panicked in an earlier run".into(),
            )));
        }
        self.fuel = fuel;
        let outcome = loop {
            self.is_torn = true;
            let stop = engine(self, watcher);
            self.is_torn = false;
            if let Err(outcome) = self.mend(stop, watcher) {
                break outcome;
            }
        };
        self.calls += fuel - std::mem::take(&mut self.fuel);
        self.ending = outcome
            .clone()
            .filter(|outcome| !matches!(outcome, Outcome::OutOfFuel | Outcome::Suspended));
        outcome
    }

    /// The interpreter, as an engine for `run`.
    pub fn interpret<W: Watcher>(
        &mut self,
        host: &mut dyn Host,
        watcher: &mut W,
        hands_over: bool,
    ) -> Stop {
        interpret(self, host, watcher, hands_over)
    }

    pub fn place(&self) -> Place {
        self.image.bytecode.places[self.pc.index()]
    }

    pub fn instruction(&self) -> Instruction {
        self.image.bytecode.code[self.pc.index()]
    }

    /// Makes it possible to go on, or gives the result of the run.
    fn mend<W: Watcher>(&mut self, stop: Stop, watcher: &mut W) -> Result<(), Option<Outcome>> {
        let outcome = match stop {
            Stop::HandOver | Stop::Unusual => return Ok(()),
            Stop::Watcher => return Err(None),
            Stop::Halt => Outcome::Exited(0),
            Stop::ManyCells if self.instruction().opcode == Opcode::SaveCells => {
                return self.save_cells().map_err(Some);
            }
            Stop::ManyCells => return self.restore_cells(watcher),
            Stop::FastFrame => {
                self.make_room(0, self.stack.depth)?;
                self.stack.unfold_top_frame(&self.image.flow.places);
                return Ok(());
            }
            Stop::BeforeCall => {
                self.leave_fast_code()?;
                return self.prepare_call().map_err(Some);
            }
            Stop::DivisionByZero => self.fail("division by zero".into()),
            Stop::OutOfRange => self.fail(self.out_of_range()),
            Stop::Host => {
                self.leave_fast_code()?;
                match self.world.take_interruption() {
                    Interruption::Suspended => Outcome::Suspended,
                    Interruption::Exit(status) => Outcome::Exited(status),
                    Interruption::Refusal(message) => Outcome::Refused(message),
                    Interruption::Fault(message) => self.fail(message),
                }
            }
        };
        Err(Some(outcome))
    }

    /// Moves from a call or a host call in optimised code to the same one in plain code.
    fn leave_fast_code(&mut self) -> Result<(), Outcome> {
        let place = self.place();
        self.stack.add_inlined_frames(place, &self.image.flow.places);
        self.pc = self.image.bytecode.resumptions[place.point.0 as usize];
        self.make_room(0, self.stack.depth)
    }

    fn prepare_call(&mut self) -> Result<(), Outcome> {
        if self.fuel == 0 {
            return Err(Outcome::OutOfFuel);
        }
        let depth = self.stack.depth + u64::from(self.instruction().depth);
        if depth > self.max_depth {
            return Err(self.fail(format!(
                "out of stack: the call depth is over the limit of {}",
                self.max_depth
            )));
        }
        self.stack.record_depth = self.stack.record_depth.max(depth);
        Ok(())
    }

    /// Room for `values` more on a stack of `depth` frames, and for what any state may push.
    fn make_room(&mut self, values: usize, depth: u64) -> Result<(), Outcome> {
        if self.stack.top + values > MAX_HELD_VALUES + depth as usize {
            let message = format!(
                "out of stack: kept cells and pending operands are over the limit of {MAX_HELD_VALUES}"
            );
            return Err(self.fail(message));
        }
        let room = self.stack.make_room(values + self.image.bytecode.stack_slack);
        room.map_err(|OutOfMemory| self.fail("out of stack: there is no more memory for it".into()))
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

    fn restore_cells<W: Watcher>(&mut self, watcher: &mut W) -> Result<(), Option<Outcome>> {
        let (Instruction { b: from, length, .. }, pc) = (self.instruction(), self.pc);
        let left = length - self.cells_restored;
        let count = if W::IS_WATCHING { 1 } else { left };
        let address = Address(from.0 + left - count);
        let cells = &mut self.slots[address.0 as usize..][..count as usize];
        let old = cells[0];
        self.stack.top -= cells.len();
        cells.copy_from_slice(&self.stack.words[self.stack.top..][..cells.len()]);
        let event = Event::Write { address, old, new: cells[0] };
        self.cells_restored = (self.cells_restored + count) % length;
        self.pc.0 += u32::from(self.cells_restored == 0);
        let general_state = StateNumber(self.slot(Slot::running_state(self.image.flow.layout)));
        if watcher.see(Seen { event, pc, depth: self.stack.depth, general_state }) {
            Ok(())
        } else {
            Err(None)
        }
    }

    pub fn slot(&self, slot: Slot) -> i64 {
        self.slots[slot.0 as usize]
    }

    fn out_of_range(&self) -> String {
        let Instruction { opcode, b, c, length, .. } = self.instruction();
        let (index, length) =
            (self.slot(c), if opcode == Opcode::Check { self.slot(b) } else { length.into() });
        match self.image.kernel.tree[self.image.flow.places[self.place().point].node] {
            Node::Within(..) => format!("index {index} is out of range: the length is {length}"),
            _ => super::fault::bad_address(index, self.image.flow.layout),
        }
    }

    /// Ends the run with a fault at the current instruction.
    fn fail(&mut self, message: String) -> Outcome {
        self.stack.add_inlined_frames(self.place(), &self.image.flow.places);
        Outcome::Faulted(Fault::new(self, message))
    }
}
