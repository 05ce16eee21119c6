//! The program's own screen, as it was at this step.

use ratatui::layout::Size;
use ratatui::style::{Color, Modifier, Style};

use super::canvas::Canvas;
use crate::debug::{self, Screen, ScreenCell};
use crate::source::acts_on_terminal;
use crate::terminal::screen::window::Focus;

/// The size of the part of `screen` that has anything on it, from its top left corner.
pub fn extent(screen: &Screen) -> Size {
    let mut extent = Size::ZERO;
    for row in 0..screen.size().rows {
        let width = used_columns(screen, row);
        if width > 0 {
            extent = Size::new(extent.width.max(width), row + 1);
        }
    }
    extent
}

/// How many columns of `row` there are up to the last that has anything in it.
pub fn used_columns(screen: &Screen, row: u16) -> u16 {
    let is_used = |cell: ScreenCell| {
        !cell.text.trim().is_empty()
            || cell.is_wide_continuation
            || cell.style.inverse
            || cell.style.background != debug::Color::Default
    };
    let mut columns = 0..screen.size().columns;
    let last = columns.rfind(|&column| screen.cell(row, column).is_some_and(is_used));
    last.map_or(0, |column| column + 1)
}

/// Draws as much of `screen` as fits, around its cursor.
pub fn draw(screen: &Screen, canvas: Canvas) -> String {
    let Canvas { buffer, area, window } = canvas;
    let extent = extent(screen);
    // The pane follows the writing, but not a cursor that has only been sent home.
    let focus = match screen.cursor().row {
        0 => None,
        row => Some(Focus { index: row.min(extent.height).into(), moment: None }),
    };
    let rows = window.rows.show(extent.height.into(), area.height, focus);
    let columns = window.columns.show(extent.width.into(), area.width, None);
    let is_whole = Size::new(columns.len() as u16, rows.len() as u16) == extent;

    for (row, y) in rows.zip(area.y..) {
        let used = columns.start..columns.end.min(used_columns(screen, row as u16).into());
        for (column, x) in used.zip(area.x..) {
            let Some(cell) = screen.cell(row as u16, column as u16) else { continue };
            if cell.is_wide_continuation {
                continue;
            }
            let is_visible = !cell.text.is_empty() && !cell.text.contains(acts_on_terminal);
            let text = if is_visible { cell.text } else { " " };
            buffer.set_stringn(x, y, text, (area.right() - x).into(), style(&cell.style));
        }
    }
    if is_whole { "the program's screen" } else { "the program's screen, in part" }.into()
}

fn style(style: &debug::Style) -> Style {
    let mut modifiers = Modifier::empty();
    modifiers.set(Modifier::BOLD, style.bold);
    modifiers.set(Modifier::DIM, style.dim);
    modifiers.set(Modifier::ITALIC, style.italic);
    modifiers.set(Modifier::UNDERLINED, style.underline);
    modifiers.set(Modifier::REVERSED, style.inverse);
    Style::new().fg(color(style.foreground)).bg(color(style.background)).add_modifier(modifiers)
}

fn color(color: debug::Color) -> Color {
    match color {
        debug::Color::Default => Color::Reset,
        debug::Color::Indexed(index) => Color::Indexed(index),
        debug::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    }
}
