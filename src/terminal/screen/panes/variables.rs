//! The variables of a C program: those of the selected frame, and then the globals.

use std::hash::BuildHasher;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use rustc_hash::FxBuildHasher;

use super::canvas::Canvas;
use crate::debug::{Debugger, Variable};
use crate::host::Host;
use crate::terminal::screen::changes::Changes;
use crate::terminal::screen::window::Focus;

/// Draws a row for each variable, and scrolls to the one that this step wrote.
pub fn draw(debugger: &Debugger<impl Host>, changes: &mut Changes, mut canvas: Canvas) -> String {
    let mut variables = debugger.variables(debugger.selected_frame()).next().unwrap_or_default();
    variables.extend(debugger.global_variables());

    let is_written =
        |it: &Variable| changes.written_bits().is_some_and(|bits| bits.overlaps(it.bits));
    let focus = variables.iter().position(is_written).map(|row| Focus::at(debugger.moment(), row));
    let shown = &variables[canvas.window.rows.show(variables.len(), canvas.area.height, focus)];
    // Scrolling sideways moves the values, and leaves the names.
    let longest = shown.iter().map(|variable| variable.value.len()).max().unwrap_or(0);
    let scrolled = canvas.window.columns.show(longest, 1, None).start;

    let mut lines = Vec::new();
    for variable in shown {
        let value: String = variable.value.chars().skip(scrolled).collect();
        let mut line = Line::from(format!("{} = ", variable.name));
        line.push_span(Span::styled(value, style_of(variable, changes)));
        line.push_span(format!("  {}", variable.type_name).dim());
        lines.push(line);
    }
    canvas.draw_lines(lines);
    "variables".into()
}

/// The style that says whether a variable has changed lately.
pub fn style_of(variable: &Variable, changes: &mut Changes) -> Style {
    if variable.cells.is_empty() {
        return Style::new();
    }
    // Its value may be many cells, so it is told from an earlier one by its text.
    changes.sight_bits(variable.bits, FxBuildHasher.hash_one(&variable.value).cast_signed())
}
