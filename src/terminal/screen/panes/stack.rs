//! The frames, each with its own locals.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use crate::debug::{Debugger, Frame, Local, Symbols};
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
    for (number, frame) in frames {
        // The running frame is selected unless the user has chosen another.
        let pointer = if number == selected && selected > 0 { "▶ " } else { "" };
        lines.push(heading(debugger.symbols(), pointer, &frame, width));
        lines.extend(locals(&frame.locals, debugger.mass(), changes, width));
    }
    canvas.draw_lines(lines);
    format!("stack, {depth} deep")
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
