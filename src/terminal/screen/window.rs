//! The part of a pane's content that is in sight.

use std::ops::Range;

use crate::debug::Moment;

/// How far a pane is scrolled, down and across.
#[derive(Default)]
pub struct Window {
    pub rows: Axis,
    pub columns: Axis,
}

/// An item to bring into sight. That is done once, so that the user can scroll away from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Focus {
    pub index: usize,
    /// Where the run is, if the same item is to be brought back into sight after each move.
    pub moment: Option<Moment>,
}

impl Focus {
    /// Item `index`, which matters because the run is at `moment`.
    pub fn at(moment: Moment, index: usize) -> Self {
        Self { index, moment: Some(moment) }
    }
}

/// The scrolling of a pane in one direction.
#[derive(Default)]
pub struct Axis {
    /// The first item in sight.
    first: usize,
    /// How many items there was room for when the pane was last drawn.
    room: usize,
    /// The focus at that time.
    focus: Option<Focus>,
}

impl Axis {
    pub fn scroll(&mut self, items: isize) {
        self.first = self.first.saturating_add_signed(items);
    }

    /// Pages overlap by one item.
    pub fn turn_pages(&mut self, pages: isize) {
        self.scroll(pages * (self.room.max(2) as isize - 1));
    }

    /// Which of `length` items to show in `room`. It scrolls only if a new focus is near an edge.
    pub fn show(&mut self, length: usize, room: u16, focus: Option<Focus>) -> Range<usize> {
        let room = usize::from(room);
        let is_new = focus != self.focus || room != self.room;
        self.focus = focus;
        self.room = room;
        if is_new && let Some(Focus { index, .. }) = focus {
            let margin = room / 5;
            if index + margin < room {
                self.first = 0;
            } else if !(self.first + margin..self.first + room - margin).contains(&index) {
                self.first = index.saturating_sub(room / 2);
            }
        }
        self.first = self.first.min(length.saturating_sub(room));
        self.first..length.min(self.first + room)
    }
}
