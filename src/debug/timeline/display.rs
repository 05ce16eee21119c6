//! The terminal that the program believes it writes to.

use std::rc::Rc;

use vt100::{Parser, Screen};

use super::pages::{Charge, Ledger};

/// An escape sequence or a character is taken to be no longer than this.
const LONGEST_SEQUENCE: usize = 256;
const ESCAPE: u8 = 0x1b;

pub struct Display {
    parser: Parser,
    /// The last bytes. The parser cannot be copied, but these put a new one in the same state.
    tail: Vec<u8>,
    /// The start of a code, which the parser has not seen yet.
    held: Vec<u8>,
    /// As it is now, if that has been saved.
    saved: Option<Rc<Picture>>,
}

pub struct Picture {
    screen: Screen,
    tail: Vec<u8>,
    held: Vec<u8>,
    _charge: Charge,
}

impl Display {
    pub fn new(columns: u16, rows: u16) -> Self {
        Self {
            parser: Parser::new(rows, columns, 0),
            tail: Vec::new(),
            held: Vec::new(),
            saved: None,
        }
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.saved = None;
        let bytes = &self.translate(bytes);
        self.parser.process(bytes);
        if self.tail.len() > 2 * LONGEST_SEQUENCE {
            self.tail.drain(..self.tail.len() - LONGEST_SEQUENCE);
        }
        self.tail.extend(&bytes[bytes.len().saturating_sub(LONGEST_SEQUENCE)..]);
    }

    /// Does what a terminal's driver does, and respells the codes that the parser would mishandle.
    fn translate(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            match (&self.held[..], byte) {
                ([ESCAPE], b'[') | ([ESCAPE, b'[', ..], b'0'..=b';')
                    if self.held.len() < LONGEST_SEQUENCE =>
                {
                    self.held.push(byte);
                    continue;
                }
                ([_, _], b's') => out.extend(b"\x1b7"),
                ([_, _], b'u') => out.extend(b"\x1b8"),
                ([_, _, ..], b'f') => out.extend(self.held.iter().chain(b"H")),
                // It takes seconds to insert more than any screen holds.
                ([_, _, _, _, _, _, ..], b'@' | b'L' | b'T') => {
                    out.extend(b"\x1b[1000".iter().chain([&byte]));
                }
                (held, ESCAPE) => out.extend(held),
                (held, b'\n') => out.extend(held.iter().chain(b"\r\n")),
                (held, _) => out.extend(held.iter().chain([&byte])),
            }
            self.held.clear();
            self.held.extend((byte == ESCAPE).then_some(ESCAPE));
        }
        out
    }

    pub fn save(&mut self, ledger: &Ledger) -> Rc<Picture> {
        let saved = self.saved.get_or_insert_with(|| {
            let (screen, tail) = (self.parser.screen().clone(), self.tail.clone());
            let (rows, columns) = screen.size();
            // There is an alternate screen too.
            let bytes = 2 * usize::from(rows) * usize::from(columns) * size_of::<vt100::Cell>();
            Rc::new(Picture {
                screen,
                tail,
                held: self.held.clone(),
                _charge: ledger.charge(bytes),
            })
        });
        saved.clone()
    }

    pub fn restore(&mut self, picture: &Rc<Picture>) {
        self.parser = Parser::default();
        self.parser.process(&picture.tail);
        *self.parser.screen_mut() = picture.screen.clone();
        (self.tail, self.held) = (picture.tail.clone(), picture.held.clone());
        self.saved = Some(picture.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_can_be_saved_in_the_middle_of_any_code_or_character() {
        let bytes =
            "one\n\x1b]0;title\x07é\x1b[s\x1b[3;2fgone\x1b[4D\x1b[65535@x\x1b[u漢".as_bytes();
        for cut in 0..bytes.len() {
            let (mut first, mut second) = (Display::new(80, 24), Display::new(80, 24));
            first.write(&bytes[..cut]);
            second.write(b"\x1b[3");
            second.restore(&first.save(&Ledger::default()));
            second.write(&bytes[cut..]);
            assert_eq!(second.screen().contents(), "one\né漢\n x", "cut at {cut}");
        }
    }
}
