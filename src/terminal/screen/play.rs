//! The picture while a program runs whose screen is too large to share the window with the panes.
//!
//! The program's screen comes first. The status and the hints get the rows that are left, so in a
//! window of 24 rows a game of 22 has both, one of 23 has the hints, and one of 24 has a word at
//! the end of its last row. If there is no room for that word, it covers the game, but only at first.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::bars::{RUNNING_HINTS, hints};
use super::panes::{Canvas, output};
use super::window::Window;
use crate::debug::Screen;

/// How long the hint may cover a corner of the game.
const TIME_TO_READ_HINT: Duration = Duration::from_secs(3);

/// Gives `screen` as much of `buffer` as it needs. It has had the window for `time_played`.
pub fn draw(screen: &Screen, status: Line, time_played: Duration, buffer: &mut Buffer) {
    let window = buffer.area;
    let spare_rows = window.height.saturating_sub(output::extent(screen).height);
    let heights = [Length((spare_rows >= 2).into()), Fill(1), Length((spare_rows >= 1).into())];
    let [top, middle, bottom] = Layout::vertical(heights).areas(window);
    status.render(top, buffer);
    output::draw(screen, Canvas { buffer, area: middle, window: &mut Window::default() });
    hints(RUNNING_HINTS, window.width).render(bottom, buffer);

    if spare_rows == 0 {
        let last_row = window.rows().next_back().unwrap_or_default();
        let hint = Line::from(" Esc interrupts ".reversed()).right_aligned();
        let taken = output::used_columns(screen, output::extent(screen).height - 1);
        let has_room = usize::from(taken) + hint.width() < window.width.into();
        if has_room || time_played < TIME_TO_READ_HINT {
            hint.render(last_row, buffer);
        }
    }
}
