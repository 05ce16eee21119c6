//! What is typed, as single keys or as lines. It does the work of a terminal's driver.

use std::collections::VecDeque;

use mass::Stream;
use unicode_width::UnicodeWidthStr;

use super::keys::{END, typed_keys};
use super::output::Output;

const BACKSPACE: u8 = 8;
const CONTROL_U: u8 = 0x15;
const DELETE: u8 = 0x7f;

#[derive(Default)]
pub struct Keyboard {
    /// The keys that no one has looked at yet.
    typed: VecDeque<i64>,
    /// The line that is being edited.
    line: Vec<u8>,
    /// What the program has not yet read of the last line that was entered.
    entered: VecDeque<u8>,
    /// Whether Ctrl-D has ended the lines.
    has_ended: bool,
}

impl Keyboard {
    pub fn receive(&mut self, bytes: &[u8]) {
        self.typed.extend(typed_keys(bytes));
    }

    /// The next key, if one has been typed.
    pub fn key(&mut self) -> Option<i64> {
        self.entered.pop_front().map(i64::from).or_else(|| self.typed.pop_front())
    }

    /// The next byte of a line, once that has been entered. Until then, it is edited on `echo`.
    pub fn byte(&mut self, echo: &mut Output) -> Option<i64> {
        while self.entered.is_empty() && !self.has_ended {
            let key = self.typed.pop_front()?;
            self.edit(key, echo);
        }
        Some(self.entered.pop_front().map_or(END, i64::from))
    }

    fn edit(&mut self, key: i64, echo: &mut Output) {
        match u8::try_from(key) {
            Ok(BACKSPACE | DELETE) => {
                let is_first_byte = |byte: &u8| !matches!(byte, 0x80..=0xbf);
                self.erase_from(self.line.iter().rposition(is_first_byte).unwrap_or(0), echo);
            }
            Ok(CONTROL_U) => self.erase_from(0, echo),
            Ok(byte @ (b'\t' | b'\n' | b' '..)) => {
                self.line.push(byte);
                // A tab is shown as one space, so that it is clear how much to erase.
                echo.write(Stream::Output, &[if byte == b'\t' { b' ' } else { byte }]);
                if byte == b'\n' {
                    self.entered.extend(self.line.drain(..));
                }
            }
            _ if key == END => {
                self.has_ended = self.line.is_empty();
                self.entered.extend(self.line.drain(..));
            }
            // Arrows and other control keys do nothing in a line.
            _ => {}
        }
    }

    fn erase_from(&mut self, start: usize, echo: &mut Output) {
        let columns = String::from_utf8_lossy(&self.line.split_off(start)).width();
        echo.write(Stream::Output, &b"\x08 \x08".repeat(columns));
    }
}
