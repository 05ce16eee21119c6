//! A program being run: its MASS and stack, its host, and the engine that moves it.

use std::fmt;
use std::sync::Arc;

use crate::config::{Config, SetupError};
use crate::engine::Engine;
use crate::fast::vm::{Bytecode, Core};
#[cfg(feature = "cli")]
use crate::fast::vm::{Observer, Until};
use crate::host::{Host, Runtime};
use crate::kernel::{Event, Outcome, Position, StateNumber};
#[cfg(feature = "debug")]
use crate::kernel::{Fault, FaultCause};
use crate::options::set_options;
use crate::program::Program;
use crate::runner::Runner;
use crate::source::Location;

/// A run of a [`Program`] with a [`Host`]. It can stop at any call, be cloned, and go on.
pub struct Machine<H> {
    program: Program,
    pub(crate) core: Core,
    host: H,
    runner: Runner,
    /// Where the last step happened, until the machine moves on.
    stepped_at: Option<Position>,
}

impl<H: Host> Machine<H> {
    /// A machine that is about to make its first call.
    pub fn new(program: &Program, host: H, config: &Config) -> Result<Self, SetupError> {
        Self::with_code(program, Arc::new(Bytecode::new(&program.image.flow)), host, config)
    }

    /// The same, for a run that will be observed. It starts with the plain code that the image has
    /// of the whole program, in whose terms observations are read.
    #[cfg(feature = "debug")]
    pub(crate) fn observable(
        program: &Program,
        host: H,
        config: &Config,
    ) -> Result<Self, SetupError> {
        Self::with_code(program, program.image.bytecode().clone(), host, config)
    }

    fn with_code(
        program: &Program,
        plain: Arc<Bytecode>,
        host: H,
        config: &Config,
    ) -> Result<Self, SetupError> {
        let arguments = [&config.name].into_iter().chain(&config.arguments).cloned().collect();
        let runtime = Runtime::new(arguments, config.seed);
        let mut core = Core::new(program.image.clone(), plain, runtime, config.max_depth)
            .map_err(|_| SetupError::OutOfMemory(program.kernel().layout.total as usize))?;
        set_options(program.options(), &config.options, &mut core.slots)?;
        let runner = Runner::new(config.engine, config.warm_calls);
        Ok(Self { program: program.clone(), core, host, runner, stepped_at: None })
    }

    /// Runs until the program ends, or has made `fuel` more calls of `f` and is about to make
    /// another. Once it has ended, every run gives that outcome again.
    pub fn run(&mut self, fuel: u64) -> Outcome {
        self.stepped_at = None;
        self.runner.run(&self.program, &mut self.core, &mut self.host, fuel)
    }

    /// Advances by one event of the kernel as it is written. Steps and runs mix freely. The error
    /// is why there was no event: the program has ended, or the host suspended it.
    pub fn step(&mut self) -> Result<Event, Outcome> {
        self.stepped_at = None;
        let (event, position) = self.runner.step(&self.program, &mut self.core, &mut self.host)?;
        self.stepped_at = Some(position);
        Ok(event)
    }
}

impl<H> Machine<H> {
    /// The whole MASS. The private range, which holds the locals, is at its end.
    pub fn mass(&self) -> &[i64] {
        &self.core.slots[..self.program.kernel().layout.total as usize]
    }

    /// The MASS, to change between runs or steps.
    pub fn mass_mut(&mut self) -> &mut [i64] {
        &mut self.core.slots[..self.program.kernel().layout.total as usize]
    }

    /// The fuel used so far: the calls of `f`, the first included.
    pub fn calls(&self) -> u64 {
        self.runner.tiny.as_ref().map_or(self.core.calls, |tiny| tiny.machine.calls)
    }

    /// The most frames that the stack has had.
    pub fn max_depth(&self) -> u64 {
        match &self.runner.tiny {
            Some(tiny) => tiny.machine.greatest_depth,
            None => self.core.stack.greatest_depth,
        }
    }

    /// The running state: `a`. There is none before the first call and after the last return.
    pub fn state(&self) -> Option<StateNumber> {
        self.stack().next()
    }

    /// The states on the stack, from the running one outwards.
    pub fn stack(&self) -> impl Iterator<Item = StateNumber> {
        let states: Box<dyn Iterator<Item = StateNumber> + Send + Sync> = match &self.runner.tiny {
            Some(tiny) => Box::new(tiny.frames().iter().rev().map(|frame| frame.a)),
            None => Box::new(self.core.frames().map(|frame| frame.state)),
        };
        states
    }

    /// Where in the source the last step happened, or the last run stopped.
    pub fn location(&self) -> Option<Location> {
        let image = &self.program.image;
        let position = self.stepped_at.unwrap_or_else(|| match &self.runner.tiny {
            Some(tiny) => tiny.position(),
            None => image.flow.code_map[self.core.origin().point].position(),
        });
        image.sources.locate(position.span)
    }

    /// Has `engine` run the program from the next call of `f` on. A change to or from
    /// [`Engine::Tiny`] copies the stack, and is put off for as long as there is no room for that.
    pub fn set_engine(&mut self, engine: Engine) {
        self.runner.engine = engine;
    }

    /// The host, to see what it has gathered.
    pub fn host(&self) -> &H {
        &self.host
    }

    /// The host, to give it more.
    pub fn host_mut(&mut self) -> &mut H {
        &mut self.host
    }

    /// Ends the run and gives the host back.
    pub fn into_host(self) -> H {
        self.host
    }
}

#[cfg(feature = "debug")]
impl<H: Host> Machine<H> {
    /// Like `run`, but tells `observer` each event, and gives no outcome if that asks to stop. The
    /// event of `exit`, `fail` or `trap` comes with its outcome, whatever the observer asks.
    ///
    /// It interprets plain code whatever the engine is, so it must not follow a run or a step on
    /// the tiny machine. To tell where the events happen, the machine must be [`Self::observable`].
    #[cfg(feature = "cli")]
    pub(crate) fn run_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        assert!(self.runner.tiny.is_none(), "the tiny machine has the stack");
        self.stepped_at = None;
        self.core.run(fuel, observer, |core, observer| {
            core.interpret(&mut self.host, observer, Until::Stopped)
        })
    }

    /// The fault to report when there is no more fuel to give.
    pub(crate) fn out_of_fuel(&self) -> Fault {
        self.fault(&FaultCause::OutOfFuel { calls: self.calls() })
    }

    /// The report of `cause` at the place where the machine has stopped.
    pub(crate) fn fault(&self, cause: &FaultCause) -> Fault {
        match &self.runner.tiny {
            Some(tiny) => tiny.fault(cause),
            None => self.core.fault(cause),
        }
    }
}

impl<H: Clone> Machine<H> {
    /// Like `clone`, but lack of memory is an error. Pages of zeros in the MASS take none.
    pub fn try_clone(&self) -> Result<Self, SetupError> {
        let out_of_memory = || SetupError::OutOfMemory(self.mass().len());
        Ok(Self {
            program: self.program.clone(),
            core: self.core.try_clone().map_err(|_| out_of_memory())?,
            host: self.host.clone(),
            runner: self.runner.try_clone().ok_or_else(out_of_memory)?,
            stepped_at: self.stepped_at,
        })
    }
}

impl<H: Clone> Clone for Machine<H> {
    /// Panics if the system refuses the memory; [`Machine::try_clone`] does not.
    fn clone(&self) -> Self {
        self.try_clone().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl<H> fmt::Debug for Machine<H> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Machine")
            .field("state", &self.state())
            .field("calls", &self.calls())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryHost;
    use crate::kernel::{BinaryOp, Kernel, Layout, Logic, Names, Node, Tree};
    use crate::source::{Diagnostics, FileRole, SourceMap, Span};

    /// The kernel `W(0, a) || 1 / (a - 3) & 0 || f(a + 1)`, from a front end of its own.
    fn kernel_without_notation(span: Span) -> Kernel {
        let mut tree = Tree::default();
        let mut add = |node| tree.push(node, span);
        let [zero, one, three] = [0, 1, 3].map(|number| add(Node::Number(number)));
        let a = add(Node::State);
        let write = add(Node::Write(zero, a));
        let divisor = add(Node::Binary(BinaryOp::Sub, a, three));
        let quotient = add(Node::Binary(BinaryOp::Div, one, divisor));
        let discarded = add(Node::Binary(BinaryOp::And, quotient, zero));
        let next = add(Node::Binary(BinaryOp::Add, a, one));
        let call = add(Node::Call(next));
        let root = add(Node::Logic(Logic::Or, [write, discarded, call].into()));
        let layout = Layout { public: 1, total: 1 };
        let names = Names::default();
        Kernel { tree, root, start: one, layout, data: Vec::new(), options: Vec::new(), names }
    }

    #[test]
    fn a_kernel_from_another_front_end_runs_on_every_engine() {
        let mut sources = SourceMap::default();
        let base = sources.add(FileRole::Main, "count.c".into(), "count\n".into()).base;
        let kernel = kernel_without_notation(Span { start: base, end: base + 5 });
        let program = Program::from_kernel(kernel, sources, Diagnostics::default()).unwrap();
        for engine in [Engine::Tiny, Engine::Interpreter, Engine::Jit] {
            let config = Config { engine, ..Config::default() };
            let mut machine = Machine::new(&program, MemoryHost::default(), &config).unwrap();
            let Outcome::Faulted(fault) = machine.run(10) else { panic!("no fault on {engine:?}") };
            assert_eq!(fault.location().unwrap().to_string(), "count.c:1:1");
            assert_eq!((machine.mass(), machine.calls(), machine.max_depth()), (&[3][..], 3, 1));
        }
    }

    /// The kernel `a - 1 || (R(0) + W(1, R(0) + f(2))) & 0`, with one node for both `R(0)`.
    /// Compiled code holds the inner one during the call, and has no use for the outer one.
    fn kernel_with_a_shared_operand() -> Kernel {
        let mut tree = Tree::default();
        let mut add = |node| tree.push(node, Span::NOWHERE);
        let [zero, one, two] = [0, 1, 2].map(|number| add(Node::Number(number)));
        let a = add(Node::State);
        let guard = add(Node::Binary(BinaryOp::Sub, a, one));
        let shared = add(Node::Read(zero));
        let call = add(Node::Call(two));
        let inner_sum = add(Node::Binary(BinaryOp::Add, shared, call));
        let write = add(Node::Write(one, inner_sum));
        let outer_sum = add(Node::Binary(BinaryOp::Add, shared, write));
        let discarded = add(Node::Binary(BinaryOp::And, outer_sum, zero));
        let root = add(Node::Logic(Logic::Or, [guard, discarded].into()));
        let layout = Layout { public: 2, total: 2 };
        let names = Names::default();
        Kernel { tree, root, start: one, layout, data: Vec::new(), options: Vec::new(), names }
    }

    #[test]
    fn a_shared_operand_survives_a_change_of_engine() {
        let kernel = kernel_with_a_shared_operand();
        let program = Program::from_kernel(kernel, SourceMap::default(), Diagnostics::default());
        let program = program.unwrap();
        for [engine, next] in [[Engine::Interpreter, Engine::Tiny], [Engine::Tiny, Engine::Jit]] {
            let config = Config { engine, ..Config::default() };
            let mut machine = Machine::new(&program, MemoryHost::default(), &config).unwrap();
            machine.mass_mut()[0] = 5;
            assert_eq!(machine.run(1), Outcome::OutOfFuel);
            machine.set_engine(next);
            assert_eq!(machine.run(1), Outcome::Exited(0));
            assert_eq!(machine.mass(), [5, 6], "from {engine:?}");
        }
    }
}
