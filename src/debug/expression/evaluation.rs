//! Runs a compiled expression on the tiny machine, over the MASS as one frame sees it.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::compiled::Expression;
use crate::debug::error::{Effect, Error};
use crate::debug::frames::FrameView;
use crate::debug::names::Cells;
use crate::host::{Interruption, MemoryHost};
use crate::kernel::{Address, Event, FaultCause, HostCall, Node, NodeId, StateNumber};
use crate::tiny::{self, Environment, Stop, Transition};

/// An expression that needs more operations than this is taken to loop for ever. Fuel would not do,
/// since it counts only calls, and one round of a loop can be very long.
const MAX_OPERATIONS: u64 = 50_000_000;
/// The most frames that an expression's own states may have.
const MAX_FRAMES: u64 = 100;
/// A string is cut after so many bytes.
const MAX_STRING_BYTES: usize = 4096;

/// One evaluation of an expression.
pub struct Evaluation<'a> {
    expression: &'a Expression,
    overlay: Overlay<'a>,
    /// The work so far. Each move of the tiny machine is one operation.
    pub operations: u64,
}

/// What an assignment would do.
pub struct Assignment {
    pub address: Address,
    pub value: i64,
}

impl<'a> Evaluation<'a> {
    pub fn new(expression: &'a Expression, frame: &'a FrameView<'a>) -> Self {
        let mut written = FxHashMap::default();
        for string in &expression.kernel.data {
            let addresses = (string.address.0..).map(Address);
            written.extend(addresses.zip(string.first_values.iter().copied()));
        }
        let overlay = Overlay { frame, written, lost_local: Cell::new(None) };
        Self { expression, overlay, operations: 0 }
    }

    pub fn value(&mut self) -> Result<i64, Error> {
        self.evaluate(self.expression.kernel.start)
    }

    /// The cell or the array that the expression names. Any other expression gives an address.
    pub fn cells(&mut self) -> Result<Cells, Error> {
        let kernel = &self.expression.kernel;
        let Address(first) = match kernel.tree[kernel.start] {
            Node::Read(address) => self.address(address)?,
            _ => self.address(kernel.start)?,
        };
        let Expression { length, shape, .. } = *self.expression;
        Ok(Cells {
            addresses: first..first + length.unwrap_or(1),
            is_array: length.is_some(),
            shape,
        })
    }

    pub fn assignment(&mut self) -> Result<Assignment, Error> {
        let kernel = &self.expression.kernel;
        let Node::Write(address, value) = kernel.tree[kernel.start] else {
            return Err(Error::NotAnAssignment);
        };
        Ok(Assignment { address: self.address(address)?, value: self.evaluate(value)? })
    }

    /// The low bytes of the cells from the address that the expression yields, up to a 0.
    pub fn string(&mut self) -> Result<Vec<u8>, Error> {
        let end = self.expression.kernel.layout.total;
        let address = self.value()?;
        let first = u32::try_from(address).ok().filter(|&first| first < end);
        let first = first.ok_or_else(|| self.no_such_cell(address))?;
        let cells =
            (first..end).take(MAX_STRING_BYTES).map(|cell| self.overlay.read(Address(cell)));
        Ok(cells.take_while(|&cell| cell != 0).map(|cell| cell as u8).collect())
    }

    /// Evaluates `node` as an address in the program's MASS.
    fn address(&mut self, node: NodeId) -> Result<Address, Error> {
        let address = self.evaluate(node)?;
        match u32::try_from(address) {
            Ok(cell) if cell < self.overlay.mass_size() => Ok(Address(cell)),
            _ => Err(self.no_such_cell(address)),
        }
    }

    /// Evaluates `node` as if it were the whole of a call of the frame's state.
    fn evaluate(&mut self, node: NodeId) -> Result<i64, Error> {
        let Expression { kernel, tail_calls, states, .. } = self.expression;
        let state = self.overlay.frame.state;
        let mut machine = tiny::Machine::new(kernel, MAX_FRAMES);
        machine.fuel = u64::MAX;
        machine.stack.push_frame(state.unwrap_or(StateNumber(0)), None);
        machine.stack.begin(node);
        loop {
            if machine.stack.frames.len() == 1 {
                match machine.stack.current_task().map(|task| &kernel.tree[task.node]) {
                    None => break,
                    Some(Node::State) if state.is_none() => return Err(Error::NoStateRunning),
                    Some(_) => {}
                }
            }
            self.operations += 1;
            if self.operations > MAX_OPERATIONS {
                return Err(Error::Endless(MAX_OPERATIONS));
            }
            let made = machine.advance(tiny::Program { kernel, tail_calls }, &mut self.overlay);
            if let Some(name) = self.overlay.lost_local.get() {
                return Err(Error::Overwritten(name.into()));
            }
            match made {
                Ok(Transition::Step(Event::Call(callee))) if !states.contains(&callee) => {
                    return Err(Error::Effect(Effect::Call));
                }
                Ok(_) => {}
                Err(Stop::Fault(FaultCause::BadAddress { address, .. })) => {
                    return Err(self.no_such_cell(address));
                }
                Err(Stop::Fault(cause)) => return Err(Error::Fault(cause.to_string())),
                Err(Stop::Finished | Stop::OutOfFuel | Stop::Interrupted(_)) => {
                    unreachable!("it has a frame and fuel, and its host calls always yield")
                }
            }
        }
        Ok(machine.stack.pop_value())
    }

    fn no_such_cell(&self, address: i64) -> Error {
        Error::NoSuchCell { address, cells: self.overlay.mass_size() }
    }
}

/// The MASS as a frame sees it, under the cells that the expression has written or brought along.
struct Overlay<'a> {
    frame: &'a FrameView<'a>,
    written: FxHashMap<Address, i64>,
    /// The name of a local that was read although the frame has lost its value.
    lost_local: Cell<Option<&'a str>>,
}

impl Overlay<'_> {
    /// The size of the program's MASS. The expression's own cells lie beyond it.
    fn mass_size(&self) -> u32 {
        self.frame.machine.core.image.kernel.layout.total
    }
}

impl Environment for Overlay<'_> {
    fn read(&self, address: Address) -> i64 {
        if let Some(&value) = self.written.get(&address) {
            return value;
        }
        if let Some(name) = self.frame.lost_local(address) {
            self.lost_local.set(Some(name));
        }
        if address.0 < self.mass_size() { self.frame.read(address) } else { 0 }
    }

    fn write(&mut self, address: Address, value: i64) {
        self.written.insert(address, value);
    }

    /// An expression makes only those host calls that the run's settings answer.
    fn call_host(&mut self, call: &HostCall, arguments: &[i64]) -> Result<i64, Interruption> {
        let mut runtime = self.frame.machine.core.runtime.clone();
        runtime.answer(call, arguments, &[], &mut MemoryHost::default())
    }
}
