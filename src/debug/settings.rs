//! What a debugger is told besides the program, its host and its `Config`.

use super::screen::ScreenSize;

/// The settings of a [`Debugger`](super::Debugger). Start from [`Settings::default`] and change
/// what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The number of calls after which the run faults. A recording brings its own.
    pub fuel: Option<u64>,
    /// The size of the terminal on which to follow the program's output. Without one, the debugger
    /// has no [screen](super::Debugger::screen) and saves the work of keeping it.
    pub screen: Option<ScreenSize>,
    /// The number of steps from one snapshot to the next. Going back replays up to so many, which
    /// takes a millisecond or two by default.
    pub snapshot_interval: u64,
    /// The most snapshots to keep. Beyond that, those far from the current step are thinned out.
    pub max_snapshots: usize,
    /// The most memory that snapshots may take, besides one whole copy of the machine.
    pub max_snapshot_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fuel: None,
            screen: None,
            snapshot_interval: 1 << 18,
            max_snapshots: 1024,
            max_snapshot_bytes: 128 << 20,
        }
    }
}
