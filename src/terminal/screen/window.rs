//! The part of a pane's content that is in sight.

use std::ops::Range;

#[derive(Default)]
pub struct Window {
    pub rows: Axis,
    pub columns: Axis,
}

#[derive(Default)]
pub struct Axis {
    first: usize,
    room: usize,
    /// The step and the place that were last brought into sight. The user may scroll away from them.
    followed: Option<(u64, usize)>,
}

impl Axis {
    pub fn scroll(&mut self, by: isize) {
        self.first = self.first.saturating_add_signed(by);
    }

    pub fn turn_page(&mut self, by: isize) {
        self.scroll(by * self.room.max(2) as isize - by);
    }

    /// Which of `length` items to show in `room`. It moves only when a new `focus` is out of sight.
    pub fn show(&mut self, length: usize, room: u16, focus: Option<(u64, usize)>) -> Range<usize> {
        let room = usize::from(room);
        let is_new = focus != self.followed || room != self.room;
        (self.followed, self.room) = (focus, room);
        let margin = room / 5;
        if let Some((_, place)) = focus.filter(|_| is_new) {
            if place + margin < room {
                self.first = 0;
            } else if !(self.first + margin..self.first + room - margin).contains(&place) {
                self.first = place.saturating_sub(room / 2);
            }
        }
        self.first = self.first.min(length.saturating_sub(room));
        self.first..length.min(self.first + room)
    }
}
