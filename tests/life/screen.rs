//! A simulated terminal for the live game, whose clock moves only when the program waits.

use std::collections::VecDeque;

use mass::{Engine, Host, Machine, Outcome, Question, Stream, Suspend};
use pretty_assertions::assert_eq;

use crate::native::Board;
use crate::support::LIFE;

const TIMEOUT: i64 = -2;

pub struct Terminal {
    pub parser: vt100::Parser,
    pub written: Vec<u8>,
    keys: VecDeque<u8>,
    clock: i64,
    /// The machine is suspended when it asks for a key after this time and there is none.
    until: i64,
}

impl Host for Terminal {
    fn write(&mut self, _: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.parser.process(bytes);
        self.written.extend(bytes);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let (rows, columns) = self.parser.screen().size();
        Ok(match question {
            Question::Key(wait) => match self.keys.pop_front() {
                Some(key) => key.into(),
                None if self.clock >= self.until => return Err(Suspend),
                None => {
                    self.clock += wait.map_or(0, u64::cast_signed);
                    TIMEOUT
                }
            },
            Question::Sleep(milliseconds) => {
                self.clock += milliseconds.cast_signed();
                0
            }
            Question::Time => self.clock,
            Question::Columns => columns.into(),
            Question::Rows => rows.into(),
            Question::Tty(_) => 1,
            _ => 0,
        })
    }
}

pub struct Live {
    machine: Machine<Terminal>,
}

impl Live {
    pub fn new(line: &str, columns: u16, rows: u16) -> Self {
        let parser = vt100::Parser::new(rows, columns, 0);
        let host = Terminal { parser, written: vec![], keys: [].into(), clock: 0, until: 0 };
        let mut live = Self { machine: LIFE.machine(line, host, Engine::Interpreter) };
        live.wait(0);
        live
    }

    #[track_caller]
    pub fn wait(&mut self, milliseconds: i64) {
        let host = self.machine.host_mut();
        host.until = host.clock + milliseconds;
        assert_eq!(self.machine.run(100_000_000), Outcome::Suspended);
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str) {
        self.machine.host_mut().keys.extend(keys.bytes());
        self.wait(1);
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.machine.host_mut().parser.screen_mut().set_size(rows, columns);
        self.wait(1);
    }

    #[track_caller]
    pub fn quit(mut self) {
        self.terminal().keys.push_back(b'q');
        assert_eq!(self.machine.run(100_000_000), Outcome::Exited(0));
    }

    /// Presses `keys` on a screen of each size, and checks that the game can still be quit.
    #[track_caller]
    pub fn press_on_two_screens(line: &str, keys: &str, [first, second]: [(u16, u16); 2]) {
        let mut live = Self::new(line, first.0, first.1);
        live.press(keys);
        live.resize(second.0, second.1);
        live.press(keys);
        live.quit();
    }

    pub fn terminal(&mut self) -> &mut Terminal {
        self.machine.host_mut()
    }

    pub fn status_line(&self) -> String {
        let (rows, columns) = self.screen().size();
        self.screen().rows(0, columns).nth(usize::from(rows - 2)).unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.machine.host().parser.screen()
    }

    /// The number that follows `label` in the status line.
    pub fn status(&self, label: &str) -> usize {
        let text = self.screen().contents();
        let rest = text.split_once(label).unwrap_or_else(|| panic!("no {label} in {text}")).1;
        rest.trim_start().split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
    }

    /// The dots of the whole view, at so many to a character.
    pub fn dots(&self, across: usize, down: usize) -> Board {
        let (rows, columns) = self.screen().size();
        Board::from_fn(usize::from(columns) * across, usize::from(rows - 2) * down, |x, y| {
            let cell = self.screen().cell((y / down) as u16, (x / across) as u16).unwrap();
            match cell.contents().chars().next().unwrap_or(' ') {
                '█' => true,
                '▀' => y % 2 == 0,
                '▄' => y % 2 == 1,
                braille @ '⠀'..='⣿' => {
                    u32::from(braille) >> [[0, 3], [1, 4], [2, 5], [6, 7]][y % 4][x % 2] & 1 == 1
                }
                _ => false,
            }
        })
    }

    pub fn half_blocks(&self) -> Board {
        self.dots(1, 2)
    }
}
