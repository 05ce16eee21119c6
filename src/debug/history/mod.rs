//! Time travel: a run in which every step can be visited again.
//!
//! A run is deterministic once the host's answers are known. So the debugger logs every answer, and
//! takes a snapshot of the machine at regular steps. To reach a step, it restores the last snapshot
//! before that step and replays from there with the logged answers:
//!
//! ```text
//! snapshots   S-------S-------S-------S----|        the run has got as far as the bar
//! goto                        ======>               restore, then replay
//! ```
//!
//! Only beyond the furthest step does the program meet its real host. Input is therefore read once,
//! and output is written once.
//!
//! # Words
//!
//! - A [`Replayer`] is a machine that counts its steps and can be restored from a snapshot. Two of
//!   them share one history.
//! - The *present* is the replayer that the user sees.
//! - The *scout* is the other. It is made on demand and looks at other steps, for instance to find
//!   where a call began. It has no host and no screen, so nothing that it does can be noticed.
//! - A *stretch* is the steps that a replayer makes without a pause. It ends at its [`Goal`], at an
//!   event that triggers a breakpoint, at a step where a snapshot is due or a cell was set, or
//!   after some milliseconds.
//! - A *slice* is the stretches that one call of `Debugger::proceed` makes.
//! - A replayer is *blocked* if it has run on from its last step and cannot make the next, because
//!   the host has suspended it or the recording has ended.

mod call_search;
mod depths;
mod emulator;
mod host_log;
mod live_host;
mod meter;
mod observer;
mod page_table;
mod paged_copy;
mod replayer;
mod run_history;
mod scout;
mod snapshots;
mod timeline;
mod triggers;
mod work;

pub use call_search::CallSearch;
pub use host_log::{LogPosition, LoggedHost};
pub use observer::{CallPattern, Goal};
pub use replayer::Replayer;
pub use scout::Scout;
pub use timeline::Timeline;
pub use triggers::{EventPattern, InstructionSet};
