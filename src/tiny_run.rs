//! A run on the tiny machine, in the terms of the public API: outcomes, faults and positions.

use crate::fast::vm::Core;
use crate::host::{Host, Interruption};
use crate::kernel::{
    Event, Fault, FaultCause, FaultSite, Folder, Kernel, Node, NodeId, Outcome, Position, Running,
    StateNumber,
};
use crate::program::Program;
use crate::source::Span;
use crate::tiny::{self, Frame, RealEnvironment, Stack, Stop, Transition};

/// The tiny machine, with what the public API needs to remember of its run.
pub(crate) struct TinyRun {
    pub machine: tiny::Machine,
    program: Program,
    /// How the program ended, once it has.
    ending: Option<Outcome>,
    /// This is set while the machine runs, so it stays set if the host panics.
    is_poisoned: bool,
}

impl TinyRun {
    pub fn new(program: &Program, machine: tiny::Machine) -> Self {
        Self { machine, program: program.clone(), ending: None, is_poisoned: false }
    }

    /// A copy, unless the system refuses the memory for its stack.
    pub fn try_clone(&self) -> Option<Self> {
        // Like the original, the copy has room to walk the expression without asking for memory.
        let room = self.program.kernel().tree.size();
        let Stack { frames, tasks, values } = &self.machine.stack;
        let stack = Stack {
            frames: try_copy(frames, 0)?,
            tasks: try_copy(tasks, room)?,
            values: try_copy(values, room)?,
        };
        Some(Self {
            machine: tiny::Machine { stack, ..self.machine },
            program: self.program.clone(),
            ending: self.ending.clone(),
            is_poisoned: self.is_poisoned,
        })
    }

    /// Runs on the MASS of `core`.
    pub fn run(&mut self, core: &mut Core, host: &mut dyn Host, fuel: u64) -> Outcome {
        if let Err(ending) = self.begin(fuel) {
            return ending;
        }
        let stop = self.machine.run(self.program.for_tiny(), &mut environment(core, host));
        self.is_poisoned = false;
        self.conclude(stop)
    }

    /// Runs until there is an event.
    pub fn step(
        &mut self,
        core: &mut Core,
        host: &mut dyn Host,
        fuel: u64,
    ) -> Result<(Event, Position), Outcome> {
        self.begin(fuel)?;
        let mut environment = environment(core, host);
        // These say where the machine was before its latest transition.
        let mut node;
        let mut state;
        let result = loop {
            node = self.machine.stack.current_task().map(|task| task.node);
            state = self.machine.stack.frames.last().map(|frame| frame.a);
            match self.machine.advance(self.program.for_tiny(), &mut environment) {
                Ok(Transition::Step(event)) => break Ok(event),
                Ok(_) => {}
                Err(stop) => break Err(stop),
            }
        };
        self.is_poisoned = false;
        let event = result.or_else(|stop| self.last_event(stop))?;
        Ok((event, self.position_of_step(node, state)))
    }

    /// The frames, from the first call inwards. As on the other engines, there are none to see once
    /// the host has panicked.
    pub fn frames(&self) -> &[Frame] {
        if self.is_poisoned { &[] } else { &self.machine.stack.frames }
    }

    /// Where the machine has stopped.
    pub fn position(&self) -> Position {
        let kernel = self.program.kernel();
        match self.machine.stack.tasks.last() {
            Some(task) => kernel.position(task.node),
            None if self.machine.calls == 0 => kernel.position(kernel.start),
            None => kernel.end_of(None),
        }
    }

    /// The report of a fault at the place where the machine has stopped.
    pub fn fault(&self, cause: &FaultCause) -> Fault {
        let kernel = self.program.kernel();
        let tasks = &self.machine.stack.tasks;
        let mut blamed = self.position();
        // No one wrote the test for a missing state, so the call is to blame.
        if let (Span::NOWHERE, Some(call)) = (blamed.span, self.machine.last_call) {
            blamed = kernel.position(call);
        }
        // A caller's innermost task is its call, and lies just under its callee's first task.
        let mut position = self.position();
        let frames = self.frames().iter().rev().map(|frame| {
            let own = position;
            if let Some(call) = tasks[..frame.first_task].last() {
                position = kernel.position(call.node);
            }
            (frame.a, own)
        });
        let site = FaultSite { blamed, depth: frames.len() as u64, frames };
        Fault::new(cause, site, &kernel.names, self.program.image.sources.clone())
    }

    /// Gives the machine its fuel. The error is the outcome of a run that cannot go on.
    fn begin(&mut self, fuel: u64) -> Result<(), Outcome> {
        if let Some(ending) = &self.ending {
            return Err(ending.clone());
        }
        if self.is_poisoned {
            return Err(Outcome::Faulted(self.fault(&FaultCause::HostPanicked)));
        }
        self.is_poisoned = true;
        self.machine.fuel = fuel;
        Ok(())
    }

    /// The outcome of `stop`. If the program has ended with it, it is kept for every later run.
    fn conclude(&mut self, stop: Stop) -> Outcome {
        let outcome = match stop {
            Stop::Finished => Outcome::Exited(0),
            Stop::OutOfFuel => Outcome::OutOfFuel,
            Stop::Fault(cause) => Outcome::Faulted(self.fault(&cause)),
            Stop::Interrupted(Interruption::Suspended) => Outcome::Suspended,
            Stop::Interrupted(Interruption::Exit(status)) => Outcome::Exited(status),
            Stop::Interrupted(Interruption::Refusal(message)) => Outcome::Refused(message),
            Stop::Interrupted(Interruption::Fault(message)) => {
                Outcome::Faulted(self.fault(&FaultCause::Trap(message)))
            }
        };
        if outcome.is_final() {
            self.ending = Some(outcome.clone());
        }
        outcome
    }

    /// A call of `exit`, `fail` or `trap` is an event, and its outcome is left for the next step.
    /// Any other stop is an outcome at once.
    fn last_event(&mut self, stop: Stop) -> Result<Event, Outcome> {
        let outcome = self.conclude(stop);
        match &self.program.kernel().tree[self.position().node] {
            Node::Host(call, _) if call.function.ends_the_run() && outcome.is_final() => {
                Ok(Event::Host { name: call.function.name(), value: 0 })
            }
            _ => Err(outcome),
        }
    }

    /// Where to show a step that was made at `node` in `state`. A return has no node, and the first
    /// call has neither a node nor a state.
    fn position_of_step(&self, node: Option<NodeId>, state: Option<StateNumber>) -> Position {
        let kernel = self.program.kernel();
        let fixed_states = &self.program.image.flow.fixed_states;
        let running = state.map_or(Running::Any, |state| fixed_states.knowledge_of(state));
        match (node, running) {
            (Some(node), _) => kernel.position(shown_node(kernel, node, running)),
            (None, _) if state.is_none() => kernel.position(kernel.start),
            (None, Running::State(state)) => kernel.end_of(Some(state)),
            (None, _) => kernel.end_of(None),
        }
    }
}

/// A copy of `items` that has room for `room` more, unless the system refuses the memory.
fn try_copy<T: Copy>(items: &[T], room: usize) -> Option<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len() + room).ok()?;
    copy.extend_from_slice(items);
    Some(copy)
}

/// The MASS and the runtime of `core`, as the tiny machine takes them.
fn environment<'a>(core: &'a mut Core, host: &'a mut dyn Host) -> RealEnvironment<'a> {
    let layout = core.image.kernel.layout;
    let mass = &mut core.slots[..layout.total as usize];
    RealEnvironment { mass, layout, runtime: &mut core.runtime, host }
}

/// A write to an element whose index is computed is shown at that element, as in compiled code,
/// where one instruction both checks the index and writes. Any other step is shown at its own node.
fn shown_node(kernel: &Kernel, node: NodeId, running: Running) -> NodeId {
    if let Node::Write(address, _) = kernel.tree[node]
        && let Some(access) = kernel.array_access(address)
        && Folder::new(&kernel.tree, running).value(address).is_none()
    {
        return access.check;
    }
    node
}

#[cfg(test)]
mod tests {
    use crate::host::{MemoryHost, Runtime};

    use super::*;

    #[test]
    fn a_loop_of_tail_calls_takes_no_more_memory_as_it_goes_on() {
        let source =
            "do 1 { R(0) + f(2) } do 2 { (R(0) + f(3)) & 0 } do 3 { keep(0, 2, 1) && f(2) }";
        let program = Program::compile("loop.mass", source).unwrap();
        let runtime = Runtime::new(vec![b"loop".into()], 0);
        let plain = program.image.encode_all().into();
        let mut core = Core::new(program.image.clone(), plain, runtime, 10).unwrap();
        let mut run = TinyRun::new(&program, tiny::Machine::new(program.kernel(), 10));
        let mut sizes_after = |calls: u64| {
            assert_eq!(run.run(&mut core, &mut MemoryHost::default(), calls), Outcome::OutOfFuel);
            let Stack { frames, tasks, values } = &run.machine.stack;
            [frames.capacity(), tasks.capacity(), values.capacity()]
        };
        assert_eq!(sizes_after(10), sizes_after(100_000));
    }
}
