//! The single lines around the panes: the step, the timeline, the last answer and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::debug::{Debugger, Status};
use crate::host::Host;
use crate::kernel::Outcome;
use crate::source::printable;
use crate::terminal::commands::{Session, position_label};

/// A longer message is cut.
const MAX_MESSAGE_ROWS: usize = 3;
/// About what the status line needs for an operand's position and value. Its text gets the rest.
const STATUS_WORDS: usize = 56;
const MIN_QUOTED: usize = 12;

/// What the machine is doing while the picture is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// It waits for the user's next command.
    Stopped,
    /// It computes or sleeps.
    Running,
    /// The program waits for a key.
    WantsKey,
}

/// A key, and what it does.
pub struct Hint {
    key: &'static str,
    meaning: &'static str,
}

const fn hint(key: &'static str, meaning: &'static str) -> Hint {
    Hint { key, meaning }
}

/// The most useful come first, since a narrow window shows only those.
pub const STOPPED_HINTS: &[Hint] = &[
    hint("?", "help"),
    hint("q", "quit"),
    hint("s", "step"),
    hint("b", "back"),
    hint("o", "operand"),
    hint("c", "continue"),
    hint("e", "expansion"),
    hint(":", "command"),
    hint("r", "reverse"),
    hint("n", "next"),
    hint("g", "grid"),
    hint("f", "finish"),
    hint("Tab", "pane"),
    hint("z", "zoom"),
];
pub const PROMPT_HINTS: &[Hint] = &[
    hint("Enter", "do it"),
    hint("Esc", "cancel"),
    hint("Up", "earlier"),
    hint("help", "commands"),
];
pub const RUNNING_HINTS: &[Hint] =
    &[hint("Esc", "interrupt"), hint("other keys", "go to the program")];

/// The last answer, if it was short.
#[derive(Default)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

impl Message {
    /// A message that is no error.
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false }
    }

    /// The rows that it takes in a window `width` wide.
    pub fn rows(&self, width: u16) -> u16 {
        self.text.chars().count().div_ceil(width.into()).clamp(1, MAX_MESSAGE_ROWS) as u16
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let style = if self.is_error { Style::new().red().bold() } else { Style::new().bold() };
        Paragraph::new(Span::styled(&self.text, style))
            .wrap(Wrap { trim: true })
            .render(area, buffer);
    }
}

/// Where the run is, and what has just happened.
pub fn status(session: &Session<impl Host>, activity: Activity, width: u16) -> Line<'static> {
    let debugger = session.debugger();
    let max_quoted = usize::from(width).saturating_sub(STATUS_WORDS).max(MIN_QUOTED);
    let what = match activity {
        Activity::Stopped => printable(&session.happening(max_quoted)),
        Activity::Running => "running".into(),
        Activity::WantsKey => "the program waits for a key".into(),
    };
    let style = match debugger.status() {
        Status::Ended(Outcome::Faulted(_) | Outcome::Refused(_)) => Style::new().red(),
        _ => Style::new(),
    };
    let position = format!(" {}: ", position_label(debugger)).bold();
    Line::from(vec![position, what.into()]).style(style.reversed())
}

/// This step and the marks, among all the steps that have been run.
pub fn timeline(debugger: &Debugger<impl Host>, width: u16) -> Line<'static> {
    let furthest = debugger.furthest_step();
    let left_label = "0 ";
    let right_label = format!(" {furthest}");
    let length = usize::from(width) - left_label.len() - right_label.len();
    let column_of = |step: u64| {
        let scaled = u128::from(step) * (length as u128 - 1) / u128::from(furthest.max(1));
        (scaled as usize).min(length - 1)
    };

    let now = column_of(debugger.moment().step);
    let mut bar = vec!["─".dim(); length];
    bar[..now].fill("━".cyan());
    for &step in debugger.bookmarks().values() {
        bar[column_of(step)] = "◆".magenta();
    }
    bar[now] = "●".cyan().bold();

    let mut line = Line::from(left_label);
    line.extend(bar);
    line.push_span(right_label);
    line
}

/// A command that is being typed, with a cursor. The end of a long one stays in sight.
pub fn prompt(text: &str, width: u16) -> Line<'static> {
    let line = Line::from(vec![format!(":{}", printable(text)).into(), " ".reversed()]);
    if line.width() > width.into() { line.right_aligned() } else { line }
}

/// Those of `hints` that fit.
pub fn hints(hints: &[Hint], width: u16) -> Line<'static> {
    let mut line = Line::default();
    for Hint { key, meaning } in hints {
        if line.width() + key.len() + 1 + meaning.len() <= width.into() {
            line.extend([key.bold().cyan(), format!(" {meaning}  ").into()]);
        }
    }
    line
}
