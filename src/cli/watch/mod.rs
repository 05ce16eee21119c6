//! What `trace` and `profile` share: a run that is watched step by step, and a place for its text.

mod host;
mod output;
mod run;

pub use self::output::Output;
pub use self::run::{WatchedRun, Watcher};
