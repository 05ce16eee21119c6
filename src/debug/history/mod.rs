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
//! Two machines move along one history. The *present* is the one that the user sees. The *scout*
//! is made on demand and looks at other steps, for instance to find where a call began. It has no
//! host and no screen, so nothing that it does can be noticed.

mod depths;
mod emulator;
mod entry_search;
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

pub use entry_search::EntrySearch;
pub use host_log::{LogPosition, LoggedHost};
pub use observer::{Entry, Goal};
pub use replayer::Replayer;
pub use scout::Scout;
pub use timeline::Timeline;
pub use triggers::{EventPattern, InstructionSet};
