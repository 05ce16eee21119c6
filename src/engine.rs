//! The choice between the interpreter and native code.

#[cfg(feature = "jit")]
use crate::fast::native::Jit;
use crate::fast::vm::{Core, NoObserver};
use crate::host::Host;
use crate::kernel::Outcome;

/// What runs the program. The results are the same on all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The bytecode interpreter.
    Interpreter,
    /// Native code from the first call. Where there can be none, the interpreter.
    Jit,
    /// The interpreter, and native code for the states that turn out to be worth it.
    #[default]
    Auto,
}

/// The engine of one machine, with the native code that it has made.
pub(crate) struct Runner {
    pub engine: Engine,
    #[cfg(feature = "jit")]
    jit: Jit,
}

impl Runner {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            #[cfg(feature = "jit")]
            jit: Jit::default(),
        }
    }

    /// Not generic, so that the dispatch loop is compiled once, and with this crate's settings.
    pub fn run(&mut self, core: &mut Core, host: &mut dyn Host, fuel: u64) -> Outcome {
        let outcome = core.run(fuel, &mut NoObserver, |core, _| match self.engine {
            #[cfg(feature = "jit")]
            Engine::Jit => self.jit.run_eagerly(core, host),
            #[cfg(feature = "jit")]
            Engine::Auto => self.jit.run_where_it_pays(core, host),
            _ => core.interpret(host, &mut NoObserver, false),
        });
        outcome.expect("only an observer stops a run without an outcome")
    }
}
