//! One array in rows, as numbers or as a picture.

use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use crate::debug::Debugger;
use crate::host::Host;
use crate::terminal::commands::Grid;
use crate::terminal::screen::changes::Changes;
use crate::terminal::screen::window::Focus;

/// A narrower grid is a picture only if it holds nothing but 0 and 1.
const MIN_PICTURE_WIDTH: usize = 16;

/// How the cells in sight are drawn.
#[derive(Clone, Copy)]
enum Look {
    /// Each is a character: a dot for 0, and a block for the one other value.
    Picture {
        block: i64,
    },
    Numbers {
        digits: usize,
    },
}

impl Look {
    fn of(values: &[i64], width: usize) -> Self {
        let least = values.iter().copied().min().unwrap_or(0).min(0);
        let greatest = values.iter().copied().max().unwrap_or(0).max(0);
        let has_two_values = values.iter().all(|&value| value == 0 || value == greatest);
        if has_two_values && (greatest <= 1 || width >= MIN_PICTURE_WIDTH) {
            Self::Picture { block: greatest }
        } else {
            Self::Numbers { digits: least.to_string().len().max(greatest.to_string().len()) }
        }
    }

    fn text(self, value: i64) -> String {
        match self {
            Self::Picture { .. } => if value == 0 { "·" } else { "█" }.into(),
            Self::Numbers { digits } => format!("{value:digits$}"),
        }
    }

    /// What stands between two cells.
    fn gap(self) -> &'static str {
        match self {
            Self::Picture { .. } => "",
            Self::Numbers { .. } => " ",
        }
    }
}

/// Draws the cells of `grid`, and scrolls to the one that this step wrote.
pub fn draw(
    grid: &Grid,
    debugger: &Debugger<impl Host>,
    changes: &mut Changes,
    mut canvas: Canvas,
) -> String {
    let value_at = |index| grid.value(index, debugger.mass());
    let width = grid.width as usize;
    let written_index = changes.written_bits().and_then(|bits| grid.index_of(bits));
    let focus = |index| Focus::at(debugger.moment(), index);

    let row_focus = written_index.map(|index| focus(index / width));
    let rows = canvas.window.rows.show(grid.length.div_ceil(width), canvas.area.height, row_focus);
    let in_rows = rows.start * width..grid.length.min(rows.end * width);
    let look = Look::of(&Vec::from_iter(in_rows.map(value_at)), width);
    let pitch = (look.text(0).chars().count() + look.gap().len()) as u16;
    let column_focus = written_index.map(|index| focus(index % width));
    let columns = canvas.window.columns.show(width, canvas.area.width / pitch, column_focus);

    let mut lines = Vec::new();
    for row in rows.clone() {
        let mut line = Line::default();
        let indexes = columns.clone().map(|column| row * width + column);
        for index in indexes.filter(|&index| index < grid.length) {
            let value = value_at(index);
            let style = changes.sight_bits(grid.bits(index), value);
            line.extend([Span::styled(look.text(value), style), look.gap().into()]);
        }
        lines.push(line);
    }
    canvas.draw_lines(lines);

    let mut title = format!("{}, {width} wide", grid.name);
    if let Look::Picture { block: block @ 2.. } = look {
        title += &format!(", █ is {block}");
    }
    let first_in_sight = rows.start * width + columns.start;
    if first_in_sight > 0 {
        title += &format!(", from {first_in_sight}");
    }
    title
}
