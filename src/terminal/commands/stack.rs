//! Frames in words.

use super::wording::quote;
use crate::debug::{Debugger, Frame, Symbols, Variable};
use crate::host::Host;

/// `stack` never has more lines than this.
const MAX_FRAMES: u64 = 100_000;
/// Nor do its lines stand for more frames than this, which is more than C's stack can hold.
const MAX_FOLDED_FRAMES: usize = 1 << 20;

/// A line for each of the innermost `max_frames` frames. In C, equal frames in a row count as one.
pub fn backtrace(debugger: &Debugger<impl Host>, max_frames: u64) -> String {
    let depth = debugger.depth();
    if depth == 0 {
        return "no state is running".into();
    }
    let mut lines = Vec::new();
    let mut shown = 0;
    let mut texts = frame_texts(debugger, 0).take(MAX_FOLDED_FRAMES).peekable();
    while (lines.len() as u64) < max_frames.min(MAX_FRAMES)
        && let Some(text) = texts.next()
    {
        let first = shown;
        shown += 1;
        // A recursion in C can be thousands of calls that are all alike.
        while debugger.symbols().is_c() && texts.next_if_eq(&text).is_some() {
            shown += 1;
        }
        let last = if shown - first > 1 { format!("-{}", shown - 1) } else { String::new() };
        lines.push(format!("#{first}{last} {text}"));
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
    let mut text =
        format!("#{number} {}", frame_texts(debugger, number).next().unwrap_or_default());
    if let Some(line) = symbols.line_of(frame.code) {
        text += &format!("\n  {}", quote(&line));
    }
    text
}

/// What there is to say of each frame from number `first` outwards.
fn frame_texts(debugger: &Debugger<impl Host>, first: u64) -> impl Iterator<Item = String> {
    let symbols = debugger.symbols();
    let mut variables = debugger.variables(first);
    debugger.frames().skip(first as usize).map(move |frame| match variables.next() {
        Some(variables) => call_text(symbols, &frame, &variables),
        None => state_text(symbols, &frame),
    })
}

/// `fact(n = 3) at fact.c:4: result = 2`
fn call_text(symbols: &Symbols, frame: &Frame, variables: &[Variable]) -> String {
    let list = |are_parameters| {
        let listed = variables.iter().filter(|variable| variable.is_parameter == are_parameters);
        listed.map(Variable::to_string).collect::<Vec<_>>().join(", ")
    };
    let mut text = format!("{}({})", symbols.function_name(frame.state), list(true));
    if symbols.is_library(frame.state) {
        return text + " in the library";
    }
    if let Some(line) = symbols.line_of(frame.code) {
        text += &format!(" at {line}");
    }
    let locals = list(false);
    if locals.is_empty() { text } else { format!("{text}: {locals}") }
}

/// `state 18 (play) at anon.mass:150, in a macro used at anon.mass:163: x = 1, y = ?`
fn state_text(symbols: &Symbols, frame: &Frame) -> String {
    let mut text = format!("state {}", symbols.state(frame.state));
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
