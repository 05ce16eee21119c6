//! The line on which a command is typed.

use super::keys::{DOWN, ESCAPE, UP};
use crate::host::keys::END;
use crate::terminal::commands::MAX_LINE_BYTES;

const ENTER: i64 = 0x0a;
const CTRL_U: i64 = 0x15;
const BACKSPACE: i64 = 0x08;
const DELETE: i64 = 0x7f;

/// A line editor that remembers earlier lines.
#[derive(Default)]
pub struct Prompt {
    /// What has been typed, while the prompt is open. Keys come as bytes of UTF-8.
    line: Option<Vec<u8>>,
    /// The earlier lines, with the latest last and none twice.
    history: Vec<String>,
    /// How many lines back in the history the user has gone.
    lines_back: usize,
}

impl Prompt {
    /// Opens the prompt with `start` already typed.
    pub fn open(&mut self, start: &str) {
        self.line = Some(start.into());
        self.lines_back = 0;
    }

    pub fn close(&mut self) {
        self.line = None;
    }

    pub fn is_open(&self) -> bool {
        self.line.is_some()
    }

    /// What has been typed, if the prompt is open.
    pub fn text(&self) -> Option<String> {
        self.line.as_ref().map(|line| String::from_utf8_lossy(line).into_owned())
    }

    /// Takes a key. Enter closes the prompt and gives its line.
    pub fn press(&mut self, key: i64) -> Option<String> {
        let line = self.line.as_mut()?;
        match key {
            ENTER => return self.submit(),
            ESCAPE | END => self.close(),
            UP => self.recall(self.lines_back + 1),
            DOWN => self.recall(self.lines_back.saturating_sub(1)),
            CTRL_U => line.clear(),
            BACKSPACE | DELETE => {
                let is_first_byte = |byte: &u8| byte & 0xc0 != 0x80;
                line.truncate(line.iter().rposition(is_first_byte).unwrap_or(0));
            }
            0x20..=0xff if line.len() < MAX_LINE_BYTES => line.push(key as u8),
            _ => {}
        }
        None
    }

    fn submit(&mut self) -> Option<String> {
        let text = self.text()?;
        self.close();
        if !text.is_empty() {
            self.history.retain(|earlier| *earlier != text);
            self.history.push(text.clone());
        }
        Some(text)
    }

    /// Going 0 lines back gives an empty line.
    fn recall(&mut self, lines_back: usize) {
        self.lines_back = lines_back.min(self.history.len());
        let earlier = self.history.get(self.history.len() - self.lines_back);
        self.line = Some(earlier.cloned().unwrap_or_default().into_bytes());
    }
}
