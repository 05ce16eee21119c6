//! Where the panes go, and their frames.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};

use super::{Activity, Pane, View, output};
use crate::debug::session::Session;
use crate::host::Host;
use crate::source::printable;

const SMALLEST: (u16, u16) = (40, 12);

impl View {
    pub fn draw(&mut self, session: &Session<impl Host>, activity: Activity, to: &mut Buffer) {
        if to.area.width < SMALLEST.0 || to.area.height < SMALLEST.1 {
            let notice = format!("The window must be {} by {}; q quits.", SMALLEST.0, SMALLEST.1);
            return Paragraph::new(notice).wrap(Wrap { trim: true }).render(to.area, to);
        }
        self.changes.look_at(&session.timeline);
        let message_rows = self.message.len().div_ceil(to.area.width.into()).clamp(1, 3) as u16;
        let rows = [Length(1), Fill(1), Length(1), Length(message_rows), Length(1)];
        let [status, body, timeline, message, keys] = Layout::vertical(rows).areas(to.area);
        for (pane, area) in self.arrange(session, activity, body) {
            self.draw_pane(pane, session, area, to);
        }
        Self::draw_status(session, activity, status, to);
        Self::draw_timeline(session, timeline, to);
        self.draw_message(activity, message, to);
        self.draw_keys(activity, keys, to);
    }

    fn arrange(
        &self,
        session: &Session<impl Host>,
        activity: Activity,
        body: Rect,
    ) -> Vec<(Pane, Rect)> {
        if self.sheet.is_some() || self.is_zoomed {
            return vec![(if self.sheet.is_some() { Pane::Sheet } else { self.focus }, body)];
        }
        let (columns, rows) = session.timeline.screen().map_or((0, 0), output::extent);
        let side = Length((body.width * 3 / 8).min(56));
        let [left, right] = Layout::horizontal([Fill(1), side]).spacing(1).areas(body);
        // Whoever plays needs to see the game.
        let is_played = activity == Activity::WantsKey;
        if is_played && columns > left.width {
            return vec![(Pane::Output, body)];
        }
        let most = if is_played { body.height - 4 } else { body.height / 2 };
        let below = Length((rows + 1).max(body.height / 3).min(most));
        let [code, output] = Layout::vertical([Fill(1), below]).areas(left);
        let depth = session.timeline.core().stack.depth.min(body.height.into()) as u16;
        let stack = Length((depth * 2 + 1).clamp(body.height / 4, body.height * 2 / 5));
        let grid = session.grid.as_ref().map_or(0, |grid| {
            let rows = grid.used(session.timeline.mass()).len().div_ceil(grid.width as usize) + 1;
            rows.min(usize::from(body.height) * 2 / 5) as u16
        });
        let [stack, mass, grid] = Layout::vertical([stack, Fill(1), Length(grid)]).areas(right);
        let panes = [Pane::Code, Pane::Stack, Pane::Mass, Pane::Grid, Pane::Output];
        let placed = panes.into_iter().zip([code, stack, mass, grid, output]);
        placed.filter(|(_, area)| !area.is_empty()).collect()
    }

    fn draw_pane(&mut self, pane: Pane, session: &Session<impl Host>, area: Rect, to: &mut Buffer) {
        let frame = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
        let inner = frame.inner(area);
        let title = match pane {
            Pane::Code => self.draw_code(session, inner, to),
            Pane::Stack => self.draw_stack(session, inner, to),
            Pane::Mass => self.draw_mass(session, inner, to),
            Pane::Grid => self.draw_grid(session, inner, to),
            Pane::Output => self.draw_output(session, inner, to),
            Pane::Sheet => self.draw_sheet(inner, to),
        };
        let title = Line::from(format!(" {} ", printable(&title))).not_dim().bold().cyan();
        let has_focus = pane == self.focus || pane == Pane::Sheet;
        frame.title(if has_focus { title.reversed() } else { title }).render(area, to);
    }

    fn draw_sheet(&mut self, area: Rect, to: &mut Buffer) -> String {
        let lines: Vec<_> = self.sheet.iter().flat_map(|text| text.lines()).collect();
        let window = &mut self.windows[Pane::Sheet as usize];
        let shown = window.rows.show(lines.len(), area.height, None);
        let widest = lines[shown.clone()].iter().map(|line| line.len()).max().unwrap_or(0);
        let skipped = window.columns.show(widest, area.width, None).start;
        for (line, row) in lines[shown.clone()].iter().zip(area.rows()) {
            line.chars().skip(skipped).collect::<String>().render(row, to);
        }
        if shown.end < lines.len() { "Space shows more, Esc closes" } else { "Esc closes" }.into()
    }
}
