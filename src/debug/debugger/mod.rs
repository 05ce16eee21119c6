//! The debugger's public methods. The files beside this one each add those of one subject.

mod breakpoints;
mod expressions;
mod integers;
mod looking;
mod moving;
mod past;
mod variables;

use std::collections::BTreeMap;
use std::fmt;

use super::error::Error;
use super::history::Timeline;
use super::motion::{ActiveMove, Run};
use super::names::Symbols;
use super::replay::Replay;
use super::save::save;
use super::settings::Settings;
use crate::kernel::Address;
use crate::{Config, Host, Program, SetupError};

/// A run of a [`Program`] that can be stepped through, forwards and backwards.
///
/// However often the run passes a step, its host is asked each question once and is given each
/// piece of output once. The host is used only while a [`Move`](super::Move) is being made.
///
/// A debugger stays on the thread that made it: it is neither `Send` nor `Sync`.
pub struct Debugger<H> {
    run: Run<H>,
    /// The move that is under way.
    active_move: Option<ActiveMove>,
    /// The number of the selected frame, from 0 for the running one.
    selected_frame: u64,
    bookmarks: BTreeMap<String, u64>,
}

/// What [`Debugger::set`] has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The cell that was set.
    pub address: Address,
    /// Its value before.
    pub old: i64,
    /// Its value now.
    pub new: i64,
    /// How many later steps had been run, and are now forgotten.
    pub steps_dropped: u64,
}

impl<H: Host> Debugger<H> {
    /// A debugger at step 0 of a new run. The engine that `config` names is not used.
    pub fn new(
        program: &Program,
        host: H,
        config: &Config,
        settings: &Settings,
    ) -> Result<Self, SetupError> {
        Timeline::new(program, host, config, settings, None).map(Self::on)
    }

    /// A debugger at step 0 of a recorded run. `host` is given the output. It is asked nothing,
    /// unless a cell is [set](Self::set) and the run so leaves the recording.
    pub fn replay(replay: &Replay, host: H, settings: &Settings) -> Result<Self, SetupError> {
        let Replay { program, config, fuel, recording } = replay;
        let settings = Settings { fuel: *fuel, ..settings.clone() };
        Timeline::new(program, host, config, &settings, Some(recording)).map(Self::on)
    }

    fn on(timeline: Timeline<H>) -> Self {
        Self {
            run: Run::new(timeline),
            active_move: None,
            selected_frame: 0,
            bookmarks: BTreeMap::new(),
        }
    }

    /// The program's names and source.
    pub fn symbols(&self) -> &Symbols {
        &self.run.symbols
    }

    /// The host, to see what it has gathered.
    pub fn host(&self) -> &H {
        self.run.timeline.host()
    }

    /// The host, to give it more input.
    pub fn host_mut(&mut self) -> &mut H {
        self.run.timeline.host_mut()
    }

    /// Ends the run and gives the host back.
    pub fn into_host(self) -> H {
        self.run.timeline.into_host()
    }

    /// Gives the current step a name. This replaces any earlier bookmark of that name.
    pub fn set_bookmark(&mut self, name: &str) {
        self.bookmarks.insert(name.into(), self.run.step());
    }

    /// The step of each bookmark, by name.
    pub fn bookmarks(&self) -> &BTreeMap<String, u64> {
        &self.bookmarks
    }

    /// The memory that snapshots take, which [`Settings::max_snapshot_bytes`] limits.
    pub fn snapshot_bytes(&self) -> usize {
        self.run.timeline.snapshot_bytes()
    }

    /// A recording of the run up to its [furthest step](Self::furthest_step), which `mass replay`
    /// and [`Replay::open`] accept. This takes as long as that run would without the debugger.
    ///
    /// A run in which a cell was [set](Self::set) cannot be saved.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        save(&self.run.timeline)
    }
}

impl<H: Host> fmt::Debug for Debugger<H> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Debugger")
            .field("step", &self.run.step())
            .field("status", &self.run.present().status)
            .finish_non_exhaustive()
    }
}
