//! Follows the escape codes that a program prints, to know which of them must be undone.

use std::collections::VecDeque;
use std::mem;

use super::escapes::{BELL, ESCAPE};

/// Makes a terminal give up the sequence that it is in.
const CANCEL: u8 = 0x18;
const LONGEST_SEQUENCE: usize = 128;
/// How many colour codes are kept, to be printed again.
const MOST_STYLES: usize = 16;

/// The private modes (`ESC [ ? n h` and `l`) that a shell expects to be on: wrapping, the cursor.
const NORMALLY_ON: [u16; 2] = [7, 25];
const ALTERNATE_SCREENS: [u16; 3] = [47, 1047, 1049];
/// Those it expects to be off: cursor keys, reverse video, origin, the mouse, focus reports,
/// bracketed paste and synchronised output.
const NORMALLY_OFF: [u16; 13] = [1, 5, 6, 9, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 2004, 2026];

pub struct Modes {
    /// The escape sequence so far. Of a string, such as a title, only the start is kept.
    sequence: Vec<u8>,
    /// The changes in force, oldest first.
    changes: Vec<Change>,
    /// The colour codes since the last reset.
    styles: VecDeque<Vec<u8>>,
    /// Whether text stands before the cursor on the main screen.
    mid_line: bool,
}

struct Change {
    code: Vec<u8>,
    /// Also tells one kind of change from another.
    undo: Vec<u8>,
    is_alternate_screen: bool,
}

impl Modes {
    pub const NEW: Self = Self {
        sequence: Vec::new(),
        changes: Vec::new(),
        styles: VecDeque::new(),
        mid_line: false,
    };

    pub fn observe(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match (self.sequence.as_slice(), byte) {
                (_, ESCAPE) => {
                    self.sequence.clear();
                    self.sequence.push(ESCAPE);
                }
                (_, CANCEL) | ([_, b']'], BELL) => self.sequence.clear(),
                ([_, b']' | b'P' | b'X' | b'^' | b'_'], _) => {}
                ([], b'\n' | b'\r' | b' '..) if !self.on_alternate_screen() => {
                    self.mid_line = byte >= b' ';
                }
                ([], _) | (_, ..b' ') => {}
                ([_], b'[' | b']' | b'P' | b'X' | b'^' | b'_')
                | ([_, b'[', ..], ..b'@')
                | (_, ..b'0') => {
                    if self.sequence.len() < LONGEST_SEQUENCE {
                        self.sequence.push(byte);
                    }
                }
                _ => {
                    let mut code = mem::take(&mut self.sequence);
                    code.push(byte);
                    self.obey(&code);
                }
            }
        }
    }

    fn obey(&mut self, code: &[u8]) {
        match &code[1..] {
            b"c" => *self = Self::NEW,
            [b'[', b'?', numbers @ .., switch @ (b'h' | b'l')] => {
                let numbers = String::from_utf8_lossy(numbers);
                for mode in numbers.split(';').filter_map(|number| number.parse().ok()) {
                    self.switch(mode, *switch == b'h');
                }
            }
            b"[m" | b"[0m" | b"[00m" => self.styles.clear(),
            [b'[', b'0'..=b';', .., b'm'] => {
                if self.styles.len() == MOST_STYLES {
                    self.styles.pop_front();
                }
                self.styles.push_back(code.to_vec());
            }
            // Resetting the scrolling region moves the cursor, so that is saved around it.
            [b'[', rows @ .., b'r'] => self.note(!rows.is_empty(), code, b"\x1b7\x1b[r\x1b8"),
            [b'[', shape @ .., b' ', b'q'] => {
                self.note(!matches!(shape, b"" | b"0"), code, b"\x1b[0 q");
            }
            [b'[', b'4', insert @ (b'h' | b'l')] => self.note(*insert == b'h', code, b"\x1b[4l"),
            [b'(', characters] => self.note(*characters != b'B', code, b"\x1b(B"),
            [keypad @ (b'=' | b'>')] => self.note(*keypad == b'=', code, b"\x1b>"),
            _ => {}
        }
    }

    fn switch(&mut self, mode: u16, on: bool) {
        let (normal, is_screen) = (NORMALLY_ON.contains(&mode), ALTERNATE_SCREENS.contains(&mode));
        if normal || is_screen || NORMALLY_OFF.contains(&mode) {
            let code = |on| format!("\x1b[?{mode}{}", if on { 'h' } else { 'l' }).into_bytes();
            self.note(on != normal, &code(on), &code(normal));
            if is_screen && on {
                self.changes.last_mut().into_iter().for_each(|new| new.is_alternate_screen = true);
            }
        }
    }

    fn note(&mut self, in_force: bool, code: &[u8], undo: &[u8]) {
        self.changes.retain(|change| change.undo != undo);
        if in_force {
            let (code, undo) = (code.to_vec(), undo.to_vec());
            self.changes.push(Change { code, undo, is_alternate_screen: false });
        }
    }

    fn on_alternate_screen(&self) -> bool {
        self.changes.iter().any(|change| change.is_alternate_screen)
    }

    /// Whether more than a colour is in force.
    pub fn takes_screen(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn is_mid_line(&self) -> bool {
        self.mid_line
    }

    /// The codes that bring the terminal back: none, if the program tidied up by itself.
    pub fn undo(&self) -> Vec<u8> {
        let mut codes = if self.sequence.is_empty() { Vec::new() } else { vec![CANCEL] };
        codes.extend(self.changes.iter().rev().flat_map(|change| &change.undo));
        // Last, because leaving the alternate screen brings back the colours of before.
        if !self.styles.is_empty() {
            codes.extend(b"\x1b[0m");
        }
        codes
    }

    /// The modes once [`Modes::undo`] has been printed.
    pub fn undone(&self) -> Self {
        Self { mid_line: self.mid_line, ..Self::NEW }
    }

    /// The codes that take back [`Modes::undo`].
    pub fn redo(&self) -> Vec<u8> {
        let changes = self.changes.iter().map(|change| &change.code);
        changes.chain(&self.styles).chain([&self.sequence]).flatten().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `^` stands for the escape byte.
    #[track_caller]
    fn check(printed: &str, undo: &str, redo: &str) {
        let mut modes = Modes::NEW;
        printed.replace('^', "\x1b").bytes().for_each(|byte| modes.observe(&[byte]));
        let text = |codes| String::from_utf8(codes).unwrap().replace('\x1b', "^");
        assert_eq!((text(modes.undo()), text(modes.redo())), (undo.into(), redo.into()));
    }

    #[test]
    fn what_is_in_force_is_undone_in_reverse() {
        check(
            "^[?1049;1000h^[?25l^[1;31mé",
            "^[?25h^[?1000l^[?1049l^[0m",
            "^[?1049h^[?1000h^[?25l^[1;31m",
        );
        check("^[2;9r^[5 q^(0", "^(B^[0 q^7^[r^8", "^[2;9r^[5 q^(0");
    }

    #[test]
    fn a_tidy_program_needs_nothing() {
        check("plain [?25l text\n^[2J^[H", "", "");
        check("^[?1049h^[?25l^[?25l^[7mx^[m^[?25h^[?1049l", "", "");
        check("^[?25l^[31m^c", "", "");
        check("^]0;[?25l\x07^]0;title^\\", "", "");
    }

    #[test]
    fn an_unfinished_sequence_is_cancelled() {
        check("^[3", "\x18", "^[3");
        check("^]0;a title without an end", "\x18", "^]");
    }
}
