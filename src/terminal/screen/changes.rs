//! Which of the cells in sight have changed lately.
//!
//! A cell is compared with its value when it was last drawn, so this costs a run nothing.

use ratatui::style::Style;
use rustc_hash::FxHashMap;

use crate::debug::Debugger;
use crate::host::Host;
use crate::kernel::{Address, Event};

/// For how many moves a change counts as recent.
const RECENT_MOVES: u64 = 4;

/// The cells that were drawn lately, with the values that they had.
#[derive(Default)]
pub struct Changes {
    step: u64,
    /// How often the step has changed.
    moves: u64,
    /// The cell that this step wrote.
    written: Option<Address>,
    sightings: FxHashMap<Address, Sighting>,
}

struct Sighting {
    value: i64,
    /// The move after which the cell was last drawn.
    drawn_at: u64,
    /// The move after which it was last seen to have changed.
    changed_at: Option<u64>,
}

impl Changes {
    /// Must be called before each picture is drawn.
    pub fn look_at(&mut self, debugger: &Debugger<impl Host>) {
        let step = debugger.moment().step;
        if step != self.step {
            // No one knows when a cell changed while it was out of sight.
            self.sightings.retain(|_, sighting| sighting.drawn_at == self.moves);
            self.step = step;
            self.moves += 1;
        }
        self.written = match debugger.last_step().map(|step| step.event) {
            Some(Event::Write { address, .. }) => Some(address),
            _ => None,
        };
    }

    /// The cell that this step wrote.
    pub fn written(&self) -> Option<Address> {
        self.written
    }

    /// Notes that a cell is drawn with `value`, and gives the style for it.
    pub fn sight(&mut self, address: Address, value: i64) -> Style {
        let now = self.moves;
        let is_written = self.written == Some(address);
        let first = Sighting { value, drawn_at: now, changed_at: None };
        let sighting = self.sightings.entry(address).or_insert(first);
        if is_written || sighting.value != value {
            sighting.changed_at = Some(now);
        }
        sighting.value = value;
        sighting.drawn_at = now;

        if is_written {
            Style::new().yellow().bold().reversed()
        } else if sighting.changed_at.is_some_and(|then| now - then < RECENT_MOVES) {
            Style::new().yellow().bold()
        } else if value == 0 {
            Style::new().dim()
        } else {
            Style::new()
        }
    }
}
