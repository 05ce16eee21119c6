//! The program's host while the debugger has the screen. It never waits for the user or the clock:
//! it suspends the machine and says what for, so that the screen stays alive.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crate::host::keys::TIMEOUT;
use crate::terminal::host::TerminalHost;
use crate::{Host, Question, Stream, Suspend};

pub struct Console {
    pub terminal: TerminalHost,
    /// Keys for whoever asks first: the program, or the debugger once the program has stopped.
    pub typed: VecDeque<i64>,
    pub wait: Option<Wait>,
    /// The columns and rows of the program's own screen.
    size: (u16, u16),
    sleeps: bool,
    /// Whether standard input is the user. Otherwise the program reads it as in any run.
    stdin_is_user: bool,
    keys_are_user: bool,
    file_is_user: bool,
}

#[derive(Clone, Copy)]
pub struct Wait {
    pub is_for_key: bool,
    deadline: Option<Instant>,
}

impl Wait {
    pub fn left(self) -> Duration {
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}

impl Console {
    pub fn new(terminal: TerminalHost, size: (u16, u16), sleeps: bool) -> Self {
        let stdin_is_user = io::stdin().is_terminal();
        Self {
            terminal,
            typed: VecDeque::new(),
            wait: None,
            size,
            sleeps,
            stdin_is_user,
            keys_are_user: stdin_is_user,
            file_is_user: false,
        }
    }

    fn key(&mut self, milliseconds: Option<u64>) -> Result<i64, Suspend> {
        let Some(key) = self.typed.pop_front() else {
            return self.wait(true, milliseconds).map(|()| TIMEOUT);
        };
        self.wait = None;
        Ok(key)
    }

    fn byte(&mut self) -> Result<i64, Suspend> {
        self.typed.retain(|&key| key <= u8::MAX.into());
        self.key(None)
    }

    /// Suspends the machine each time that it asks, until the time is up.
    fn wait(&mut self, is_for_key: bool, milliseconds: Option<u64>) -> Result<(), Suspend> {
        let wait = self.wait.get_or_insert_with(|| {
            let after = |ms| Instant::now().checked_add(Duration::from_millis(ms));
            Wait { is_for_key, deadline: milliseconds.and_then(after) }
        });
        if !wait.left().is_zero() {
            return Err(Suspend);
        }
        self.wait = None;
        Ok(())
    }
}

impl Host for Console {
    /// The timeline has a screen for it.
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        match question {
            Question::Key(milliseconds) if self.keys_are_user => self.key(milliseconds),
            Question::Get if self.stdin_is_user => self.byte(),
            Question::Read if self.file_is_user => self.byte(),
            Question::Sleep(milliseconds) if self.sleeps => {
                self.wait(false, Some(milliseconds)).map(|()| 0)
            }
            Question::Open(name) => {
                self.keys_are_user |= name == b"-";
                self.file_is_user = name == b"-" && self.stdin_is_user;
                self.terminal.ask(question)
            }
            Question::Columns => Ok(self.size.0.into()),
            Question::Rows => Ok(self.size.1.into()),
            _ => self.terminal.ask(question),
        }
    }
}

impl AsMut<TerminalHost> for Console {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}
