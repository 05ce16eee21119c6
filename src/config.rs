//! The settings of one run, and what can be wrong with them.

use crate::engine::Engine;
use crate::fast::vm::WARM_CALLS;
use crate::source::printable;

/// The settings of one run. Start from [`Config::default`] and change what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// What `seed()` yields, and what `random` starts from.
    pub seed: u64,
    /// Argument 0.
    pub name: Vec<u8>,
    /// The arguments from 1 on.
    pub arguments: Vec<Vec<u8>>,
    /// The program's own flags, each without its `--` and with its value as it would be typed. A
    /// switch has an empty value.
    pub options: Vec<(String, Vec<u8>)>,
    /// The most frames that the stack may have.
    pub max_depth: u64,
    /// What runs the program.
    pub engine: Engine,
    /// A state is optimised when it has been called this often, or sooner. That changes only the
    /// speed, so this is for tests, whose programs are too short to reach optimised code otherwise.
    #[doc(hidden)]
    pub warm_calls: u16,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 0,
            name: b"mass".into(),
            arguments: Vec::new(),
            options: Vec::new(),
            max_depth: 10_000_000,
            engine: Engine::Auto,
            warm_calls: WARM_CALLS,
        }
    }
}

/// Why a machine could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The program declares no such flag.
    #[error("the program has no option `--{}`", printable(.0))]
    UnknownOption(String),
    /// A flag's value is not one that the program allows.
    #[error("`--{flag}` takes {}, not '{}'", printable(.expected), printable(.given))]
    BadValue {
        /// The flag, without its `--`.
        flag: String,
        /// What it takes, in words.
        expected: String,
        /// What it was given, cut short if it is long.
        given: String,
    },
    /// The system refused the memory.
    #[error("out of memory: the system refused a MASS of {0} cells")]
    OutOfMemory(usize),
}
