//! The terminal that the program believes it writes to, and copies of it for snapshots.

use std::rc::Rc;

use vt100::Parser;

use super::meter::{CountedBytes, MemoryMeter};
use crate::debug::screen::{Screen, ScreenSize};

/// An escape sequence or a character is taken to be no longer than this.
const MAX_SEQUENCE_BYTES: usize = 256;
/// A wide character needs two columns, and wrapping needs two rows.
const MIN_SIDE: u16 = 2;
const MAX_SIDE: u16 = 1000;
const ESCAPE: u8 = 0x1b;

/// A terminal in memory, which follows the output of the present.
pub struct Emulator {
    parser: Parser,
    /// The last bytes that the parser saw. It cannot be copied, but these bring a new parser to the
    /// same point of an unfinished sequence.
    recent: Vec<u8>,
    /// The start of a control sequence, which is held back until it is known whether to respell it.
    held: Vec<u8>,
    /// The last copy, until something is written. Snapshots of a silent program all share it.
    saved: Option<Rc<SavedScreen>>,
}

/// A copy of an [`Emulator`].
pub struct SavedScreen {
    screen: vt100::Screen,
    recent: Vec<u8>,
    held: Vec<u8>,
    _counted: CountedBytes,
}

impl Emulator {
    pub fn new(size: ScreenSize) -> Self {
        let rows = size.rows.clamp(MIN_SIDE, MAX_SIDE);
        let columns = size.columns.clamp(MIN_SIDE, MAX_SIDE);
        let parser = Parser::new(rows, columns, 0);
        Self { parser, recent: Vec::new(), held: Vec::new(), saved: None }
    }

    pub fn screen(&self) -> Screen<'_> {
        Screen(self.parser.screen())
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.saved = None;
        let bytes = self.translate(bytes);
        self.parser.process(&bytes);
        if self.recent.len() > 2 * MAX_SEQUENCE_BYTES {
            self.recent.drain(..self.recent.len() - MAX_SEQUENCE_BYTES);
        }
        self.recent.extend(&bytes[bytes.len().saturating_sub(MAX_SEQUENCE_BYTES)..]);
    }

    /// Turns `\n` into `\r\n` as a terminal's driver does, and respells the sequences that the
    /// parser would mishandle.
    fn translate(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            let goes_on = matches!(
                (&self.held[..], byte),
                ([ESCAPE], b'[') | ([ESCAPE, b'[', ..], b'0'..=b';')
            );
            if goes_on && self.held.len() < MAX_SEQUENCE_BYTES {
                self.held.push(byte);
                continue;
            }
            match (&self.held[..], byte) {
                // The parser knows only the other spellings of save, restore and move the cursor.
                ([ESCAPE, b'['], b's') => out.extend(b"\x1b7"),
                ([ESCAPE, b'['], b'u') => out.extend(b"\x1b8"),
                ([ESCAPE, b'[', ..], b'f') => out.extend(self.held.iter().chain(b"H")),
                // It would take seconds to insert far more than any screen holds.
                ([ESCAPE, b'[', count @ ..], b'@' | b'L' | b'T') if count.len() > 3 => {
                    out.extend(b"\x1b[1000".iter().chain([&byte]));
                }
                (held, ESCAPE) => out.extend(held),
                (held, b'\n') => out.extend(held.iter().chain(b"\r\n")),
                (held, _) => out.extend(held.iter().chain([&byte])),
            }
            self.held.clear();
            if byte == ESCAPE {
                self.held.push(ESCAPE);
            }
        }
        out
    }

    pub fn save(&mut self, meter: &MemoryMeter) -> Rc<SavedScreen> {
        let saved = self.saved.get_or_insert_with(|| {
            let screen = self.parser.screen().clone();
            let (rows, columns) = screen.size();
            // A terminal has an alternate screen too.
            let cells = 2 * usize::from(rows) * usize::from(columns);
            Rc::new(SavedScreen {
                screen,
                recent: self.recent.clone(),
                held: self.held.clone(),
                _counted: meter.count(cells * size_of::<vt100::Cell>()),
            })
        });
        saved.clone()
    }

    pub fn restore(&mut self, saved: &Rc<SavedScreen>) {
        self.parser = Parser::default();
        self.parser.process(&saved.recent);
        *self.parser.screen_mut() = saved.screen.clone();
        self.recent = saved.recent.clone();
        self.held = saved.held.clone();
        self.saved = Some(saved.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_can_be_saved_in_the_middle_of_any_sequence_or_character() {
        let bytes =
            "one\n\x1b]0;title\x07é\x1b[s\x1b[3;2fgone\x1b[4D\x1b[65535@x\x1b[u漢".as_bytes();
        for cut in 0..bytes.len() {
            let mut original = Emulator::new(ScreenSize::new(80, 24));
            original.write(&bytes[..cut]);
            let mut copy = Emulator::new(ScreenSize::new(80, 24));
            copy.write(b"\x1b[3");
            copy.restore(&original.save(&MemoryMeter::default()));
            copy.write(&bytes[cut..]);
            assert_eq!(copy.screen().text(), "one\né漢\n x", "cut at {cut}");
        }
    }
}
