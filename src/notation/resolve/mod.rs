//! What a name means where it stands: an argument of a macro, a local, an item or a built-in.
//!
//! Every use of a macro has an environment of its own. An expression is always expanded in the
//! environment in which it was written, and a local is found by its name and its environment. That
//! is all of hygiene. With `def swap(x, y) = { let t = x; x = y; y = t; };`, the use `swap(t, u)`
//! has two locals called `t`: the argument is looked up in the caller's environment, and the
//! macro's own `t` in the new one.

mod built_in;
mod environment;
mod members;
mod resolver;
mod spelling;
mod types;
mod unknown;

pub use built_in::BuiltIn;
pub use environment::{Argument, Environment, EnvironmentId};
pub use members::{no_field, unknown_record};
pub use resolver::{Callee, Meaning, RUNNING_STATE, Resolver};
pub use types::{Array, Type};
pub use unknown::unknown;
