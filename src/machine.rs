//! A program being run: the core, its host, and the engine that moves it.

use std::fmt;

use crate::config::{Config, SetupError, set_options};
use crate::engine::{Engine, Runner};
use crate::fast::flow::PointId;
use crate::fast::vm::{Core, Observation, Observer};
use crate::host::{Host, Runtime};
use crate::kernel::{Event, Fault, FaultCause, Outcome, StateNumber};
use crate::program::Program;
use crate::source::Location;

/// A run of a [`Program`] with a [`Host`]. It can stop at any call, be cloned, and go on.
pub struct Machine<H> {
    pub(crate) core: Core,
    host: H,
    runner: Runner,
    /// Where the last step happened, until the machine moves on.
    stepped_at: Option<PointId>,
}

impl<H: Host> Machine<H> {
    /// A machine that is about to make its first call.
    pub fn new(program: &Program, host: H, config: &Config) -> Result<Self, SetupError> {
        let runtime = Runtime::new(
            [&config.name].into_iter().chain(&config.arguments).cloned().collect(),
            config.seed,
        );
        let core = Core::new(program.image.clone(), runtime, config.max_depth);
        let mut core =
            core.map_err(|_| SetupError::OutOfMemory(program.image.flow.layout.total as usize))?;
        set_options(program.options(), &config.options, &mut core.slots)?;
        Ok(Self { core, host, runner: Runner::new(config.engine), stepped_at: None })
    }

    /// Runs until the program ends, or has made `fuel` more calls of `f` and is about to make
    /// another. Once it has ended, every run gives that outcome again.
    pub fn run(&mut self, fuel: u64) -> Outcome {
        self.stepped_at = None;
        self.runner.run(&mut self.core, &mut self.host, fuel)
    }

    /// Advances by one event of the kernel as it is written. Steps and runs mix freely. The error
    /// is why there was no event: the program has ended, or the host suspended it.
    pub fn step(&mut self) -> Result<Event, Outcome> {
        let mut last = None;
        let outcome = self.run_observed(1, &mut |seen: Observation| last.replace(seen).is_some());
        let Some(Observation { event, pc, .. }) = last else {
            return Err(outcome.expect("an observer that saw nothing did not ask to stop"));
        };
        self.stepped_at = Some(self.core.image.bytecode.origins[pc.index()].point);
        Ok(event)
    }

    /// Like `run`, but tells `observer` each event. `None` if the observer asked to stop. The event
    /// of `exit`, `fail` or `trap` comes with its outcome, whatever the observer asks.
    pub(crate) fn run_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        self.stepped_at = None;
        self.core
            .run(fuel, observer, |core, observer| core.interpret(&mut self.host, observer, false))
    }
}

impl<H> Machine<H> {
    /// The whole MASS. The private range, which holds the locals, is at its end.
    pub fn mass(&self) -> &[i64] {
        &self.core.slots[..self.core.image.flow.layout.total as usize]
    }

    /// The MASS, to change between runs or steps.
    pub fn mass_mut(&mut self) -> &mut [i64] {
        &mut self.core.slots[..self.core.image.flow.layout.total as usize]
    }

    /// The fuel used so far: the calls of `f`, the first included.
    pub fn calls(&self) -> u64 {
        self.core.calls
    }

    /// The most frames that the stack has had.
    pub fn max_depth(&self) -> u64 {
        self.core.stack.greatest_depth
    }

    /// The running state: `a`. There is none before the first call and after the last return.
    pub fn state(&self) -> Option<StateNumber> {
        self.stack().next()
    }

    /// The states on the stack, from the running one outwards.
    pub fn stack(&self) -> impl Iterator<Item = StateNumber> {
        self.core.frames().map(|frame| frame.state)
    }

    /// Where in the source the last step happened, or the last run stopped.
    pub fn location(&self) -> Option<Location> {
        let image = &self.core.image;
        image
            .sources
            .locate(image.flow.code_map[self.stepped_at.unwrap_or(self.core.origin().point)].span)
    }

    /// Has `engine` do the runs from now on.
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

    pub(crate) fn parts_mut(&mut self) -> (&mut Core, &mut H) {
        (&mut self.core, &mut self.host)
    }

    /// The fault to report when there is no more fuel to give.
    #[cfg(feature = "debug")]
    pub(crate) fn out_of_fuel(&self) -> Fault {
        self.core.fault(&FaultCause::OutOfFuel { calls: self.calls() })
    }
}

impl<H: Clone> Machine<H> {
    /// Like `clone`, but lack of memory is an error. Untouched parts of the MASS stay unpaid for.
    pub fn try_clone(&self) -> Result<Self, SetupError> {
        let core = self.core.try_clone().map_err(|_| SetupError::OutOfMemory(self.mass().len()))?;
        Ok(Self {
            core,
            host: self.host.clone(),
            runner: Runner::new(self.runner.engine),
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
