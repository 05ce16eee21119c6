//! The room that a pane draws in.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::terminal::screen::window::Window;

/// A part of the picture, and how far the pane in it is scrolled.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub area: Rect,
    pub window: &'a mut Window,
}

impl Canvas<'_> {
    /// Draws as many of `lines` as fit, from the top.
    pub fn draw_lines<'l>(&mut self, lines: impl IntoIterator<Item = Line<'l>>) {
        for (row, line) in self.area.rows().zip(lines) {
            line.render(row, self.buffer);
        }
    }
}
