//! Frames in words.

use super::wording::quote;
use crate::debug::{Debugger, Frame, Symbols};
use crate::host::Host;

/// `stack` never shows more frames than this.
const MAX_FRAMES: u64 = 100_000;

/// A line for each of the innermost `max_frames` frames.
pub fn backtrace(debugger: &Debugger<impl Host>, max_frames: u64) -> String {
    let depth = debugger.depth();
    if depth == 0 {
        return "no state is running".into();
    }
    let shown = depth.min(max_frames).min(MAX_FRAMES);
    let mut lines = Vec::new();
    for (number, frame) in (0..shown).zip(debugger.frames()) {
        lines.push(frame_line(debugger.symbols(), number, &frame));
    }
    match depth - shown {
        0 => {}
        hidden if depth > MAX_FRAMES => lines.push(format!("... {hidden} more")),
        hidden => lines.push(format!("... {hidden} more; `stack {depth}` shows all")),
    }
    lines.join("\n")
}

/// The selected frame's line of the backtrace, and the source line that it has reached.
pub fn selected_frame(debugger: &Debugger<impl Host>) -> String {
    let symbols = debugger.symbols();
    let number = debugger.selected_frame();
    let Some(frame) = debugger.frames().nth(number as usize) else { return String::new() };
    let mut text = frame_line(symbols, number, &frame);
    if let Some(line) = symbols.line_of(frame.code) {
        text += &format!("\n  {}", quote(&line));
    }
    text
}

/// `#1 state 18 (play) at anon.mass:150, in a macro used at anon.mass:163: x = 1, y = ?`
fn frame_line(symbols: &Symbols, number: u64, frame: &Frame) -> String {
    let mut text = format!("#{number} state {}", symbols.state(frame.state));
    if let Some(line) = symbols.line_of(frame.code) {
        text += &format!(" at {line}");
    }
    for line in symbols.macro_uses(frame.code) {
        text += &format!(", in a macro used at {line}");
    }
    for (index, local) in frame.locals.iter().enumerate() {
        let separator = if index == 0 { ":" } else { "," };
        let value = local.value.map_or("?".into(), |value| value.to_string());
        text += &format!("{separator} {} = {value}", local.name);
    }
    text
}
