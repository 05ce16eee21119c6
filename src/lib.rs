//! MASS is a tiny virtual machine. A program is one boolean expression that calls itself, with
//! numbered states and one array of 64-bit cells, the MASS.
//!
//! Compile a [`Program`], give a [`Machine`] a [`Host`] for its input and output, and run it for
//! some fuel. Running out of fuel is not an error: look at the MASS, change it, and go on.
//!
//! ```
//! use mass::{Config, Machine, MemoryHost, Outcome, Program};
//!
//! let source = r#"
//!     cell limit, sum;
//!     do 1 {
//!         for (i, 0, limit) { sum += i; }
//!         print("%d\n", sum);
//!     }
//! "#;
//! let program = Program::compile("sum.mass", source)?;
//! let limit = program.address_of("limit").ok_or("no such cell")?;
//! let sum = program.address_of("sum").ok_or("no such cell")?;
//!
//! let mut machine = Machine::new(&program, MemoryHost::default(), &Config::default())?;
//! machine.mass_mut()[limit.index()] = 100;
//!
//! // One call for state 1, and one for each round of the loop.
//! assert_eq!(machine.run(6), Outcome::OutOfFuel);
//! assert_eq!(machine.mass()[sum.index()], 1 + 2 + 3 + 4);
//!
//! assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
//! assert_eq!(machine.host().output(), b"4950\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! All are on by default. Without `cli`, the library does no input or output of its own.
//!
//! - `c`: programs written in C.
//! - `cli`: the `mass` command, with its terminal host and the debugger's screen. It needs `editor`.
//! - `debug`: the module `debug`, which steps through a run in both directions.
//! - `editor`: the module `editor`, which answers an editor's questions. It needs `debug`.
//! - `jit`: native code, through Cranelift.

#![cfg_attr(fuzzing, allow(missing_docs))]

// In the order of the layers: each imports only from those above it.
mod source;

mod kernel;

mod host;

mod tiny;

mod notation;

#[cfg(feature = "c")]
mod c;

mod fast;

#[cfg(feature = "c")]
mod c_program;
mod compile_error;
mod config;
mod engine;
mod flags;
mod formatting;
mod machine;
mod options;
mod program;
mod runner;
mod tiny_run;
#[cfg(test)]
mod warming_tests;

#[cfg(feature = "debug")]
pub mod debug;

#[cfg(feature = "editor")]
pub mod editor;

#[cfg(feature = "cli")]
mod terminal;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(all(fuzzing, feature = "cli"))]
#[doc(hidden)]
pub mod fuzzing;

pub use compile_error::CompileError;
pub use config::{Config, SetupError};
pub use engine::Engine;
pub use flags::Flag;
pub use formatting::format_source;
pub use host::{Host, MemoryHost, Question, Stream, Suspend};
pub use kernel::{Address, Event, Fault, Outcome, StateNumber};
pub use machine::Machine;
pub use program::{DEFAULT_MAX_MEMORY, Program};
#[cfg(feature = "c")]
pub use source::COptions;
pub use source::{Loader, Location, Source};
