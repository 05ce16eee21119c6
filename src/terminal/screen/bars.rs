//! The single lines around the panes: the step, the timeline, the last answer and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Activity, View};
use crate::debug::session::{self, Session};
use crate::debug::timeline::Phase;
use crate::host::Host;
use crate::kernel::Outcome;
use crate::source::printable;

const KEYS: &str = "\
A step is a call, a return, a write or a host call. The marked expression is
the one that made this step. Recent writes are yellow.

s or Right  step forward               b or Left   step back
n           step over a call or loop   f           finish this state
c           continue to a breakpoint   r           the same, backwards
< >         the first, the last step   [ ]         leap along the timeline
Esc, Ctrl-C interrupt a run            q           quit

:           type a command             p w B       print, watch, break
e           source or expansion        g G + -     grid: open, close, width
Tab         choose a pane              z           zoom it
Up Down j k scroll it; h l sideways    J K         by pages

While the program runs, all other keys go to it, and Ctrl-E gives it Esc.
In the stack, ? is a local that a recursive call had no need to keep.

The commands:";

pub fn help() -> String {
    format!("{KEYS}\n{}", session::help())
}

impl View {
    pub(super) fn draw_status(
        session: &Session<impl Host>,
        activity: Activity,
        area: Rect,
        to: &mut Buffer,
    ) {
        let what = match activity {
            Activity::Stopped => printable(&session.happening()),
            Activity::Running => "running".into(),
            Activity::WantsKey => "the program waits for a key".into(),
        };
        let style = match session.timeline.phase() {
            Phase::Ended(Outcome::Faulted(_) | Outcome::Refused(_)) => Style::new().red(),
            _ => Style::new(),
        };
        let step = format!(" step {}: ", session.timeline.step()).bold();
        Line::from(vec![step, what.into()]).style(style.reversed()).render(area, to);
    }

    pub(super) fn draw_timeline(session: &Session<impl Host>, area: Rect, to: &mut Buffer) {
        let (now, frontier) = (session.timeline.step(), session.timeline.frontier());
        let (start, end) = ("0 ", format!(" {frontier}"));
        let length = usize::from(area.width) - start.len() - end.len();
        let place = |step| (step as u128 * (length as u128 - 1) / frontier.max(1) as u128) as usize;
        let stretch = |at| if at < place(now) { "━".cyan() } else { "─".dim() };
        let mut bar: Vec<_> = (0..length).map(stretch).collect();
        session.marks.values().for_each(|&step| bar[place(step)] = "◆".magenta());
        bar[place(now)] = "●".cyan().bold();
        Line::from_iter([start.into()].into_iter().chain(bar).chain([end.into()])).render(area, to);
    }

    pub(super) fn draw_message(&self, activity: Activity, area: Rect, to: &mut Buffer) {
        if let Some(prompt) = &self.prompt {
            let text = format!(":{}", printable(&String::from_utf8_lossy(&prompt.bytes)));
            let line = Line::from(vec![text.into(), " ".reversed()]);
            // The end of a long line stays in sight.
            let is_long = line.width() > area.width.into();
            return if is_long { line.right_aligned() } else { line }.render(area, to);
        }
        if activity == Activity::Stopped {
            let style = if self.is_error { Style::new().red().bold() } else { Style::new().bold() };
            let message = Span::styled(&self.message, style);
            Paragraph::new(message).wrap(Wrap { trim: true }).render(area, to);
        }
    }

    pub(super) fn draw_keys(&self, activity: Activity, area: Rect, to: &mut Buffer) {
        let keys: &[_] = match (activity, &self.prompt) {
            (Activity::Stopped, Some(_)) => {
                &[("Enter", "do it"), ("Esc", "cancel"), ("Up", "earlier"), ("help", "commands")]
            }
            (Activity::Stopped, None) => &[
                ("?", "help"),
                ("q", "quit"),
                ("s", "step"),
                ("b", "back"),
                ("n", "next"),
                ("c", "continue"),
                ("r", "reverse"),
                (":", "command"),
                ("e", "expansion"),
                ("g", "grid"),
                ("f", "finish"),
                ("Tab", "pane"),
                ("z", "zoom"),
            ],
            _ => &[("Esc", "interrupt"), ("other keys", "go to the program")],
        };
        let mut line = Line::default();
        for (key, meaning) in keys {
            if line.width() + key.len() + 1 + meaning.len() <= area.width.into() {
                line.extend([key.bold().cyan(), format!(" {meaning}  ").into()]);
            }
        }
        line.render(area, to);
    }
}
