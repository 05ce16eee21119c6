//! The program's own screen, as it was at this step.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use vt100::{Cell, Screen};

use super::{Pane, View};
use crate::debug::session::Session;
use crate::host::Host;
use crate::source::acts_on_terminal;

/// The columns and rows that have anything in them.
pub fn extent(screen: &Screen) -> (u16, u16) {
    let (rows, columns) = screen.size();
    let is_used = |cell: &Cell| {
        !cell.contents().trim().is_empty()
            || cell.inverse()
            || cell.bgcolor() != vt100::Color::Default
    };
    let end = |row| (0..columns).rfind(|&column| screen.cell(row, column).is_some_and(is_used));
    let ends = (0..rows).filter_map(|row| Some((end(row)? + 1, row + 1)));
    ends.fold((0, 0), |(widest, _), (width, rows)| (width.max(widest), rows))
}

impl View {
    pub(super) fn draw_output(
        &mut self,
        session: &Session<impl Host>,
        area: Rect,
        to: &mut Buffer,
    ) -> String {
        let Some(screen) = session.timeline.screen() else { return String::new() };
        let ((width, height), window) = (extent(screen), &mut self.windows[Pane::Output as usize]);
        // Follow the writing, but not a cursor that has only been sent home.
        let cursor = Some(screen.cursor_position().0).filter(|&row| row > 0);
        let focus = cursor.map(|row| (0, usize::from(row.min(height))));
        let rows = window.rows.show(height.into(), area.height, focus);
        let columns = window.columns.show(width.into(), area.width, None);
        let is_cut = rows.len() < height.into() || columns.len() < width.into();
        for (row, y) in rows.zip(area.y..) {
            for (column, x) in columns.clone().zip(area.x..) {
                let Some(cell) = screen.cell(row as u16, column as u16) else { continue };
                let text = cell.contents();
                let is_shown = !text.is_empty() && !text.contains(acts_on_terminal);
                let room = usize::from(area.right() - x);
                if !cell.is_wide_continuation() {
                    to.set_stringn(x, y, if is_shown { text } else { " " }, room, style(cell));
                }
            }
        }
        if is_cut { "the program's screen, in part" } else { "the program's screen" }.into()
    }
}

fn style(cell: &Cell) -> Style {
    let color = |color| match color {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    };
    let modifiers = [
        (cell.bold(), Modifier::BOLD),
        (cell.dim(), Modifier::DIM),
        (cell.italic(), Modifier::ITALIC),
        (cell.underline(), Modifier::UNDERLINED),
        (cell.inverse(), Modifier::REVERSED),
    ];
    let modifiers = modifiers.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    Style::new().fg(color(cell.fgcolor())).bg(color(cell.bgcolor())).add_modifier(modifiers)
}
