//! Follows the escape codes that a program prints, to know which of them must be undone.
//!
//! Each code either moves one setting of the terminal away from what a shell expects, or moves it
//! back. `Modes` keeps the codes that are still in force. After a program has printed
//!
//! ```text
//! ESC[?1049h  ESC[?25l  ESC[31m  ESC[?25h     alternate screen, no cursor, red, cursor again
//! ```
//!
//! `undo` is `ESC[?1049l ESC[0m`. To take the terminal back after Ctrl-Z, `redo` is
//! `ESC[?1049h ESC[31m`.

use super::ascii::CANCEL;
use super::pen::Pen;
use super::scanner::{Scanner, Token};

/// The private modes (`ESC [ ? n h` and `l`) that a shell expects to be on: wrapping and the cursor.
const NORMALLY_ON: [u16; 2] = [7, 25];
/// Those that it expects to be off: cursor keys, reverse video, origin, the mouse, focus reports,
/// bracketed paste and synchronised output.
const NORMALLY_OFF: [u16; 13] = [1, 5, 6, 9, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 2004, 2026];
/// Those that switch to the alternate screen.
const ALTERNATE_SCREENS: [u16; 3] = [47, 1047, SAVING_ALTERNATE_SCREEN];
/// The one of those that also saves the cursor and the pen, and restores them on the way back.
const SAVING_ALTERNATE_SCREEN: u16 = 1049;

/// What a program's output has done to the terminal.
pub struct Modes {
    scanner: Scanner,
    /// The changes in force, oldest first. No setting appears twice.
    changes: Vec<Change>,
    pen: Pen,
    /// The pen as it was when the cursor was last saved.
    saved_pen: Pen,
    /// The pen that comes back with the main screen.
    main_screen_pen: Pen,
    /// Whether text stands before the cursor on the main screen.
    is_mid_line: bool,
}

/// A setting that is not as a shell expects it, and the code that made it so.
struct Change {
    setting: Setting,
    code: Vec<u8>,
}

/// One thing about a terminal that an escape code can change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    PrivateMode(u16),
    ScrollingRegion,
    CursorShape,
    InsertMode,
    /// Which character set draws the bytes above 127.
    UpperHalf,
    /// Whether bytes are UTF-8.
    Encoding,
    Keypad,
}

impl Setting {
    /// The code that makes this setting what a shell expects.
    fn reset_code(self) -> Vec<u8> {
        match self {
            Self::PrivateMode(mode) => private_mode_code(mode, NORMALLY_ON.contains(&mode)),
            // Resetting the region moves the cursor, so the cursor is saved around it.
            Self::ScrollingRegion => b"\x1b7\x1b[r\x1b8".into(),
            Self::CursorShape => b"\x1b[0 q".into(),
            Self::InsertMode => b"\x1b[4l".into(),
            Self::UpperHalf => b"\x1b}".into(),
            Self::Encoding => b"\x1b%G".into(),
            Self::Keypad => b"\x1b>".into(),
        }
    }
}

fn private_mode_code(mode: u16, is_on: bool) -> Vec<u8> {
    format!("\x1b[?{mode}{}", if is_on { 'h' } else { 'l' }).into_bytes()
}

impl Modes {
    /// A terminal as a shell expects it.
    pub const NEW: Self = Self {
        scanner: Scanner::NEW,
        changes: Vec::new(),
        pen: Pen::NEW,
        saved_pen: Pen::NEW,
        main_screen_pen: Pen::NEW,
        is_mid_line: false,
    };

    /// Takes note of bytes that the terminal was sent. They may end inside a sequence.
    pub fn observe(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match self.scanner.push(byte) {
                Some(Token::Sequence(code)) => self.obey(&code),
                Some(Token::Text) if !self.is_on_alternate_screen() => self.is_mid_line = true,
                Some(Token::Control(b'\n' | b'\r')) if !self.is_on_alternate_screen() => {
                    self.is_mid_line = false;
                }
                Some(Token::Control(control)) => self.pen.obey(&[control]),
                _ => {}
            }
        }
    }

    /// Takes note of one whole escape sequence.
    fn obey(&mut self, code: &[u8]) {
        match &code[1..] {
            b"c" => *self = Self::NEW,
            b"7" | b"[s" | b"[?1048h" => self.saved_pen = self.pen.clone(),
            b"8" | b"[u" | b"[?1048l" => self.pen.restore(&self.saved_pen),
            [b'[', b'?', modes @ .., letter @ (b'h' | b'l')] => {
                let modes = String::from_utf8_lossy(modes);
                for mode in modes.split(';').filter_map(|number| number.parse().ok()) {
                    self.switch_private_mode(mode, *letter == b'h');
                }
            }
            b"[r" => self.reset(Setting::ScrollingRegion),
            [b'[', .., b'r'] => self.change(Setting::ScrollingRegion, code),
            b"[ q" | b"[0 q" => self.reset(Setting::CursorShape),
            [b'[', .., b' ', b'q'] => self.change(Setting::CursorShape, code),
            b"[4l" => self.reset(Setting::InsertMode),
            b"[4h" => self.change(Setting::InsertMode, code),
            b"}" => self.reset(Setting::UpperHalf),
            b"~" | b"|" => self.change(Setting::UpperHalf, code),
            b"%G" => self.reset(Setting::Encoding),
            b"%@" => self.change(Setting::Encoding, code),
            b">" => self.reset(Setting::Keypad),
            b"=" => self.change(Setting::Keypad, code),
            _ => self.pen.obey(code),
        }
    }

    fn switch_private_mode(&mut self, mode: u16, is_on: bool) {
        if mode == SAVING_ALTERNATE_SCREEN {
            if !is_on {
                self.pen.restore(&self.main_screen_pen);
                self.main_screen_pen = Pen::NEW;
            } else if !self.is_on_alternate_screen() {
                self.main_screen_pen = self.pen.clone();
            }
        }
        let is_normally_on = NORMALLY_ON.contains(&mode);
        if is_on == is_normally_on {
            self.reset(Setting::PrivateMode(mode));
        } else if is_normally_on
            || NORMALLY_OFF.contains(&mode)
            || ALTERNATE_SCREENS.contains(&mode)
        {
            self.change(Setting::PrivateMode(mode), &private_mode_code(mode, is_on));
        }
    }

    fn change(&mut self, setting: Setting, code: &[u8]) {
        self.reset(setting);
        self.changes.push(Change { setting, code: code.to_vec() });
    }

    fn reset(&mut self, setting: Setting) {
        self.changes.retain(|change| change.setting != setting);
    }

    fn is_on_alternate_screen(&self) -> bool {
        self.changes.iter().any(|change| {
            matches!(change.setting, Setting::PrivateMode(mode) if ALTERNATE_SCREENS.contains(&mode))
        })
    }

    /// Whether more than a colour is in force, so that the terminal cannot be shared with a shell.
    pub fn holds_screen(&self) -> bool {
        !self.changes.is_empty() || self.pen.has_character_set()
    }

    /// Whether text stands before the cursor on the main screen.
    pub fn is_mid_line(&self) -> bool {
        self.is_mid_line
    }

    /// The codes that bring the terminal back. There are none if the program tidied up by itself.
    pub fn undo(&self) -> Vec<u8> {
        let mut codes = Vec::new();
        if !self.scanner.unfinished().is_empty() {
            codes.push(CANCEL);
        }
        for change in self.changes.iter().rev() {
            codes.extend(change.setting.reset_code());
        }
        // The pen comes last, because leaving the alternate screen brings back the one of before.
        let mut pen = self.pen.clone();
        pen.restore(&self.main_screen_pen);
        codes.extend(pen.undo());
        codes
    }

    /// The modes once [`Modes::undo`] has been printed.
    pub fn undone(&self) -> Self {
        Self { is_mid_line: self.is_mid_line, ..Self::NEW }
    }

    /// The codes that take back [`Modes::undo`].
    pub fn redo(&self) -> Vec<u8> {
        let mut codes = Vec::new();
        for change in &self.changes {
            codes.extend(&change.code);
        }
        codes.extend(self.pen.redo());
        codes.extend(self.scanner.unfinished());
        codes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `^` stands for the escape byte.
    #[track_caller]
    fn check(printed: &str, undo: &str, redo: &str) {
        let mut modes = Modes::NEW;
        for byte in printed.replace('^', "\x1b").bytes() {
            modes.observe(&[byte]);
        }
        let text = |codes| String::from_utf8(codes).unwrap().replace('\x1b', "^");
        assert_eq!(text(modes.undo()), undo);
        assert_eq!(text(modes.redo()), redo);
    }

    #[test]
    fn what_is_in_force_is_undone_in_reverse() {
        check(
            "^[?1049;1000h^[?25l^[1;31mé",
            "^[?25h^[?1000l^[?1049l^[0m",
            "^[?1049h^[?1000h^[?25l^[1;31m",
        );
        check("^[2;9r^[5 q^(0", "^[0 q^7^[r^8^(B", "^[2;9r^[5 q^(0");
    }

    #[test]
    fn every_character_set_is_undone() {
        check("^)0\x0elqk", "\x0f^)B", "^)0\x0e");
        check("^*A^+0^n", "\x0f^*B^+B", "^*A^+0^n");
        check("^-A^~", "^}^)B", "^~^-A");
        check("^(%5^$)C", "^(B^)B", "^(%5^$)C");
        check("^$B", "^(B", "^$B");
        check("^%@", "^%G", "^%@");
        check("^[1\x0eA", "\x0f", "\x0e");
        check("^)0\x0elqk\x0f^)B^%@^%G^~^}", "", "");
    }

    #[test]
    fn a_pen_that_comes_back_with_the_cursor_is_undone() {
        check("^(0^[31m^7^(B^[m^8", "^(B^[0m", "^(0^[31m");
        check("\x0e^[?1049h\x0f^[?1049l", "\x0f", "\x0e");
        check("^(0^[?1049h^(B", "^[?1049l^(B", "^[?1049h");
        check("^(0^[?1049h^[?1049l^(B", "", "");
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
