//! The full-screen view of a session: keys go in, and a picture comes out.

mod bars;
mod cells;
mod code;
mod layout;
mod output;
mod window;

use self::cells::Changes;
use self::code::Expansion;
use self::window::Window;
use crate::debug::session::{LONGEST_LINE, Progress, Session};
use crate::host::Host;
use crate::host::keys::END;

pub const ESCAPE: i64 = 0x1b;
const UP: i64 = 256;
const DOWN: i64 = 257;
const RIGHT: i64 = 258;
const LEFT: i64 = 259;
const CTRL_U: u8 = 0x15;
/// `[` and `]` move by this part of the timeline.
const LEAPS: u64 = 50;

/// What the machine is doing while the picture is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Stopped,
    Running,
    WantsKey,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pane {
    #[default]
    Code,
    Stack,
    Mass,
    Grid,
    Output,
    /// A long answer or the help, over the others.
    Sheet,
}

#[derive(Default)]
pub struct View {
    focus: Pane,
    is_zoomed: bool,
    /// By pane.
    windows: [Window; 6],
    /// While that is shown in place of the source.
    expansion: Option<Expansion>,
    changes: Changes,
    /// The last answer, if it is one line.
    message: String,
    is_error: bool,
    sheet: Option<String>,
    prompt: Option<Prompt>,
    history: Vec<String>,
}

/// A command that is being typed.
struct Prompt {
    bytes: Vec<u8>,
    /// How far back in the history it was found.
    age: usize,
}

impl View {
    /// Acts on a key, which may start a command.
    pub fn press(&mut self, key: i64, session: &mut Session<impl Host>) -> Option<Progress> {
        if self.prompt.is_some() {
            let line = self.edit(key)?;
            let old = session.grid.take();
            let progress = session.typed(&line);
            // A new grid gets a pane in place of an answer.
            let is_new = session.grid.is_some();
            session.grid = session.grid.take().or(old);
            return Some(if is_new { Progress::Done(String::new()) } else { progress });
        }
        let letter = u8::try_from(key).map_or('\0', char::from);
        if self.scroll(key, letter) || self.sheet.take().is_some() && "q?\n".contains(letter) {
            return None;
        }
        let (step, frontier) = (session.timeline.step(), session.timeline.frontier());
        let leap = frontier.div_ceil(LEAPS);
        Some(session.command(&match (key, letter) {
            (RIGHT, _) | (_, 's') => "step".into(),
            (LEFT, _) | (_, 'b') => "back".into(),
            (_, 'n') => "next".into(),
            (_, 'f') => "finish".into(),
            (_, 'c') => "continue".into(),
            (_, 'r') => "reverse-continue".into(),
            (_, '<') => "goto 0".into(),
            (_, '>') => format!("goto {frontier}"),
            (_, '[') => format!("back {leap}"),
            (_, ']') => format!("goto {}", frontier.min(step + leap)),
            (END, _) | (_, 'q') => "quit".into(),
            _ => {
                self.adjust(letter, session);
                return None;
            }
        }))
    }

    /// Takes the end of a command.
    pub fn answer(&mut self, progress: &Progress, session: &Session<impl Host>) {
        self.is_error = matches!(progress, Progress::Refused(_));
        let (Progress::Done(text) | Progress::Refused(text)) = progress else { return };
        self.message.clear();
        match session.reason_in(text) {
            Some(reason) => self.message = reason.into(),
            None if text.contains('\n') => self.open_sheet(text.clone()),
            None => self.message = text.clone(),
        }
    }

    /// Closes the prompt, or whatever lies over the panes.
    pub fn cancel(&mut self) {
        (self.prompt, self.sheet) = (None, None);
    }

    fn open_sheet(&mut self, text: String) {
        (self.sheet, self.windows[Pane::Sheet as usize]) = (Some(text), Window::default());
    }

    fn scroll(&mut self, key: i64, letter: char) -> bool {
        let pane = if self.sheet.is_some() { Pane::Sheet } else { self.focus };
        let Window { rows, columns } = &mut self.windows[pane as usize];
        match (key, letter) {
            (UP, _) | (_, 'k') => rows.scroll(-1),
            (DOWN, _) | (_, 'j') => rows.scroll(1),
            (_, 'K') => rows.turn_page(-1),
            (_, 'J' | ' ') => rows.turn_page(1),
            (_, 'h') => columns.scroll(-4),
            (_, 'l') => columns.scroll(4),
            _ => return false,
        }
        true
    }

    /// The keys that change only the view.
    fn adjust(&mut self, letter: char, session: &mut Session<impl Host>) {
        let mut ask = |start: &str| self.prompt = Some(Prompt { bytes: start.into(), age: 0 });
        match (letter, &mut session.grid) {
            (':', _) => ask(""),
            ('p', _) => ask("print "),
            ('w', _) => ask("watch "),
            ('B', _) => ask("break "),
            ('g', _) => ask("grid "),
            ('G', grid) => *grid = None,
            ('+' | '=', Some(grid)) => grid.width += 1,
            ('-', Some(grid)) => grid.width = grid.width.max(2) - 1,
            ('?', _) => self.open_sheet(bars::help()),
            ('z', _) => self.is_zoomed ^= true,
            ('\x1b', _) => (self.is_zoomed, self.message) = (false, String::new()),
            ('e', _) => {
                self.expansion = self.expansion.is_none().then(|| Expansion::new(&session.symbols));
                self.windows[Pane::Code as usize] = Window::default();
            }
            ('\t', grid) => {
                self.focus = match self.focus {
                    Pane::Code => Pane::Stack,
                    Pane::Stack => Pane::Mass,
                    Pane::Mass if grid.is_some() => Pane::Grid,
                    Pane::Mass | Pane::Grid => Pane::Output,
                    Pane::Output | Pane::Sheet => Pane::Code,
                }
            }
            _ => {}
        }
        if self.focus == Pane::Grid && session.grid.is_none() {
            self.focus = Pane::Code;
        }
    }

    /// Gives the prompt a key. Enter yields its line.
    fn edit(&mut self, key: i64) -> Option<String> {
        let Prompt { bytes, age } = self.prompt.as_mut()?;
        match (key, u8::try_from(key).unwrap_or(0)) {
            (_, b'\n') => {
                let line = String::from_utf8_lossy(&self.prompt.take()?.bytes).into_owned();
                self.history.retain(|old| *old != line);
                self.history.extend((!line.is_empty()).then(|| line.clone()));
                return Some(line);
            }
            (ESCAPE | END, _) => self.prompt = None,
            (UP | DOWN, _) => {
                *age = age.saturating_add_signed(if key == UP { 1 } else { -1 });
                *age = self.history.len().min(*age);
                *bytes =
                    self.history.get(self.history.len() - *age).cloned().unwrap_or_default().into();
            }
            (_, CTRL_U) => bytes.clear(),
            (_, 0x08 | 0x7f) => {
                // A character's later bytes go with its first.
                while bytes.pop().is_some_and(|byte| byte & 0xc0 == 0x80) {}
            }
            (_, byte @ b' '..) if bytes.len() < LONGEST_LINE => bytes.push(byte),
            _ => {}
        }
        None
    }
}
