//! Gives a run to the engine that its user chose, and moves it when they choose another.
//!
//! The MASS is the same array for every engine. The interpreter and native code also share their
//! stack, but the tiny machine has one of its own. So changing to it or from it means translating
//! the stack, which is done when the run is next about to make a call.

use crate::engine::Engine;
#[cfg(feature = "jit")]
use crate::fast::native::Jit;
use crate::fast::vm::{Core, NoObserver, Observation, Transfer, Until};
use crate::host::Host;
use crate::kernel::{Event, Outcome, Position};
use crate::program::Program;
use crate::tiny;
use crate::tiny_run::TinyRun;

/// The engine of one machine.
pub(crate) struct Runner {
    /// The engine that the user chose. The stack may still be with the one before it.
    pub engine: Engine,
    /// The run on the tiny machine. While there is one, it has the stack and counts the calls, and
    /// only the MASS and the runtime of the [`Core`] are in use.
    pub tiny: Option<TinyRun>,
    /// The calls that make a state warm, unless the engine wants native code at once.
    warm_calls: u16,
    transfer: Transfer,
    #[cfg(feature = "jit")]
    jit: Jit,
}

impl Runner {
    pub fn new(engine: Engine, warm_calls: u16) -> Self {
        Self {
            engine,
            tiny: None,
            warm_calls,
            transfer: Transfer::default(),
            #[cfg(feature = "jit")]
            jit: Jit::default(),
        }
    }

    /// A runner for a clone of the machine. It will compile its own native code.
    pub fn try_clone(&self) -> Option<Self> {
        let tiny = match &self.tiny {
            Some(tiny) => Some(tiny.try_clone()?),
            None => None,
        };
        Some(Self { tiny, ..Self::new(self.engine, self.warm_calls) })
    }

    /// Runs for `fuel` calls. The host is not generic, so that the engines are compiled once, with
    /// this crate's settings.
    pub fn run(
        &mut self,
        program: &Program,
        core: &mut Core,
        host: &mut dyn Host,
        fuel: u64,
    ) -> Outcome {
        self.begin_on_tiny_if_chosen(program, core);
        if self.must_move_stack() {
            // A run without fuel stops just before its next call, where the stack can be moved.
            match self.run_on_current_engine(core, host, 0) {
                Outcome::OutOfFuel => self.move_stack(program, core),
                outcome => return outcome,
            }
        }
        self.run_on_current_engine(core, host, fuel)
    }

    /// Advances by one event, and says where that happened.
    pub fn step(
        &mut self,
        program: &Program,
        core: &mut Core,
        host: &mut dyn Host,
    ) -> Result<(Event, Position), Outcome> {
        self.begin_on_tiny_if_chosen(program, core);
        if self.must_move_stack() {
            match self.step_on_current_engine(core, host, 0) {
                Err(Outcome::OutOfFuel) => self.move_stack(program, core),
                step => return step,
            }
        }
        self.step_on_current_engine(core, host, 1)
    }

    /// A run that has not begun has no stack to move, so the tiny machine can have it at once.
    fn begin_on_tiny_if_chosen(&mut self, program: &Program, core: &Core) {
        if self.engine == Engine::Tiny && self.tiny.is_none() && core.has_not_begun() {
            let machine = tiny::Machine::new(program.kernel(), core.max_depth);
            self.tiny = Some(TinyRun::new(program, machine));
        }
    }

    /// Whether the stack is with the wrong engine.
    fn must_move_stack(&self) -> bool {
        let wants_tiny = self.engine == Engine::Tiny;
        wants_tiny != self.tiny.is_some()
    }

    /// Moves the stack of a run that is about to make a call. If there is no memory for the new
    /// stack, the run stays with the engine that it has.
    fn move_stack(&mut self, program: &Program, core: &mut Core) {
        match &self.tiny {
            Some(tiny) => {
                if self.transfer.import(&tiny.machine, core).is_ok() {
                    self.tiny = None;
                }
            }
            None => {
                let machine = self.transfer.export(core).ok();
                self.tiny = machine.map(|machine| TinyRun::new(program, machine));
            }
        }
    }

    /// Runs on the engine that has the stack, whether or not that is the chosen one.
    fn run_on_current_engine(
        &mut self,
        core: &mut Core,
        host: &mut dyn Host,
        fuel: u64,
    ) -> Outcome {
        if let Some(tiny) = &mut self.tiny {
            return tiny.run(core, host, fuel);
        }
        // Native code is made from optimised code.
        core.warm_calls = if self.engine == Engine::Jit { 1 } else { self.warm_calls };
        #[cfg(feature = "jit")]
        self.jit.start_run(fuel);
        let outcome = core.run(fuel, &mut NoObserver, |core, _| match self.engine {
            #[cfg(feature = "jit")]
            Engine::Jit => self.jit.run_eagerly(core, host),
            #[cfg(feature = "jit")]
            Engine::Auto => self.jit.run_where_it_pays(core, host),
            _ => core.interpret(host, &mut NoObserver, Until::Stopped),
        });
        outcome.expect("only an observer stops a run without an outcome")
    }

    /// Makes a step on the engine that has the stack. Native code makes no events, so the
    /// interpreter steps in its place.
    fn step_on_current_engine(
        &mut self,
        core: &mut Core,
        host: &mut dyn Host,
        fuel: u64,
    ) -> Result<(Event, Position), Outcome> {
        if let Some(tiny) = &mut self.tiny {
            return tiny.step(core, host, fuel);
        }
        let mut observed = None;
        let mut stop_at_once = |observation: Observation| {
            observed = Some(observation);
            false
        };
        let outcome = core.run(fuel, &mut stop_at_once, |core, observer| {
            core.interpret(host, observer, Until::Stopped)
        });
        let Some(Observation { event, pc, .. }) = observed else {
            return Err(outcome.expect("an observer that saw nothing did not ask to stop"));
        };
        let point = core.plain.origins[pc.index()].point;
        Ok((event, core.image.flow.code_map[point].position()))
    }
}
