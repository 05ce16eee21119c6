//! The frames, each with its own locals.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::variables::style_of;
use crate::debug::{Debugger, Frame, Local, Symbols, Variable};
use crate::host::Host;
use crate::terminal::screen::changes::Changes;
use crate::terminal::screen::window::Focus;

/// Draws the frames from the selected one outwards.
pub fn draw(debugger: &Debugger<impl Host>, changes: &mut Changes, mut canvas: Canvas) -> String {
    let depth = debugger.depth() as usize;
    let selected = debugger.selected_frame() as usize;
    let width = usize::from(canvas.area.width);
    // A stack may be millions deep, so the pane scrolls by frames and looks only at those in sight.
    // The frame above the selected one is its callee, which is worth seeing too.
    let focus = Focus::at(debugger.moment(), selected.saturating_sub(1));
    let first = canvas.window.rows.show(depth, 1, Some(focus)).start;

    let mut lines = Vec::new();
    let frames = debugger.frames().enumerate().skip(first).take(canvas.area.height.into());
    let mut variables = debugger.variables(first as u64);
    for (number, frame) in frames {
        // The running frame is selected unless the user has chosen another.
        let pointer = if number == selected && selected > 0 { "▶ " } else { "" };
        if let Some(variables) = variables.next() {
            lines.push(call(debugger.symbols(), pointer, &frame, &variables, changes));
            continue;
        }
        lines.push(heading(debugger.symbols(), pointer, &frame, width));
        lines.extend(locals(&frame.locals, debugger.mass(), changes, width));
    }
    canvas.draw_lines(lines);
    format!("stack, {depth} deep")
}

/// `fact:4 n=3`. A frame of C gets one row, since another pane has the rest of its variables.
fn call(
    symbols: &Symbols,
    pointer: &'static str,
    frame: &Frame,
    variables: &[Variable],
    changes: &mut Changes,
) -> Line<'static> {
    let name = symbols.function_name(frame.state).to_owned();
    if symbols.is_library(frame.state) {
        return Line::from(vec![pointer.green(), name.dim()]);
    }
    let mut row = Line::from(vec![pointer.green(), name.bold()]);
    row.extend(symbols.line_of(frame.code).map(|line| format!(":{}", line.number).dim()));
    for parameter in variables.iter().filter(|variable| variable.is_parameter) {
        row.push_span(format!(" {}=", parameter.name));
        row.push_span(Span::styled(parameter.value.clone(), style_of(parameter, changes)));
    }
    row
}

/// `13 (draw) anon.mass:118`, or `13 (draw) :118` if that is too wide.
fn heading(symbols: &Symbols, pointer: &'static str, frame: &Frame, width: usize) -> Line<'static> {
    let state = symbols.state(frame.state).to_string();
    let mut heading = Line::from(vec![pointer.green(), state.bold()]);
    if let Some(line) = symbols.line_of(frame.code) {
        let position = format!(" {line}");
        let fits = heading.width() + position.len() <= width;
        heading.push_span(if fits { position } else { format!(" :{}", line.number) }.dim());
    }
    heading
}

/// `n=1 r=?`, on as many lines as that takes.
fn locals(
    locals: &[Local],
    mass: &[i64],
    changes: &mut Changes,
    width: usize,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for local in locals {
        let value = match local.value {
            Some(value) if value == mass[local.address.index()] => {
                Span::styled(value.to_string(), changes.sight(local.address, value))
            }
            // The cell belongs to a deeper call for now, so its changes are not this local's.
            Some(kept) => Span::styled(kept.to_string(), Style::new()),
            None => "?".into(),
        };
        let name = Span::from(format!(" {}=", local.name));
        match lines.last_mut() {
            Some(line) if line.width() + name.width() + value.width() <= width => {
                line.extend([name, value]);
            }
            _ => lines.push(Line::from(vec![" ".into(), name, value])),
        }
    }
    lines
}
