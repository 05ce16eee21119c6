//! The trampoline, and what each operator of the kernel does.

use super::environment::Environment;
use super::stack::{Stack, Task};
use crate::host::Interruption;
use crate::kernel::{
    Address, Event, FaultCause, Kernel, Logic, Node, NodeId, StateNumber, TailCalls,
};

/// What the machine runs.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The one expression, and the size of the MASS.
    pub kernel: &'a Kernel,
    /// The calls after which their caller has nothing left to do, such as both `f(2)` in the
    /// countdown. They are found from the text, before the run.
    pub tail_calls: &'a TailCalls,
}

/// What one transition did.
pub enum Transition {
    /// It began an operand or did some arithmetic, which cannot be seen from outside.
    Silent,
    /// An `&&` or `||` looked at the `value` of its `operand`. The debugger shows these.
    #[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger looks"))]
    Tested { operand: NodeId, value: i64 },
    /// It called, returned, wrote a cell or used the host. Traces count these as steps.
    Step(Event),
}

/// Why a transition was not made. The machine is unchanged, so it can be tried again.
pub enum Stop {
    /// The first call has returned.
    Finished,
    /// The next transition is a call, and there is no fuel for it.
    OutOfFuel,
    /// A host call gave no value: the host paused the run, or the call was `exit` or the like.
    Interrupted(Interruption),
    /// The program went wrong, say by dividing by zero.
    Fault(FaultCause),
}

/// A run in progress. Only the stack decides what it computes; the rest counts and limits.
pub struct Machine {
    pub stack: Stack,
    /// How many more calls of `f` may be made. It is 0 until the machine's user gives some.
    pub fuel: u64,
    /// How many have been made.
    pub calls: u64,
    /// The most frames that the stack may have.
    pub depth_limit: u64,
    /// The most frames that it has had.
    pub greatest_depth: u64,
    /// The latest `f`. If no guard lets that call in, the report of the fault points here.
    pub last_call: Option<NodeId>,
}

impl Machine {
    /// A machine that is about to evaluate `start`, which yields the number of the first state.
    pub fn new(kernel: &Kernel, depth_limit: u64) -> Self {
        let mut stack = Stack::default();
        stack.begin(kernel.start);
        Self { stack, fuel: 0, calls: 0, depth_limit, greatest_depth: 0, last_call: None }
    }

    /// The trampoline. No transition calls another: each changes the stack and comes back here.
    pub fn run(&mut self, program: Program, environment: &mut impl Environment) -> Stop {
        loop {
            if let Err(stop) = self.advance(program, environment) {
                return stop;
            }
        }
    }

    /// Makes one transition.
    pub fn advance(
        &mut self,
        program: Program,
        environment: &mut impl Environment,
    ) -> Result<Transition, Stop> {
        let kernel = program.kernel;
        let Some(task) = self.stack.current_task() else {
            // A whole expression has its value. With no frame, the run is at one of its two ends.
            return match self.stack.frames.last() {
                Some(_) => Ok(self.return_to_caller()),
                // The value is that of `start`, so it is the number for the first call.
                None if self.calls == 0 => self.call(program, kernel.start),
                None => Err(Stop::Finished),
            };
        };
        let node = &kernel.tree[task.node];
        match *node {
            Node::Logic(logic, ref operands) => Ok(self.short_circuit(task, logic, operands)),
            Node::Keep { from, count, body } if task.progress == 0 => {
                self.save_cells(kernel, from, count, environment).map_err(Stop::Fault)?;
                Ok(self.begin_operand(body))
            }
            Node::Keep { from, count, .. } => Ok(self.restore_cell(task, from, count, environment)),
            // Every other operator evaluates all of its operands first, from left to right.
            _ => match node.operands().nth(task.progress as usize) {
                Some(operand) => Ok(self.begin_operand(operand)),
                None => self.apply(program, task, environment),
            },
        }
    }

    /// Leaves the current task waiting until `operand` has put its value on the stack.
    fn begin_operand(&mut self, operand: NodeId) -> Transition {
        self.stack.note_progress();
        self.stack.begin(operand);
        Transition::Silent
    }

    /// Advances an `&&` or `||`. Apart from `f`, this is all the control flow that there is.
    fn short_circuit(&mut self, task: Task, logic: Logic, operands: &[NodeId]) -> Transition {
        let (evaluated, remaining) = operands.split_at(task.progress as usize);
        let Some(&operand) = evaluated.last() else { return self.begin_operand(remaining[0]) };
        // Each value is taken off as soon as it is there, so none is left when the task finishes.
        let value = self.stack.pop_value();
        let truth = value != 0;
        // A false operand decides an `&&`, and a true one an `||`. The rest are then skipped.
        let decides = match logic {
            Logic::And => !truth,
            Logic::Or => truth,
        };
        if decides || remaining.is_empty() {
            self.stack.finish(0, truth.into());
        } else {
            self.begin_operand(remaining[0]);
        }
        Transition::Tested { operand, value }
    }

    /// Applies an operator whose operands all have their values.
    fn apply(
        &mut self,
        program: Program,
        task: Task,
        environment: &mut impl Environment,
    ) -> Result<Transition, Stop> {
        let kernel = program.kernel;
        let operands = self.stack.last_values(task.progress as usize);
        let mut event = None;
        let value = match (&kernel.tree[task.node], operands) {
            (&Node::Number(number), []) => number,
            (Node::State, []) => self.stack.frames.last().expect("`start` cannot use `a`").a.0,
            (Node::Unary(op, _), &[x]) => op.apply(x),
            (Node::Binary(op, ..), &[x, y]) => {
                op.apply(x, y).ok_or(Stop::Fault(FaultCause::DivisionByZero))?
            }
            (Node::Within(..), &[index, length]) if (0..length).contains(&index) => index,
            (Node::Within(..), &[index, length]) => {
                return Err(Stop::Fault(FaultCause::BadIndex { index, length }));
            }
            // The check takes the operand too, since only a plain number may name a private cell.
            (&Node::Read(operand), &[address]) => {
                environment.read(kernel.checked_address(operand, address).map_err(Stop::Fault)?)
            }
            (&Node::Write(operand, _), &[address, value]) => {
                let address = kernel.checked_address(operand, address).map_err(Stop::Fault)?;
                event = Some(write(environment, address, value));
                0
            }
            (Node::Host(call, _), arguments) => {
                let value = environment.call_host(call, arguments).map_err(Stop::Interrupted)?;
                event = Some(Event::Host { name: call.function.name(), value });
                value
            }
            // This task gets its value later, in `return_to_caller`.
            (Node::Call(_), [_]) => return self.call(program, task.node),
            _ => unreachable!("an operator has one value for each of its operands"),
        };
        self.stack.finish(task.progress as usize, value);
        Ok(event.map_or(Transition::Silent, Transition::Step))
    }

    /// Makes the `f(n)` that is written at `call`. The value of `n` is on top of the stack.
    fn call(&mut self, program: Program, call: NodeId) -> Result<Transition, Stop> {
        if self.fuel == 0 {
            return Err(Stop::OutOfFuel);
        }
        let callee = StateNumber(self.stack.last_values(1)[0]);
        let caller = self.stack.frames.last();
        let tail_call = caller.and_then(|caller| program.tail_calls.get(caller.a, call));
        let event = match tail_call {
            // The caller has nothing left to do but to return, so the callee takes its place.
            // That is why a loop can go round for ever.
            Some(tail_call) => {
                let caller = self.stack.pop_frame();
                // If an earlier tail call has forced a truth, that wins: its caller would have been
                // the last to return.
                self.stack.push_frame(callee, caller.forced_truth.or(tail_call.forced_truth));
                Event::Tail(callee)
            }
            None => {
                let depth = self.stack.frames.len() as u64 + 1;
                if depth > self.depth_limit {
                    return Err(Stop::Fault(FaultCause::TooDeep { limit: self.depth_limit }));
                }
                self.stack.reserve(program.kernel.tree.size(), 0).map_err(Stop::Fault)?;
                self.stack.push_frame(callee, None);
                self.greatest_depth = self.greatest_depth.max(depth);
                Event::Call(callee)
            }
        };
        self.fuel -= 1;
        self.calls += 1;
        self.last_call = Some(call);
        // Every call starts at the root, whatever its state. The guards do the rest.
        self.stack.begin(program.kernel.root);
        Ok(Transition::Step(event))
    }

    /// Ends the running call, whose expression has its value. The caller's `f` yields 0 or 1.
    fn return_to_caller(&mut self) -> Transition {
        let value = self.stack.pop_value();
        let truth = self.stack.pop_frame().forced_truth.unwrap_or(value != 0);
        // The current task is now the caller's `f`, which still has its one operand.
        self.stack.finish(1, truth.into());
        Transition::Step(Event::Return(truth))
    }

    /// Begins `keep(from, count, body)` by putting those cells on the stack.
    fn save_cells(
        &mut self,
        kernel: &Kernel,
        from: i64,
        count: i64,
        environment: &impl Environment,
    ) -> Result<(), FaultCause> {
        let cells = kernel.checked_range(from, count)?;
        self.stack.reserve(kernel.tree.size(), cells.len())?;
        self.stack.values.extend(cells.map(|cell| environment.read(Address(cell))));
        Ok(())
    }

    /// Advances a `keep` whose body has its value. That value stays on top of the saved cells,
    /// which are restored one at a time, the last one first.
    fn restore_cell(
        &mut self,
        task: Task,
        from: i64,
        count: i64,
        environment: &mut impl Environment,
    ) -> Transition {
        let value_of_body = self.stack.pop_value();
        // Beginning the body was the task's first progress, and each cell since has been one more.
        let cells_left = count - i64::from(task.progress - 1);
        if cells_left == 0 {
            self.stack.finish(0, value_of_body);
            return Transition::Silent;
        }
        let address = Address((from + cells_left - 1) as u32);
        let saved = self.stack.pop_value();
        self.stack.values.push(value_of_body);
        self.stack.note_progress();
        Transition::Step(write(environment, address, saved))
    }
}

/// Writes a cell, and describes that as an event.
fn write(environment: &mut impl Environment, address: Address, new: i64) -> Event {
    let old = environment.read(address);
    environment.write(address, new);
    Event::Write { address, old, new }
}
