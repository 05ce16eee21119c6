//! The state of the full screen, and how keys and replies change it.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};
use rustc_hash::FxHashMap;

use super::bars::{self, Activity, Message};
use super::changes::Changes;
use super::keys::{self, Action, Scroll, action_of};
use super::layout::{self, Contents, MIN_SIZE, Pane, Rows};
use super::panes::code::CodePane;
use super::panes::{Canvas, grid, mass, output, stack, text, variables};
use super::play;
use super::prompt::Prompt;
use super::window::Window;
use crate::debug::Move;
use crate::host::Host;
use crate::source::printable;
use crate::terminal::commands::{self, Command, Reply, Session};

/// `[` and `]` move by this part of the timeline.
const LEAPS: u64 = 50;
/// `o` and `O` pass over at most so many operands at once, so that the screen stays alive.
const MAX_OPERANDS_PASSED: usize = 1000;

/// The full-screen view of a [`Session`].
#[derive(Default)]
pub struct View {
    /// The pane that scrolls and zooms.
    focus: Pane,
    is_zoomed: bool,
    hides_marks: bool,
    windows: FxHashMap<Pane, Window>,
    code: CodePane,
    changes: Changes,
    /// The lines of the displays, as they were at the last stop.
    displays: Vec<String>,
    /// The lines of a long answer or of the help, while they cover the panes.
    sheet: Option<Vec<String>>,
    message: Message,
    prompt: Prompt,
    /// Since when the program has had the whole window. It keeps it until the run stops, so that
    /// the panes do not flash up each time that it clears its screen.
    playing_since: Option<Instant>,
}

impl View {
    /// Acts on a key. If that starts a command, it gives the reply.
    pub fn press(&mut self, key: i64, session: &mut Session<impl Host>) -> Option<Reply> {
        if self.prompt.is_open() {
            let line = self.prompt.press(key)?;
            return Some(session.typed(&line));
        }
        let action = action_of(key);
        // Any key that does not scroll a sheet closes it. Those that ask for that do no more.
        if self.sheet.is_some() && !matches!(action, Some(Action::Scroll(_))) {
            self.sheet = None;
            if matches!(action, Some(Action::Help | Action::Command(Command::Quit))) {
                return None;
            }
        }
        self.act(action?, session)
    }

    /// Takes the reply that ends a command.
    pub fn answer(&mut self, reply: &Reply, session: &mut Session<impl Host>) {
        self.message = match reply {
            Reply::Stopped { reason } => self.stop_message(reason.clone(), session),
            Reply::Text(text) | Reply::Refused(text) if text.contains('\n') => {
                self.open_sheet(text);
                Message::default()
            }
            Reply::Text(text) => Message::plain(text),
            Reply::Refused(text) => Message { text: text.clone(), is_error: true },
            _ => Message::default(),
        };
        self.playing_since = None;
        self.displays = session.displayed();
        self.refresh_marks(session);
    }

    /// What there is to say about a stop, besides what the status line says.
    fn stop_message(&self, reason: Option<String>, session: &Session<impl Host>) -> Message {
        let debugger = session.debugger();
        let mut parts = Vec::from_iter(reason);
        parts.extend(commands::host_call(debugger));
        if self.code.lacks_current_operand(debugger) {
            parts.push("This operand is only in the expansion, which e shows.".into());
        }
        Message::plain(parts.join(": "))
    }

    /// Closes the prompt, and whatever covers the panes.
    pub fn cancel(&mut self) {
        self.prompt.close();
        self.sheet = None;
    }

    /// Gives a reply unless the action changes only the view.
    fn act(&mut self, action: Action, session: &mut Session<impl Host>) -> Option<Reply> {
        let step = session.debugger().moment().step;
        let furthest = session.debugger().furthest_step();
        let leap = furthest.div_ceil(LEAPS);
        let go_to = |step| Command::Move(Move::Goto(step));
        match action {
            Action::Command(command) => return Some(session.execute(command)),
            Action::VisibleOperand(movement) => {
                return Some(self.move_to_visible(movement, session));
            }
            Action::GoToFurthest => return Some(session.execute(go_to(furthest))),
            Action::LeapBack => return Some(session.execute(go_to(step.saturating_sub(leap)))),
            Action::LeapForward => return Some(session.execute(go_to(furthest.min(step + leap)))),
            Action::Prompt(start) => self.prompt.open(start),
            Action::Scroll(scroll) => self.scroll(scroll),
            Action::NextPane => self.focus = self.next_pane(session),
            Action::ToggleZoom => self.is_zoomed = !self.is_zoomed,
            Action::NextText => {
                self.code.show_next_text(session.debugger().symbols());
                self.windows.remove(&Pane::Code);
            }
            Action::ToggleMarks => {
                self.hides_marks = !self.hides_marks;
                self.refresh_marks(session);
            }
            Action::CloseGrid => session.grid = None,
            Action::ChangeGridWidth(by) => {
                if let Some(grid) = &mut session.grid {
                    grid.width = grid.width.saturating_add_signed(by).max(1);
                }
            }
            Action::Help => self.open_sheet(&format!("{}\n{}", keys::HELP, commands::help())),
            Action::Dismiss => {
                self.is_zoomed = false;
                self.message = Message::default();
            }
        }
        None
    }

    /// Repeats `movement` until the run is at something that the code pane can show.
    ///
    /// Each call begins by comparing `a` with every state's number. The source shows nothing of
    /// that, and a key that seems to do nothing hundreds of times is of no use.
    fn move_to_visible(&self, movement: Move, session: &mut Session<impl Host>) -> Reply {
        let mut reply = session.execute(Command::Move(movement.clone()));
        for _ in 0..MAX_OPERANDS_PASSED {
            let has_arrived = reply == Reply::Stopped { reason: None };
            if !has_arrived || !self.code.lacks_current_operand(session.debugger()) {
                break;
            }
            reply = session.execute(Command::Move(movement.clone()));
        }
        reply
    }

    fn refresh_marks(&mut self, session: &mut Session<impl Host>) {
        self.code.set_operands(if self.hides_marks { Vec::new() } else { session.operands() });
    }

    fn open_sheet(&mut self, text: &str) {
        self.sheet = Some(text.lines().map(String::from).collect());
        self.windows.remove(&Pane::Sheet);
    }

    fn scroll(&mut self, scroll: Scroll) {
        let pane = if self.sheet.is_some() { Pane::Sheet } else { self.focus };
        let window = self.windows.entry(pane).or_default();
        match scroll {
            Scroll::Rows(rows) => window.rows.scroll(rows),
            Scroll::Pages(pages) => window.rows.turn_pages(pages),
            Scroll::Columns(columns) => window.columns.scroll(columns),
        }
    }

    fn next_pane(&self, session: &Session<impl Host>) -> Pane {
        let order = [Pane::Code, Pane::Stack, Pane::Displays, Pane::Mass, Pane::Grid, Pane::Output];
        let mut later = order.into_iter().skip_while(|&pane| pane != self.focus).skip(1);
        later.find(|&pane| self.is_open(pane, session)).unwrap_or(Pane::Code)
    }

    fn is_open(&self, pane: Pane, session: &Session<impl Host>) -> bool {
        match pane {
            Pane::Displays => !self.displays.is_empty(),
            Pane::Grid => session.grid.is_some(),
            _ => true,
        }
    }

    /// Draws the whole picture on an empty `buffer`.
    pub fn draw(&mut self, session: &Session<impl Host>, activity: Activity, buffer: &mut Buffer) {
        let window = buffer.area;
        if window.width < MIN_SIZE.width || window.height < MIN_SIZE.height {
            let Size { width, height } = MIN_SIZE;
            let notice = format!("The window must be {width} by {height}; q quits.");
            return Paragraph::new(notice).wrap(Wrap { trim: true }).render(window, buffer);
        }
        let debugger = session.debugger();
        let is_running = activity != Activity::Stopped;
        if is_running {
            // The marks and the message are about the last stop.
            self.code.set_operands(Vec::new());
            self.message = Message::default();
        }
        let rows = Rows::new(window, self.message.rows(window.width));
        let screen = debugger.screen();
        let output = screen.as_ref().map_or(Size::ZERO, output::extent);
        if is_running && !layout::fits_beside_panes(output, rows.body) {
            self.playing_since.get_or_insert_with(Instant::now);
        }
        if let Some(since) = self.playing_since
            && let Some(screen) = &screen
        {
            let status = bars::status(session, activity, window.width);
            return play::draw(screen, status, since.elapsed(), buffer);
        }

        self.changes.look_at(debugger);
        if !self.is_open(self.focus, session) {
            self.focus = Pane::Code;
        }
        let grid_rows = session.grid.as_ref().map_or(0, |grid| grid.used_rows(debugger.mass()));
        let displays = self.displays.len();
        let contents =
            Contents { output, is_running, frames: debugger.depth(), displays, grid_rows };
        if self.sheet.is_some() {
            self.draw_pane(Pane::Sheet, session, rows.body, buffer);
        } else if self.is_zoomed {
            self.draw_pane(self.focus, session, rows.body, buffer);
        } else {
            for (pane, area) in layout::arrange(rows.body, &contents) {
                self.draw_pane(pane, session, area, buffer);
            }
        }

        bars::status(session, activity, window.width).render(rows.status, buffer);
        bars::timeline(debugger, window.width).render(rows.timeline, buffer);
        let hints = if let Some(typed) = self.prompt.text() {
            bars::prompt(&typed, window.width).render(rows.message, buffer);
            bars::PROMPT_HINTS
        } else {
            self.message.draw(rows.message, buffer);
            if is_running { bars::RUNNING_HINTS } else { bars::STOPPED_HINTS }
        };
        bars::hints(hints, window.width).render(rows.hints, buffer);
    }

    fn draw_pane(
        &mut self,
        pane: Pane,
        session: &Session<impl Host>,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let debugger = session.debugger();
        let border = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
        let window = self.windows.entry(pane).or_default();
        let canvas = Canvas { buffer, area: border.inner(area), window };
        let changes = &mut self.changes;
        let title = match pane {
            Pane::Code => self.code.draw(debugger, canvas),
            Pane::Stack => stack::draw(debugger, changes, canvas),
            Pane::Mass if debugger.symbols().is_c() => variables::draw(debugger, changes, canvas),
            Pane::Mass => mass::draw(debugger, changes, canvas),
            Pane::Grid => {
                let Some(grid) = &session.grid else { return };
                grid::draw(grid, debugger, changes, canvas)
            }
            Pane::Output => {
                let Some(screen) = debugger.screen() else { return };
                output::draw(&screen, canvas)
            }
            Pane::Displays => {
                text::draw(&self.displays, canvas);
                "displays".into()
            }
            Pane::Sheet => {
                let has_more = text::draw(self.sheet.as_deref().unwrap_or_default(), canvas);
                if has_more { "Space shows more, Esc closes" } else { "Esc closes" }.into()
            }
        };
        let title = Line::from(format!(" {} ", printable(&title))).not_dim().bold().cyan();
        let has_focus = pane == self.focus || pane == Pane::Sheet;
        border.title(if has_focus { title.reversed() } else { title }).render(area, buffer);
    }
}
