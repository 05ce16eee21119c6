//! `mass test`
//!
//! A test is a state of the program, and the code that it tries is the very code of an ordinary
//! run. Only the host differs: it is a simulated [`World`], which the test arranges by requests.

mod command;
mod input;
mod output;
mod request;
mod results;
mod suite;
mod trial;
mod world;

pub use self::command::{DEFAULT_SEED, Flags, execute, find_test};
pub use self::world::World;
