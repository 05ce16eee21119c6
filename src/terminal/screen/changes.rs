//! Which of the cells in sight have changed lately.
//!
//! A cell is compared with its value when it was last drawn, so this costs a run nothing.

use ratatui::style::Style;
use rustc_hash::FxHashMap;

use crate::debug::Debugger;
use crate::debug::bits::Bits;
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
    /// What this step wrote: a cell, or in C a part of one.
    written: Option<Bits>,
    sightings: FxHashMap<Bits, Sighting>,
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
            Some(Event::Write { address, .. }) => {
                let in_c = debugger.in_dialect(|dialect, context| dialect.describe(context));
                Some(in_c.flatten().map_or(Bits::of_cell(address), |write| write.bits))
            }
            _ => None,
        };
    }

    /// The cell that this step wrote.
    pub fn written(&self) -> Option<Address> {
        self.written.map(|bits| Address(bits.cells().start))
    }

    pub fn written_bits(&self) -> Option<Bits> {
        self.written
    }

    /// Notes that a cell is drawn with `value`, and gives the style for it.
    pub fn sight(&mut self, address: Address, value: i64) -> Style {
        self.sight_bits(Bits::of_cell(address), value)
    }

    /// The same for any part of the MASS.
    pub fn sight_bits(&mut self, bits: Bits, value: i64) -> Style {
        let now = self.moves;
        let is_written = self.written.is_some_and(|written| written.overlaps(bits));
        let first = Sighting { value, drawn_at: now, changed_at: None };
        let sighting = self.sightings.entry(bits).or_insert(first);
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
